#pragma once

#include "tickyard/sim/scene.h"

#include <array>
#include <mutex>

namespace tickyard {

/// In the order in which they are tried for a name that has none.
inline constexpr std::array<std::string_view, 4> sound_endings{".ogg", ".wav", ".flac", ".mp3"};

bool has_sound_ending(std::string_view name);

/// An Ogg Vorbis, WAV, FLAC or MP3 file. Music takes a while to decode, so that waits until it is wanted. No tick may
/// depend on its samples, which can differ between machines.
class Recording {
public:
    /// Throws an Error that says what is wrong.
    explicit Recording(std::string bytes);

    /// The most bytes that its clip takes.
    std::uint64_t memory() const { return samples_ * sizeof(std::int16_t); }

    /// Any thread may ask.
    const std::shared_ptr<const Clip>& clip() const;

private:
    std::uint64_t samples_ = 0;
    unsigned channels_ = 0;
    mutable std::string bytes_;
    mutable std::once_flag decoded_;
    mutable std::shared_ptr<const Clip> clip_;
};

} // namespace tickyard
