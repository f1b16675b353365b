#include "host/bindings.h"

#include "host/key_names.h"
#include "tickyard/core/fields.h"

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

constexpr std::array<SDL_Scancode, stick_ways.size()> stick_keys{
    SDL_SCANCODE_A,    SDL_SCANCODE_D,     SDL_SCANCODE_S,    SDL_SCANCODE_W,
    SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP};

} // namespace

std::string_view action_name(std::size_t action) {
    return action < first_stick_way ? name_of(static_cast<Button>(action)) : stick_ways[action - first_stick_way];
}

KeyMap::KeyMap(std::span<const KeyChoice> chosen, Rebindings own) {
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
        std::ranges::copy(scancodes_of(key), std::back_inserter(keys_[static_cast<std::size_t>(button)]));
    }
    for (std::size_t way = 0; way < stick_keys.size(); ++way) {
        keys_[first_stick_way + way] = {stick_keys[way]};
    }
    for (std::size_t action = 0; action < action_count; ++action) {
        const auto found = std::ranges::find(own.keys, action_name(action), &Rebindings::Key::action);
        if (found != own.keys.end() && found->scancode >= 0 && found->scancode < SDL_NUM_SCANCODES) {
            set_key(action, static_cast<SDL_Scancode>(found->scancode));
        }
    }
    std::ranges::transform(bindings, std::back_inserter(own_.pad), &Binding::button);
    if (std::ranges::is_permutation(own.pad, own_.pad)) {
        own_.pad = std::move(own.pad);
    }
}

bool KeyMap::is_reserved(SDL_Scancode key) {
    constexpr std::array own{SDL_SCANCODE_R,      SDL_SCANCODE_P,           SDL_SCANCODE_COMMA,
                             SDL_SCANCODE_PERIOD, SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET,
                             SDL_SCANCODE_ESCAPE, SDL_SCANCODE_LALT,        SDL_SCANCODE_RALT};
    return std::ranges::count(own, key) > 0 || (key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F12);
}

void KeyMap::set_key(std::size_t action, SDL_Scancode key) {
    for (std::vector<SDL_Scancode>& others : keys_) {
        std::erase(others, key);
    }
    keys_[action].assign(key != SDL_SCANCODE_UNKNOWN ? 1 : 0, key);
    std::erase_if(own_.keys, [&](const Rebindings::Key& each) { return each.action == action_name(action); });
    own_.keys.push_back({std::string(action_name(action)), key});
}

void KeyMap::bind_key(std::size_t action, SDL_Scancode key) {
    const SDL_Scancode old = keys_[action].empty() ? SDL_SCANCODE_UNKNOWN : keys_[action].front();
    const auto rival = std::ranges::find(keys_, std::vector{key});
    set_key(action, key);
    if (rival != keys_.end() && &*rival != &keys_[action]) {
        set_key(static_cast<std::size_t>(rival - keys_.begin()), old);
    }
}

void KeyMap::bind_pad(Button button, Button on_pad) {
    std::swap(own_.pad[static_cast<std::size_t>(button)], *std::ranges::find(own_.pad, on_pad));
}

Buttons KeyMap::from_pad(Buttons held) const {
    Buttons buttons;
    for (const Binding& binding : bindings) {
        buttons.set(binding.button, held.has(own_.pad[static_cast<std::size_t>(binding.button)]));
    }
    return buttons;
}

std::string KeyMap::label(std::size_t action) const {
    std::string words;
    for (const SDL_Scancode key : keys_[action]) {
        if (const std::string name = key_name(key); !words.ends_with(name)) {
            words += (words.empty() ? "" : " or ") + name;
        }
    }
    return words;
}

std::string_view KeyMap::pad_label(Button button) const {
    constexpr std::array<std::string_view, 4> nintendo_labels{"B", "A", "Y", "X"};
    const auto place = static_cast<std::size_t>(own_.pad[static_cast<std::size_t>(button)]);
    return nintendo_ && place < nintendo_labels.size() ? nintendo_labels[place] : bindings[place].pad_label;
}

std::string KeyMap::stick_label(bool right) const {
    const std::size_t left = first_stick_way + (right ? 4 : 0);
    const std::string words = label(left + 3) + " " + label(left) + " " + label(left + 2) + " " + label(left + 1);
    return words == "Up Left Down Right" ? "Arrows" : words;
}

} // namespace tickyard
