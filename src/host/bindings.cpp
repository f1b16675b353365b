#include "host/bindings.h"

namespace tickyard {
namespace {

std::vector<SDL_Scancode> scancodes_of(const std::string& key) {
    if (key == "shift") {
        return {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT};
    }
    if (key == "ctrl") {
        return {SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL};
    }
    if (key == "enter") {
        return {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER};
    }
    return {SDL_GetScancodeFromName(key.c_str())};
}

} // namespace

KeyMap::KeyMap(std::span<const KeyChoice> chosen) {
    std::vector<KeyChoice> all(chosen.begin(), chosen.end());
    for (const Binding& binding : bindings) {
        for (const std::string_view key : binding.keys) {
            if (!key.empty() && std::ranges::count(chosen, binding.button, &KeyChoice::button) == 0 &&
                std::ranges::count(chosen, key, &KeyChoice::key) == 0) {
                all.push_back({binding.button, std::string(key)});
            }
        }
    }
    for (const auto& [button, key] : all) {
        for (const SDL_Scancode scancode : scancodes_of(key)) {
            keys_.emplace_back(button, scancode);
        }
        std::string& label = labels_[static_cast<std::size_t>(button)];
        label += (label.empty() ? "" : " or ") + (static_cast<char>(SDL_toupper(key.front())) + key.substr(1));
    }
}

} // namespace tickyard
