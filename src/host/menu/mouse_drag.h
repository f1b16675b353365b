#pragma once

#include "host/playback.h"
#include "sim/inspectable.h"
#include "sim/lens.h"

namespace tickyard::menu {

/// Drags a thing of the game with the mouse. It does so by commands, so replays and online players see it too.
class MouseDrag {
public:
    /// Nothing is sent until the mouse moves, so a click only selects. Points run from (0, 0) to (1, 1).
    void press(const Pick& pick, const Lens& lens, Vec2 point);
    void move(Vec2 point) { point_ = point; }
    void release(Playback& playback);

    /// Call it once a frame, since the camera may move while the mouse does not.
    void update(Playback& playback, const Lens& lens, double seconds);

private:
    std::string command_;
    Vec3 grip_;
    /// How far ahead of the camera the grip is kept.
    float depth_ = 0;
    Vec2 pressed_at_;
    Vec2 point_;
    std::optional<Vec3> sent_;
    double seconds_since_sent_ = 0;
};

} // namespace tickyard::menu
