#include "host/key_names.h"

#include "sim/actions.h"

#include <array>
#include <map>

namespace tickyard {
namespace {

std::map<SDL_Scancode, std::string>& learnt_names() {
    static std::map<SDL_Scancode, std::string> names;
    return names;
}

} // namespace

void set_key_name(SDL_Scancode place, std::string name) {
    learnt_names()[place] = std::move(name);
}

std::string key_name(SDL_Scancode place) {
    if (const auto learnt = learnt_names().find(place); learnt != learnt_names().end()) {
        return learnt->second;
    }
    if (const int button = static_cast<int>(place) - first_mouse_code; button >= 0 && button < 3) {
        return std::array{"Left click", "Middle click", "Right click"}[static_cast<std::size_t>(button)];
    }
    if (place == SDL_SCANCODE_RETURN || place == SDL_SCANCODE_KP_ENTER) {
        return "Enter";
    }
    // A dead key has no name in its layout, and no key has one before there is a window.
    std::string name = SDL_GetKeyName(SDL_GetKeyFromScancode(place));
    name = name.empty() ? SDL_GetScancodeName(place) : name;
    // A layout that changes one of the brackets has changed both, so one that is left is such a key.
    const bool left = place == SDL_SCANCODE_LEFTBRACKET;
    if (const SDL_Keycode other = SDL_GetKeyFromScancode(left ? SDL_SCANCODE_RIGHTBRACKET : SDL_SCANCODE_LEFTBRACKET);
        (left || place == SDL_SCANCODE_RIGHTBRACKET) && name == SDL_GetScancodeName(place) && other != SDLK_UNKNOWN &&
        other != (left ? SDLK_RIGHTBRACKET : SDLK_LEFTBRACKET)) {
        return (left ? "left of " : "right of ") + std::string(SDL_GetKeyName(other));
    }
    return name.ends_with(" Shift") || name.ends_with(" Ctrl") || name.ends_with(" Alt")
               ? name.substr(name.find(' ') + 1)
               : name;
}

std::string with_key_names(std::string_view text) {
    std::string named;
    while (!text.empty()) {
        const bool is_key = text.size() >= 3 && text[0] == '{' && text[2] == '}';
        named += is_key ? key_name(SDL_GetScancodeFromName(std::string(1, text[1]).c_str())) : std::string(1, text[0]);
        text.remove_prefix(is_key ? 3 : 1);
    }
    return named;
}

SDL_Keycode shortcut_key(const SDL_Keysym& key) {
    constexpr SDL_Keycode past_latin = 0x250;
    const bool is_letter_place = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return is_letter_place && (key.sym >= past_latin || key.sym == SDLK_UNKNOWN)
               ? SDLK_a + (key.scancode - SDL_SCANCODE_A)
               : key.sym;
}

} // namespace tickyard
