#pragma once

#include "host/notices.h"
#include "host/playback.h"
#include "host/transcript.h"

namespace tickyard {

/// Passes on to the player what a run has to say: its sounds, what its scripts print, its warnings and its refusals.
class RunReporter {
public:
    RunReporter(Run& run, Notices& notices) : run_(run), notices_(notices) {}

    Transcript& transcript() { return transcript_; }

    /// The sounds that ticks have made since the last call.
    std::vector<Sound> take_sounds() { return std::exchange(sounds_, {}); }
    std::vector<WindowRequest> take_requests() { return std::exchange(requests_, {}); }

    /// The run keeps each warning once, but after an edit that causes it again it is shown again.
    void after_reload() { first_tick_ = true, overload_told_ = false; }

    /// Only the refusals of the local `seats` are shown.
    void after_tick(std::span<const int> seats);
    void after_frame(const Playback& playback);

private:
    void keep_warning(const Diagnostic& diagnostic);

    /// One edit can cause many, so the first is a notice and the console has them all. A release shows none.
    void show_warnings();

    Run& run_;
    Notices& notices_;
    Transcript transcript_;
    std::vector<Sound> sounds_;
    std::vector<WindowRequest> requests_;
    /// Those of this frame.
    std::vector<std::string> warnings_;
    std::string failure_shown_;
    std::size_t diagnostics_shown_ = 0;
    bool first_tick_ = true;
    bool overload_told_ = false;
};

} // namespace tickyard
