// What a search of a course looks out for on every tick.
#pragma once

#include "solve/course/pilot.h"

namespace tickyard::solve {

struct Mark {
    enum class Kind : std::uint8_t { goal, forbid, finish, until, never };

    Kind kind = Kind::goal;
    std::string name;
    std::optional<Vec3> at;
    float radius = 0;
    Place place;
    const SearchCondition* condition = nullptr;
    /// Whether it is reported. The goals still lead the search when only a condition is.
    bool asked = true;

    bool is_breach() const { return kind == Kind::forbid || kind == Kind::never; }
    bool is_met(const Pilot& pilot) const;

    /// An expectation that holds once it has been met, as it just has.
    std::string proof(const Pilot& pilot) const;
};

/// The layout's goals, then its forbids, and then the rest.
std::vector<Mark> marks_of(const Quest& quest, const course::World& world);

/// Whether a player is meant to leave the level by an exit or a script's say, and not just to get back to the spawn.
bool has_way_out(const course::World& world);

} // namespace tickyard::solve
