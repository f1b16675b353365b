#pragma once

#include "tickyard/sim/scene.h"

#include <array>
#include <mutex>
#include <span>

namespace tickyard {

/// In the order in which they are tried for a name that has none.
inline constexpr std::array<std::string_view, 4> sound_endings{".ogg", ".wav", ".flac", ".mp3"};

bool has_sound_ending(std::string_view name);

/// An Ogg Vorbis, WAV, FLAC or MP3 file. A short one is decoded when it is first wanted, and a long one as it plays. No
/// tick may depend on its samples, which can differ between machines.
class Recording {
public:
    /// Throws an Error that says what is wrong.
    explicit Recording(std::string bytes);

    /// The most bytes that its clip takes.
    std::uint64_t memory() const { return is_long() ? 0 : samples_ * sizeof(std::int16_t); }

    /// As the file states it.
    std::size_t frames() const { return static_cast<std::size_t>(samples_ / channels_); }

    /// Any thread may ask. That of a long one has a `stream`, and lasts no longer than this.
    const std::shared_ptr<const Clip>& clip() const;

private:
    friend class RecordingStream;

    /// About 11 seconds of stereo.
    bool is_long() const { return samples_ > 1'000'000; }

    std::uint64_t samples_ = 0;
    unsigned channels_ = 0;
    int rate_ = 0;
    mutable std::string bytes_;
    mutable std::once_flag decoded_;
    mutable std::shared_ptr<const Clip> clip_;
};

struct SoundDecoder;

/// Plays a long recording, which must outlast it.
class RecordingStream {
public:
    explicit RecordingStream(const Recording& recording);
    ~RecordingStream();

    /// Some samples from a frame on, which last until the next call. It is quickest to go on from the last ones. There
    /// are none at the end of the file, or at damage.
    std::span<const std::int16_t> from(std::size_t frame);

private:
    const Recording& recording_;
    std::unique_ptr<SoundDecoder> decoder_;
    /// What was last decoded, and its first frame.
    std::span<const std::int16_t> block_;
    std::size_t first_ = 0;
};

} // namespace tickyard
