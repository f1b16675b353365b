#pragma once

#include "tickyard/sim/scene.h"

#include <array>
#include <span>

namespace tickyard {

/// Sounds to samples. It knows no device.
class Mixer {
public:
    static constexpr int rate = 44100;

    /// Starts `events`, and makes the sounds that go on match the scene's. While `held`, those are silent and keep
    /// their place.
    void update(const Scene& scene, std::span<const Sound> events, bool held);

    /// Left and right take turns.
    void mix(std::span<float> samples);

private:
    struct Voice {
        Sound sound;
        /// In frames of its clip.
        double at = 0;
        /// Left and right: what it should have, and what it has got to. A jump would click.
        std::array<float, 2> wanted{};
        std::array<float, 2> gain{};
        bool dropped = false;
        bool held = false;

        double frames() const { return static_cast<double>(sound.clip->samples.size()) / sound.clip->channels; }
        bool silent() const { return gain == std::array<float, 2>{} && wanted == gain; }
    };

    static void add(Voice& voice, std::span<float> samples);

    std::vector<Voice> voices_;
};

} // namespace tickyard
