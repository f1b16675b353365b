#pragma once

#include "tickyard/sim/scene.h"

#include <mutex>

namespace tickyard::objects {

/// A WAV or Ogg Vorbis file. Music takes a while to decode, so that waits until it is wanted.
class Recording {
public:
    /// Throws an Error that says what is wrong.
    explicit Recording(std::string bytes);

    /// Of its clip, at most.
    std::uint64_t memory() const { return samples_ * sizeof(std::int16_t); }

    /// Any thread may ask.
    const std::shared_ptr<const Clip>& clip() const;

private:
    std::uint64_t samples_ = 0;
    mutable std::string ogg_;
    mutable std::once_flag decoded_;
    mutable std::shared_ptr<const Clip> clip_;
};

} // namespace tickyard::objects
