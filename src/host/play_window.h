#pragma once

#include "render/gl.h"
#include "timeline/run.h"

namespace tickyard {

/// Plays a run in real time until the window is closed or the run reaches its frame limit.
void play_in_window(Run& run, Size size);

} // namespace tickyard
