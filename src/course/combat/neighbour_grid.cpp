#include "course/combat/neighbour_grid.h"

#include "course/combat/melee.h"
#include "course/movement/mover.h"
#include "tickyard/core/maths.h"

#include <bit>

namespace tickyard::course {
namespace {

/// How readily someone is moved.
float give_of(const Person& person) {
    if (person.fight.partner != 0 || person.body.climb) {
        return 0;
    }
    if (person.is_player()) {
        return 0.25f;
    }
    return static_cast<const Npc&>(person).origin.passive ? 0 : 1;
}

} // namespace

NeighbourGrid::NeighbourGrid(CourseState& state, float reach) : reach_(reach) {
    const std::size_t count = state.players.size() + state.npcs.all.size();
    firsts_.assign(std::bit_ceil(2 * count), -1);
    people_.reserve(count);
    entries_.reserve(count);
    const auto add = [&](Person& person) {
        if (person.is_alive() && !person.noclip && person.fight.act != Act::down) {
            const Cell cell = cell_of(person.feet());
            entries_.push_back({cell, std::exchange(firsts_[bucket_of(cell)], static_cast<int>(people_.size()))});
            people_.push_back(&person);
        }
    };
    std::ranges::for_each(state.players, add);
    std::ranges::for_each(state.npcs.all, add);
}

NeighbourGrid::Cell NeighbourGrid::cell_of(Vec3 place) const {
    const auto along = [&](float metres) {
        return static_cast<int>(std::clamp(std::floor(metres / reach_), -1e9f, 1e9f));
    };
    return {along(place.x), along(place.y)};
}

void keep_apart(CourseState& state, const Tuning& tuning, const Solids& solids) {
    constexpr int most_passes = 3;
    /// A little overlap is left alone, so that a crowd comes to rest.
    constexpr float tolerance = 0.01f;
    const float space = personal_space(tuning);
    const NeighbourGrid crowd(state, 1.3f * space);
    bool moved = true;
    for (int pass = 0; pass < most_passes && std::exchange(moved, false); ++pass) {
        for (Person* me : crowd.people()) {
            const float give = give_of(*me);
            if (give == 0) {
                continue;
            }
            Vec3 push;
            crowd.for_each_near(me->feet(), [&](const Person& other) {
                const Vec3 apart = me->feet() - other.feet();
                const float depth = space - length(level(apart));
                if (depth > tolerance && &other != me && std::abs(apart.z) < 0.8f * tuning.height) {
                    // Two at one point part along a line that depends on who they are.
                    const Vec3 way = level(apart) != Vec3{} ? normalised(level(apart))
                                                            : direction_of(137.5f * static_cast<float>(me->id % 360));
                    push += way * (depth * give / (give + give_of(other)));
                }
            });
            if (push != Vec3{}) {
                shove_body(me->body, approach({}, push, space / 2), tuning, solids);
                moved = true;
            }
        }
    }
}

} // namespace tickyard::course
