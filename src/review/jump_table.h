#pragma once

#include "review/level_survey.h"

namespace tickyard::review {

/// A gap or a ledge, and how the testers did at it.
struct JumpRate {
    /// The feet at a take-off and at a landing, in the solver's space.
    Vec3 from;
    Vec3 to;
    /// The solver's timing window, if the jump is on one of its routes.
    std::optional<int> window;
    /// How many flights went this way, before any were taken for misses of another.
    int landings = 0;
    int made = 0;
    int missed = 0;
    /// The first few of each.
    std::vector<Moment> made_at;
    std::vector<Moment> missed_at;
};

/// Sorts the flights in one level into jumps. It is shown all of them twice: first to find the jumps, since a miss may
/// come before anyone has made it, and then to count.
class JumpTable {
public:
    /// The survey must have a level.
    explicit JumpTable(const LevelSurvey& survey) : survey_(survey), level_(*survey.level()) {}

    void add_solver_jump(const solve::Jump& jump);
    void discover(const Flight& flight);
    void count(const Flight& flight, std::size_t playthrough);

    /// Without those that nobody tried, and the drops that cannot be missed.
    std::vector<JumpRate> rates() const;

private:
    Vec3 onto_floor(Vec3 point, Vec3 other_end) const;
    bool is_same_floor(Vec3 a, Vec3 b, float reach) const;
    JumpRate* find_or_add(Vec3 take_off, Vec3 landing);
    /// Whether a flight that did not land at a jump's end was a try at it.
    bool is_miss(const JumpRate& jump, Vec3 from, Vec3 to, const Flight& flight) const;

    const LevelSurvey& survey_;
    const solve::Level& level_;
    std::vector<JumpRate> jumps_;
};

} // namespace tickyard::review
