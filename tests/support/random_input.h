#pragma once

#include "tickyard/core/random.h"
#include "tickyard/sim/input.h"

namespace tickyard::testing {

/// A restless player, who now and then reaches for the debug menu too.
class RandomInput {
public:
    explicit RandomInput(std::uint64_t seed) : random_{seed} {}

    Input next() {
        constexpr std::array commands{"spawn crate", "spawn ramp", "unspawn last", "tune run=8", "tune reset",
                                      "noclip yes",  "noclip no",  "noclip no",    "heal",       "nonsense"};
        const auto percent = [&] { return static_cast<std::int8_t>(random_.whole(-100, 100)); };
        held_ = held_part(held_);
        if (random_.whole(0, 20) == 0) {
            held_.left = {percent(), percent()};
        }
        if (random_.whole(0, 10) == 0) {
            held_.buttons.bits = static_cast<std::uint16_t>(random_.next());
        }
        if (random_.whole(0, 3) == 0) {
            held_.look = {static_cast<std::int16_t>(random_.whole(-300, 300)), percent()};
        }
        if (random_.whole(0, 60) == 0) {
            held_.commands.emplace_back(commands[static_cast<std::size_t>(random_.whole(0, commands.size() - 1))]);
        }
        return held_;
    }

private:
    Random random_;
    Input held_;
};

} // namespace tickyard::testing
