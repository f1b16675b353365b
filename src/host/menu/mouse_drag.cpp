#include "host/menu/mouse_drag.h"

#include <fmt/core.h>

namespace tickyard::menu {
namespace {

std::string argument_for(Vec3 point) {
    return fmt::format(", {{ {:.3f}, {:.3f}, {:.3f} }}", point.x, point.y, point.z);
}

} // namespace

void MouseDrag::press(const Pick& pick, const Lens& lens, Vec2 point) {
    command_ = pick.drag_command;
    grip_ = lens.is_flat() ? level(pick.point) : pick.point;
    depth_ = dot(pick.point - lens.position, lens.forward);
    pressed_at_ = point_ = point;
    sent_.reset();
}

void MouseDrag::update(Playback& playback, const Lens& lens, double seconds) {
    constexpr float least_move = 0.005f;
    // A game lets go by itself when it hears no more.
    constexpr double longest_silence = 0.1;
    // A command would run a tick of a game that is paused.
    if (command_.empty() || playback.paused() || (!sent_ && length(point_ - pressed_at_) < least_move)) {
        return;
    }
    const Vec3 way = lens.direction_through(point_);
    const Vec3 target = lens.is_flat() ? level(lens.origin_through(point_))
                                       : lens.position + way * (depth_ / std::max(dot(way, lens.forward), 0.01f));
    seconds_since_sent_ += seconds;
    if (sent_ != target || seconds_since_sent_ > longest_silence) {
        seconds_since_sent_ = 0;
        playback.send(fmt::format(fmt::runtime(command_), argument_for(target) + (sent_ ? "" : argument_for(grip_))));
        sent_ = target;
    }
}

void MouseDrag::release(Playback& playback) {
    if (sent_) {
        playback.send(fmt::format(fmt::runtime(command_), ""));
    }
    *this = {};
}

} // namespace tickyard::menu
