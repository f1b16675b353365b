#include "course/world.h"

#include "course/layout/profile_reader.h"
#include "course/player.h"
#include "course/script/course_stage.h"
#include "course/troupe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

std::string value_in(const Tuning& tuning, std::string_view key) {
    const auto tunable = std::ranges::find(tunables(), key, &Tunable::name);
    return tunable != tunables().end() ? tunable_text(*tunable, tuning) : "";
}

/// Clears what only the other profile uses, in case that is the one he was playing.
void adapt_to_profile(Body& body, const Tuning& tuning) {
    if (tuning.profile == Profile::modern) {
        if (body.classic.crossed) {
            body.motion.position = body.visible_feet();
        }
        body.classic = {};
    } else {
        body.modern = {};
        if (!body.motion.grounded && !body.climb && body.classic.air_speed == 0) {
            body.classic.air_speed = body.speed();
        }
    }
}

/// Together, since one may be legal only with another: a wider body and a taller one.
Tuning with_tweaks(Tuning tuning, std::span<const Tweak> tweaks) {
    std::string arguments;
    for (const Tweak& each : tweaks) {
        arguments += fmt::format(" {}={}", each.key, each.value);
    }
    if (!arguments.empty()) {
        tweak(tuning, arguments);
    }
    return tuning;
}

Tuning with_tweaks_or_drop_them(const Tuning& tuning, std::vector<Tweak>& tweaks) {
    try {
        return with_tweaks(tuning, tweaks);
    } catch (const Error&) {
        tweaks.clear();
        return tuning;
    }
}

} // namespace

World::World(std::shared_ptr<const Course> course, CourseState start, ScriptedState scripted_start)
    : state(std::move(start)), scripted(std::move(scripted_start)), course_(std::move(course)) {
    if (course_->rules()) {
        simulation.emplace(course_->rules());
    } else {
        scripted = {};
    }
    scripted.players.resize(state.players.size());
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        state.players[index].id = -1 - static_cast<PersonId>(index);
    }
    refresh();
}

void World::refresh() {
    tuning_ = with_tweaks_or_drop_them(layout().tuning, state.tweaks);
    own_tunings_.clear();
    for (std::size_t player = 0; simulation && player < state.players.size(); ++player) {
        own_tunings_.push_back(with_tweaks_or_drop_them(tuning_, scripted.players[player].tweaks));
    }
    props_ = state.props.empty() ? nullptr : std::make_shared<PropSet>(state.props, layout());
    lattice_ = state.props.empty() && state.tweaks.empty() ? course_->lattice() : std::make_shared<Lattice>();
    gather_solids();
}

Navigator World::navigator() const {
    RecycledVector<Bounds> changing;
    changing.reserve(solid_objects_.size());
    for (const auto& solid : solid_objects_) {
        changing.push_back(solid->collider.shape.bounds());
    }
    return {*lattice_, tuning_, solids(), std::move(changing)};
}

void World::keep_time(int old_rate) {
    state.progress.ticks = static_cast<int>(std::int64_t{state.progress.ticks} * tuning_.rate / old_rate);
    if (simulation) {
        simulation->keep_time(old_rate, tuning_.rate);
    }
}

void World::gather_solids(std::optional<Vec3> also) {
    // Further than the longest move of one tick, with a climb's look ahead.
    constexpr float reach = 24;
    if (simulation) {
        RecycledVector<Vec3> places{scripted.checkpoint.value_or(state.home).at};
        for (const Player& player : state.players) {
            places.insert(places.end(), {player.body.motion.position, player.camera.position});
        }
        for (const Actor& actor : state.troupe.actors) {
            places.push_back(actor.feet());
        }
        places.push_back(also.value_or(places.front()));
        solid_objects_ = gather_solid_objects(simulation->store(), places, reach, solid_objects_);
    }
    meshes_ = {&course_->mesh()};
    if (props_) {
        meshes_.push_back(&props_->mesh());
    }
    for (const auto& solid : solid_objects_) {
        meshes_.push_back(&solid->mesh);
    }
}

void World::tune_player(std::size_t player, const std::string& key, const std::optional<std::string>& value) {
    std::vector<Tweak> tweaks = scripted.players[player].tweaks;
    std::erase_if(tweaks, [&](const Tweak& each) { return each.key == key; });
    if (value) {
        tweaks.insert(std::ranges::lower_bound(tweaks, key, {}, &Tweak::key), {key, *value});
    }
    if (tweaks != scripted.players[player].tweaks) {
        own_tunings_[player] = with_tweaks(tuning_, tweaks);
        scripted.players[player].tweaks = std::move(tweaks);
    }
}

void World::send_home(std::size_t player) {
    const Home& home = scripted.checkpoint ? *scripted.checkpoint : state.home;
    gather_solids();
    place_player(state.players[player], static_cast<int>(player), home.at, home.heading, tuning(player), solids());
    scripted.players[player].undriven.reset();
    scripted.players[player].recalled = false;
}

void World::add_player() {
    const std::size_t index = state.players.size();
    state.players.emplace_back().id = -1 - static_cast<PersonId>(index);
    scripted.players.emplace_back();
    if (simulation) {
        simulation->seat(static_cast<int>(index) + 1);
    }
    refresh();
    send_home(index);
}

void World::restart() {
    state.progress = {};
    set_aside = {};
    scripted = {scripted.seed, std::nullopt, std::vector<ScriptedPlayer>(state.players.size())};
    if (simulation) {
        // So that a player can start on a solid object.
        simulation->reset();
        refresh();
    }
    for (std::size_t player = 0; player < state.players.size(); ++player) {
        state.players[player].fight = {};
        send_home(player);
    }
    state.troupe = {.engaging = state.troupe.engaging, .seed = state.troupe.seed, .random = {state.troupe.seed}};
    cast_from(layout(), state.troupe, tuning_, solids());
    if (simulation) {
        start_scripts();
    }
}

void World::save_scripts(Value::Map& saved) const {
    if (simulation) {
        saved.emplace_back("scripted", to_value(scripted));
        saved.emplace_back("scripts", to_value(simulation->state()));
    }
}

void World::load_scripts(const Value& saved) {
    const Value* own = saved.child("scripts");
    if (!simulation) {
        if (own != nullptr) {
            set_aside.keep("scripts", *own);
            warnings.push_back(no_place_for({layout().source.name()}, "the state of its scripts and objects"));
        }
        return;
    }
    const std::optional<Value> earlier = set_aside.take("scripts");
    if (own == nullptr && !earlier) {
        start_scripts();
        return;
    }
    simulation->load(own != nullptr ? *own : *earlier, static_cast<int>(state.players.size()));
    gather_solids();
}

void World::start_scripts() {
    CourseStage stage(*this);
    simulation->start(stage, scripted.seed, static_cast<int>(state.players.size()));
    gather_solids();
}

void dig_out(Body& body, const Tuning& tuning, const Solids& solids) {
    constexpr int deepest_stack = 16;
    Motion& motion = body.motion;
    for (int layer = 0; layer < deepest_stack && !body.climb; ++layer) {
        const Vec3 knee = body.visible_feet() + up * std::min(tuning.radius, 0.3f);
        const std::optional<Hit> top =
            solids.contains(knee) ? solids.cast({.origin = knee, .direction = up, .hit_backs = true}) : std::nullopt;
        if (!top) {
            return;
        }
        motion.position.z = motion.ground_z = motion.peak = top->point.z;
        motion.velocity.z = 0;
        body.classic.crossed.reset();
    }
}

void tweak(Tuning& tuning, std::string_view arguments) {
    Diagnostics diagnostics;
    const SourceText source("", fmt::format("profile {}", arguments), diagnostics);
    Tuning changed = tuning;
    if (source.line_count() == 1) {
        Statement statement(source, 1, diagnostics);
        read_tunables(statement, changed);
        statement.finish();
    } else {
        diagnostics.error({}, "it is not one line of text");
    }
    if (diagnostics.errors() > 0) {
        throw Error(diagnostics.all().front().message, diagnostics.all().front().hint);
    }
    tuning = changed;
}

World carried_over(const World& old, std::shared_ptr<const Course> course) {
    CourseState state = old.state;
    const Layout& layout = course->layout();
    ScriptedState scripted = old.scripted;
    for (Home* home : {&state.home, scripted.checkpoint ? &*scripted.checkpoint : &state.home}) {
        if (const auto spawn = std::ranges::find(layout.spawns, home->name, &Marker::name);
            spawn != layout.spawns.end()) {
            *home = {spawn->name, spawn->at, spawn->heading};
        }
    }
    // What has just been typed into the file wins over what was tried in the menu.
    std::erase_if(state.tweaks, [&](const Tweak& each) {
        return value_in(layout.tuning, each.key) != value_in(old.layout().tuning, each.key);
    });

    World world(std::move(course), std::move(state), std::move(scripted));
    world.set_aside = old.set_aside;
    world.warnings = old.warnings;
    if (!world.simulation || !old.simulation) {
        Value::Map scripts;
        old.save_scripts(scripts);
        world.load_scripts(scripts);
    }
    if (world.simulation) {
        world.simulation = (old.simulation ? old : world).simulation->carried_into(world.course().rules());
        world.gather_solids();
    }
    world.keep_time(old.tuning().rate);
    for (Player& player : world.state.players) {
        adapt_to_profile(player.body, world.tuning());
        player.camera.sprint = world.tuning().profile == Profile::modern ? 0 : player.camera.sprint;
        const Vec3 before = player.body.motion.position;
        if (!player.noclip) {
            dig_out(player.body, world.tuning(), world.solids());
        }
        carry(player.camera, player.body.motion.position - before);
    }
    cast_from(layout, world.state.troupe, world.tuning(), world.solids());
    for (Actor& actor : world.state.troupe.actors) {
        adapt_to_profile(actor.body, world.tuning());
        dig_out(actor.body, world.tuning(), world.solids());
    }
    return world;
}

} // namespace tickyard::course
