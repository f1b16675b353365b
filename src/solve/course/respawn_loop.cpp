#include "solve/course/respawn_loop.h"

#include "solve/course/atlas.h"
#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

constexpr float longest_life_seconds = 20;
constexpr int telling_respawns = 3;

/// Goes on with his leg until he does.
bool respawns_soon(Pilot& pilot, std::int64_t& ticks) {
    const int before = pilot.player().respawns;
    for (int left = pilot.world().tuning(0).ticks(longest_life_seconds); left > 0; --left) {
        ++ticks;
        try {
            pilot.step();
        } catch (const Error&) {
            return false; // the search reports it, if it meets it too
        }
        if (pilot.has_finished() || pilot.player().respawns != before) {
            return !pilot.has_finished();
        }
    }
    return false;
}

} // namespace

std::optional<Leg> respawn_loop_from(Pilot pilot, std::int64_t& ticks) {
    pilot.begin({.gait = Gait::stand});
    for (int count = 0; count < telling_respawns; ++count) {
        if (!respawns_soon(pilot, ticks)) {
            return std::nullopt;
        }
    }
    for (std::size_t direction = 0; direction < direction_count; ++direction) {
        Pilot runner(pilot);
        runner.begin({flat(direction_of(45.0f * static_cast<float>(direction)))});
        if (!respawns_soon(runner, ticks)) {
            return std::nullopt;
        }
    }
    return pilot.leg;
}

} // namespace tickyard::solve
