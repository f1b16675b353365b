#pragma once

#include "host/mixer.h"

#include <SDL.h>

#include <chrono>

namespace tickyard {

/// The sound device. It opens when a game first makes a sound. While there is none the game is silent, and one that is
/// lost or plugged in later is opened again.
class AudioOutput {
public:
    AudioOutput() = default;
    ~AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;

    void handle(const SDL_Event& event);

    /// Once a frame, as for `Mixer::update`.
    void play(const Scene& scene, std::span<const Sound> events, bool held);

    /// Ends every sound at once.
    void stop();

    /// Returns whether it is now muted.
    bool toggle_mute() { return muted_ = !muted_; }

private:
    using Clock = std::chrono::steady_clock;

    void open();

    Mixer mixer_;
    SDL_AudioDeviceID device_ = 0;
    bool has_subsystem_ = false;
    /// When to try for a device, if there is none then. A try can stall a frame, so each waits longer than the last.
    std::optional<Clock::time_point> next_try_ = Clock::time_point();
    Clock::duration patience_{};
    bool has_played_ = false;
    bool has_complained_ = false;
    bool muted_ = false;
};

} // namespace tickyard
