#pragma once

#include "host/window.h"
#include "net/online/online_run.h"

namespace tickyard {

/// Plays a run in real time until the window is closed or the run stops.
void play_in_window(const Window& window, Run& run, const Loader& loader, const std::string& language,
                    net::OnlineRun* online = nullptr);

} // namespace tickyard
