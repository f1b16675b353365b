// A game's own named actions, and the keys that it may bind.
//
// The window turns keys into the names of actions, and an input carries those names, so a replay outlives any change of
// bindings. A pad's buttons travel as buttons, and `resolve_actions` adds the actions that they stand for.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/sim/input.h"

#include <span>

namespace tickyard {

inline constexpr std::size_t most_actions = 32;
inline constexpr std::size_t longest_action_name = 24;

/// The most bytes of `Input::text`.
inline constexpr std::size_t most_typed_bytes = 200;

/// A key that a game wants for a button, in place of that button's usual ones.
struct KeyChoice {
    Button button = Button::cross;
    std::string key;
};

/// One that has a button's name is that button.
struct InputAction {
    std::string name;
    std::vector<std::string> keys;
    Buttons buttons;
    /// It is one of the engine's, for menus. Those share their keys with other controls, and cannot be rebound.
    bool built_in = false;
    Place place;
};

/// A key, by its place on an American keyboard.
struct KeyPlace {
    std::string name;
    /// In USB's numbering, which is also SDL's. The second is 0 unless the key is one of a pair, such as the Shifts.
    std::array<int, 2> codes{};
};

/// The mouse's left, middle and right buttons are numbered as keys from here, where USB has none.
inline constexpr int first_mouse_code = 500;

/// Every key that a game may bind.
const std::vector<KeyPlace>& key_places();

/// The stick, the button or else the action of that name, with no words on what it does.
Control control_named(std::string_view name);

/// Letters, digits and underscores, as for a Lua name, and not too many.
bool is_action_name(std::string_view name);

/// A key that stands for a button must not set off an action that has only the pad's button: Enter is Start, and
/// should not pause a game whose `pause` is Escape or Start. So it is sent under this name, such as `start_key`.
std::string name_by_key(Button button);

/// Whether an input script can press it in a game with these actions.
bool is_known_action(std::string_view name, std::span<const InputAction> actions);

/// Throws the Error for one that it cannot.
[[noreturn]] void refuse_action(std::string_view name, std::span<const InputAction> actions);

/// Adds the actions that an input's buttons stand for, and then the buttons that its actions stand for.
void resolve_actions(Input& input, std::span<const InputAction> actions);

} // namespace tickyard
