#include "course/world.h"

#include "course/layout/profile_reader.h"
#include "course/player.h"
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

} // namespace

World::World(std::shared_ptr<const Course> course, CourseState start)
    : state(std::move(start)), course_(std::move(course)) {
    refresh();
}

void World::refresh() {
    tuning_ = layout().tuning;
    // Together, since one may be legal only with another: a wider body and a taller one.
    std::string arguments;
    for (const Tweak& each : state.tweaks) {
        arguments += fmt::format(" {}={}", each.key, each.value);
    }
    try {
        if (!arguments.empty()) {
            tweak(tuning_, arguments);
        }
    } catch (const Error&) {
        state.tweaks.clear();
    }
    props_ = state.props.empty() ? nullptr : std::make_shared<PropSet>(state.props, layout());
    meshes_ = {&course_->mesh(), props_ ? &props_->mesh() : nullptr};
}

void World::send_home(std::size_t player) {
    place_player(state.players[player], static_cast<int>(player), state.home.at, state.home.heading, tuning_, solids());
}

void World::restart() {
    state.progress = {};
    for (std::size_t player = 0; player < state.players.size(); ++player) {
        send_home(player);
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
    if (const auto spawn = std::ranges::find(layout.spawns, state.home.name, &Marker::name);
        spawn != layout.spawns.end()) {
        state.home = {spawn->name, spawn->at, spawn->heading};
    }
    // What has just been typed into the file wins over what was tried in the menu.
    std::erase_if(state.tweaks, [&](const Tweak& each) {
        return value_in(layout.tuning, each.key) != value_in(old.layout().tuning, each.key);
    });

    World world(std::move(course), std::move(state));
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
