#pragma once

#include "timeline/run.h"

namespace tickyard::menu {

/// The part of the Time page that shows where a tick goes. The run is timed only while that is on the screen.
class ProfilerView {
public:
    /// Call it on every frame.
    void set_visible(Run& run, bool visible);

    void show(const Run& run);

private:
    /// False if the run was being timed already, as `--profile` asks.
    bool has_started_it_ = false;
    int refreshed_at_ = 0;
    /// Figures that changed on every frame could not be read.
    std::vector<Profiler::Row> systems_;
    std::vector<Profiler::Row> functions_;
};

} // namespace tickyard::menu
