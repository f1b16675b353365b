// Keys are bound by their place, so that W A S D keep their shape on any keyboard. They are named by what is printed on
// them.
#pragma once

#include <SDL.h>

#include <string>
#include <string_view>

namespace tickyard {

/// In the present layout: "Z" for W's place on a French keyboard. Both keys of a pair, such as the Shifts, have one
/// name.
std::string key_name(SDL_Scancode place);

/// Replaces each `{W}` with the name of the key in the place that W has on an American keyboard.
std::string with_key_names(std::string_view text);

/// In a page SDL knows no layout, so the page's script says what it has learnt.
void set_key_name(SDL_Scancode place, std::string name);

/// The letter that a key stands for with Ctrl. In a layout with no Latin letters, that goes by its place.
SDL_Keycode shortcut_key(const SDL_Keysym& key);

} // namespace tickyard
