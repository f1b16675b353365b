#pragma once

#include "tickyard/sim/scene.h"

#include <array>
#include <span>

namespace tickyard {

class RecordingStream;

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
    struct Resampler;

    struct Voice {
        Sound sound;
        /// The next frame of its clip to be read.
        std::size_t at = 0;
        std::shared_ptr<Resampler> resampler;
        /// Only if its clip has one.
        std::shared_ptr<RecordingStream> stream;
        /// Left and right: what it should have, and what it has got to. A jump would click.
        std::array<float, 2> wanted{};
        std::array<float, 2> gain{};
        bool dropped = false;
        bool held = false;

        /// The samples from `at` on, or the first few of them.
        std::span<const std::int16_t> ahead() const;
        bool silent() const { return gain == std::array<float, 2>{} && wanted == gain; }
    };

    static void add(Voice& voice, std::span<float> samples);

    std::vector<Voice> voices_;
};

} // namespace tickyard
