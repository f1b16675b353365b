#pragma once

#include "sim/content.h"

namespace tickyard::objects {

struct LoadedScripts;

/// The parts of the players' input that a game's scripts read. The help, the touch buttons, the mouse and the solver
/// all follow from this.
struct InputUse {
    bool left_stick = false;
    bool right_stick = false;
    bool pointer = false;
    bool commands = false;
    /// In the order of `Button`.
    std::vector<ButtonUse> buttons;
};

/// An input is an ordinary table that can be passed anywhere, so reading `pointer` from any table counts, unless that
/// table is known to be something else: `state`, `saved`, `self`, or one in which the scripts assign the field.
InputUse find_input_use(const LoadedScripts& scripts);

} // namespace tickyard::objects
