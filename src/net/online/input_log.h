#pragma once

#include "tickyard/sim/input.h"

#include <deque>

namespace tickyard::net {

/// Each seat's input, for as far as it is known. It only ever grows at its end, one frame at a time, which is why a
/// command takes effect once and in order however often it arrives.
class InputLog {
public:
    InputLog(int seats, int first) : first_(first), seats_(static_cast<std::size_t>(seats)) {}

    int seats() const { return static_cast<int>(seats_.size()); }
    int first() const { return first_; }

    /// The first frame that this seat has no input for.
    int end(int seat) const { return first_ + static_cast<int>(of(seat).size()); }

    /// The first frame that any seat has none for.
    int known() const {
        return first_ + static_cast<int>(std::ranges::min_element(seats_, {}, &std::deque<Input>::size)->size());
    }

    const Input& at(int seat, int frame) const { return of(seat)[static_cast<std::size_t>(frame - first_)]; }

    void add(int seat, Input input) { seats_[static_cast<std::size_t>(seat)].push_back(std::move(input)); }

    void fill(int seat, int until, const Input& input) {
        while (end(seat) < until) {
            add(seat, input);
        }
    }

    /// Every seat's input on a frame. Unknown input is predicted by holding the last that is known.
    std::vector<Input> predict(int frame) const {
        std::vector<Input> inputs;
        inputs.reserve(seats_.size());
        for (int seat = 0; seat < seats(); ++seat) {
            inputs.push_back(frame < end(seat) ? at(seat, frame)
                                               : (of(seat).empty() ? Input{} : held_part(of(seat).back())));
        }
        return inputs;
    }

    /// It keeps the last known frame, which `predict` needs.
    void forget_before(int frame) {
        for (frame = std::min(frame, known() - 1); first_ < frame; ++first_) {
            for (std::deque<Input>& seat : seats_) {
                seat.pop_front();
            }
        }
    }

private:
    const std::deque<Input>& of(int seat) const { return seats_[static_cast<std::size_t>(seat)]; }

    int first_;
    std::vector<std::deque<Input>> seats_;
};

} // namespace tickyard::net
