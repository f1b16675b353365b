#pragma once

#include "tickyard/sim/scene.h"

#include <algorithm>
#include <utility>

namespace tickyard::net {

/// Lets each sound through once, however often its tick is run. One that only a correction brings is still heard, and
/// one that a correction has moved by a few ticks is not heard again.
class SoundDeduplicator {
public:
    /// `reach` is the most ticks that a sound can move by and still be the same one.
    explicit SoundDeduplicator(int reach) : reach_(reach) {}

    void undo_from(int frame) {
        for (Heard& each : heard_) {
            each.undone = each.undone || each.frame >= frame;
        }
    }

    void add(int frame, const Sound& sound) {
        const auto same = std::ranges::find_if(heard_, [&](const Heard& each) {
            return each.undone && each.clip == sound.clip && std::abs(each.frame - frame) <= reach_;
        });
        if (same != heard_.end()) {
            *same = {frame, sound.clip};
        } else {
            heard_.push_back({frame, sound.clip});
            fresh_.push_back(sound);
        }
    }

    /// No tick before this one will be run again.
    void settle(int frame) {
        std::erase_if(heard_, [&](const Heard& each) { return each.frame < frame - reach_; });
    }

    /// What there is to play since the last call.
    std::vector<Sound> take() { return std::exchange(fresh_, {}); }

private:
    struct Heard {
        int frame;
        std::shared_ptr<const Clip> clip;
        bool undone = false;
    };

    int reach_;
    std::vector<Heard> heard_;
    std::vector<Sound> fresh_;
};

} // namespace tickyard::net
