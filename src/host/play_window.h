#pragma once

#include "render/gl.h"
#include "timeline/run.h"

namespace tickyard {

/// Plays a run in real time until the window is closed or the run stops.
void play_in_window(Run& run, const Loader& loader, Size size, const std::string& language);

} // namespace tickyard
