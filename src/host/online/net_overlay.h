#pragma once

#include "host/online/online_playback.h"

namespace tickyard {

/// Ping, rollback depth, input delay and bandwidth, in a strip that is so far above the foot of the screen.
Overlay net_figures(const OnlinePlayback& online, float raised, Vec2 screen);

/// Why the game stands still, if it does.
Overlay net_standstill(const OnlinePlayback& online, const std::filesystem::path& replay, Vec2 screen);

} // namespace tickyard
