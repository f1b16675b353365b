#pragma once

#include "host/mixer.h"

#include <SDL.h>

namespace tickyard {

/// The sound device. It opens when a game first makes a sound; if there is none, the game is silent.
class Speaker {
public:
    Speaker() = default;
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// Once a frame, as for `Mixer::update`.
    void play(const Scene& scene, std::span<const Sound> events, bool held);

    /// Returns whether it is now muted.
    bool toggle_mute() { return muted_ = !muted_; }

private:
    void open();

    Mixer mixer_;
    SDL_AudioDeviceID device_ = 0;
    bool tried_ = false;
    bool muted_ = false;
};

} // namespace tickyard
