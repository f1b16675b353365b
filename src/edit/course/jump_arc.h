#pragma once

#include "course/movement/tuning.h"
#include "tickyard/core/vector.h"

#include <vector>

namespace tickyard::edit {

inline constexpr float greatest_rise = 8;

/// The real mover's jump from an edge with the stick held, as distances out and heights.
class JumpArc {
public:
    JumpArc(const course::Tuning& tuning, bool sprinting);

    const std::vector<Vec2>& points() const { return points_; }
    float apex() const;

    /// How far out the player is on coming down to that height. 0 if the jump never gets so high.
    float reach_at(float height) const;

private:
    std::vector<Vec2> points_;
};

} // namespace tickyard::edit
