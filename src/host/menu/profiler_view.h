#pragma once

#include "timeline/run.h"

namespace tickyard::menu {

/// The part of the Time page that shows where the time goes. The run is timed only while that is on the screen.
class ProfilerView {
public:
    /// Call it on every frame, with the seconds since the last.
    void update(Run& run, bool visible, double seconds);

    /// `tick_seconds` has what the window adds to a tick, such as keeping its history.
    void show(double tick_seconds, int rate) const;

private:
    /// Those that changed on every frame could not be read.
    struct Figures {
        double frame_seconds = 0;
        Profiler::Row slowest;
        std::vector<Profiler::Row> systems;
        std::vector<Profiler::Row> functions;
    };

    /// False if the run was being timed already, as `--profile` asks.
    bool has_started_it_ = false;
    Figures figures_;
    /// Since the figures were taken.
    double seconds_ = 0;
    int frames_ = 0;
};

} // namespace tickyard::menu
