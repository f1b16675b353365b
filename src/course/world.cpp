#include "course/world.h"

#include "core/transformed.h"
#include "course/layout/profile_reader.h"
#include "course/npc_list.h"
#include "course/player.h"
#include "sim/flat.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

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
    : WorldOf(kind(), course->scripts()), state(std::move(start)), course_(std::move(course)) {
    if (simulation() != nullptr) {
        scripted = std::move(scripted_start);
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
    for (std::size_t player = 0; simulation() != nullptr && player < state.players.size(); ++player) {
        own_tunings_.push_back(with_tweaks_or_drop_them(tuning_, scripted.players[player].tweaks));
    }
    // With no walker, a player has no body to meet anything with.
    for (Player& player : state.players) {
        player.noclip = player.noclip || !tuning_.walks;
    }
    props_ = state.props.empty() ? nullptr : std::make_shared<PropSet>(state.props, layout());
    lattice_ = state.props.empty() && state.tweaks.empty() ? course_->lattice() : std::make_shared<NavCache>();
    gather_solids();
}

Camera World::lens(std::size_t player, Vec2 look) const {
    FollowCamera camera = state.players[player].camera;
    orbit(camera, look, tuning(player));
    // A camera that has followed the player into a wall should not try to get out of it.
    const Solids walls = !tuning_.walks ? level_solids() : (state.players[player].noclip ? Solids({}) : solids());
    return lens_of(camera, tuning(player), walls);
}

Navigator World::navigator() const {
    const auto bounds = [](const auto& solid) { return solid->collider.shape.bounds(); };
    return {*lattice_, tuning_, solids(), transformed(solid_objects_, bounds)};
}

void World::keep_time(int old_rate) {
    state.progress.ticks = static_cast<int>(std::int64_t{state.progress.ticks} * tuning_.rate / old_rate);
    keep_scripts_time(old_rate);
}

void World::gather_solids(std::optional<Vec3> also) {
    // Further than the longest move of one tick, with a climb's look ahead.
    constexpr float reach = 24;
    if (simulation() != nullptr) {
        std::vector<Vec3> places{scripted.checkpoint.value_or(state.home).at};
        for (const Player& player : state.players) {
            places.insert(places.end(), {player.body.motion.position, player.camera.position});
        }
        for (const Npc& npc : state.npcs.all) {
            places.push_back(npc.feet());
        }
        places.push_back(also.value_or(places.front()));
        solid_objects_ = gather_solid_objects(simulation()->store(), places, reach, solid_objects_);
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
    const SpawnPoint& home = scripted.checkpoint ? *scripted.checkpoint : state.home;
    gather_solids();
    place_player(state.players[player], static_cast<int>(player), home.at, home.heading, tuning(player), solids());
    scripted.players[player].undriven.reset();
    scripted.players[player].recalled = false;
}

void World::add_player() {
    const std::size_t index = state.players.size();
    state.players.emplace_back().id = -1 - static_cast<PersonId>(index);
    scripted.players.emplace_back();
    seat_scripts();
    refresh();
    send_home(index);
}

void World::restart() {
    state.progress = {};
    set_aside = {};
    scripted = {scripted.seed, std::nullopt, std::vector<ScriptedPlayer>(state.players.size())};
    // First, so that a player can start on a solid object.
    reset_objects();
    refresh();
    for (std::size_t player = 0; player < state.players.size(); ++player) {
        state.players[player].fight = {};
        send_home(player);
    }
    state.npcs = {.engaging = state.npcs.engaging, .seed = state.npcs.seed, .random = {state.npcs.seed}};
    spawn_layout_npcs(layout(), state.npcs, tuning_, solids());
    start_scripts(scripted.seed);
    gather_solids();
}

int World::screens() const {
    const bool shared = objects().camera != 0 || uses_pointer();
    return shared ? 1 : player_count();
}

Vec2 World::bearing(int player, Vec2 point) const {
    const Player& steered = seated(player);
    const Vec3 way = turned(Vec3{point.x, point.y, 0} - steered.body.motion.position, sin_cos(-steered.camera.heading));
    return {way.x, way.y};
}

std::optional<Vec2> World::whereabouts(int player) const {
    return flat(seated(player).feet());
}

std::string World::command_to_move(Vec2 point) const {
    return fmt::format("correct {},{}", point.x, point.y);
}

std::string World::command_to_place(Vec3 feet) const {
    return fmt::format("correct {},{},{}", feet.x, feet.y, feet.z);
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

} // namespace tickyard::course
