#include "course/world.h"

#include "course/layout/profile_reader.h"
#include "course/player.h"
#include "course/script/course_stage.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

std::string value_in(const Tuning& tuning, std::string_view key) {
    const auto tunable = std::ranges::find(tunables(), key, &Tunable::name);
    return tunable != tunables().end() ? tunable_text(*tunable, tuning) : "";
}

/// If a shape has been put where a body stands, he goes on top of it.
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

/// Clears what only the other profile uses, in case that is the one he was playing.
void adapt_to_profile(Player& player, const Tuning& tuning) {
    Body& body = player.body;
    if (tuning.profile == Profile::modern) {
        if (body.classic.crossed) {
            body.motion.position = body.visible_feet();
        }
        body.classic = {};
        player.camera.sprint = 0;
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
    refresh();
}

void World::refresh() {
    tuning_ = with_tweaks_or_drop_them(layout().tuning, state.tweaks);
    own_tunings_.clear();
    for (std::size_t player = 0; simulation && player < state.players.size(); ++player) {
        own_tunings_.push_back(with_tweaks_or_drop_them(tuning_, scripted.players[player].tweaks));
    }
    props_ = state.props.empty() ? nullptr : std::make_shared<PropSet>(state.props, layout());
    gather_solids();
}

void World::keep_time(int old_rate) {
    state.progress.ticks = static_cast<int>(std::int64_t{state.progress.ticks} * tuning_.rate / old_rate);
    if (simulation) {
        simulation->keep_time(old_rate, tuning_.rate);
    }
}

void World::gather_solids() {
    // Further than the longest move of one tick, with a climb's look ahead.
    constexpr float reach = 24;
    if (simulation) {
        std::vector<Vec3> places{scripted.checkpoint.value_or(state.home).at};
        for (const Player& player : state.players) {
            places.insert(places.end(), {player.body.motion.position, player.camera.position});
        }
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

void World::restart() {
    state.progress = {};
    scripted = {scripted.seed, std::nullopt, std::vector<ScriptedPlayer>(state.players.size())};
    if (simulation) {
        // So that a player can start on a solid object.
        simulation->reset();
        refresh();
    }
    for (std::size_t player = 0; player < state.players.size(); ++player) {
        send_home(player);
    }
    if (simulation) {
        start_scripts();
    }
}

void World::start_scripts() {
    CourseStage stage(*this);
    simulation->start(stage, scripted.seed, static_cast<int>(state.players.size()));
    gather_solids();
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
    if (world.simulation && old.simulation) {
        world.simulation = old.simulation->carried_into(world.course().rules());
        world.gather_solids();
    } else if (world.simulation) {
        world.start_scripts();
    }
    world.keep_time(old.tuning().rate);
    for (Player& player : world.state.players) {
        adapt_to_profile(player, world.tuning());
        const Vec3 before = player.body.motion.position;
        if (!player.noclip) {
            dig_out(player.body, world.tuning(), world.solids());
        }
        carry(player.camera, player.body.motion.position - before);
    }
    return world;
}

} // namespace tickyard::course
