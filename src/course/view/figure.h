#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

/// What animation remembers from one tick to the next. It is state so that a rewind shows the very same poses.
struct Figure {
    /// How far through a pair of steps he is, 0..1.
    float stride = 0;
    /// His speed, smoothed.
    float pace = 0;
    /// 0..1: how much of his pose is the airborne one, and how far a landing has bent his knees.
    float air = 0;
    float squat = 0;
    /// Degrees that he leans into a turn.
    float bank = 0;
    /// How far he is drawn above his feet. A step moves the feet at once, and this makes it seem gradual.
    float lag = 0;

    static void fields(auto& self, auto&& field) {
        field("stride", self.stride);
        field("pace", self.pace);
        field("air", self.air);
        field("squat", self.squat);
        field("bank", self.bank);
        field("lag", self.lag);
    }
};

/// One tick, in which the body went from `before` to `after`.
void animate(Figure& figure, const Body& before, const Body& after, const Tuning& tuning);

/// Where the feet are drawn, and where the camera takes them to be.
inline Vec3 drawn_feet(const Figure& figure, const Body& body) {
    return body.visible_feet() + up * figure.lag;
}

} // namespace tickyard::course
