#include "host/bindings.h"

#include "host/key_names.h"
#include "tickyard/core/fields.h"

#include <bit>

namespace tickyard {
namespace {

void add_key(std::vector<SDL_Scancode>& keys, std::string_view name) {
    for (const int code : std::ranges::find(key_places(), name, &KeyPlace::name)->codes) {
        if (code != 0) {
            keys.push_back(static_cast<SDL_Scancode>(code));
        }
    }
}

/// A button's usual key goes to whatever else the game chooses it for, unless that has the button too.
bool keeps_usual_key(Button button, std::string_view key, std::span<const KeyChoice> chosen,
                     std::span<const InputAction> actions) {
    const auto takes_it = [&](const InputAction& action) {
        return !action.built_in && !action.buttons.has(button) && std::ranges::count(action.keys, key) > 0;
    };
    return std::ranges::count(chosen, button, &KeyChoice::button) == 0 &&
           std::ranges::count(chosen, key, &KeyChoice::key) == 0 && std::ranges::none_of(actions, takes_it);
}

constexpr std::array<SDL_Scancode, stick_ways.size()> stick_keys{
    SDL_SCANCODE_A,    SDL_SCANCODE_D,     SDL_SCANCODE_S,    SDL_SCANCODE_W,
    SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP};

} // namespace

KeyMap::KeyMap(std::span<const KeyChoice> chosen, Rebindings own, std::span<const InputAction> actions) {
    for (const Binding& binding : bindings) {
        Slot& slot = slots_.emplace_back(Slot{std::string(name_of(binding.button))});
        slot.buttons.set(binding.button);
        for (const std::string_view key : binding.keys) {
            if (!key.empty() && keeps_usual_key(binding.button, key, chosen, actions)) {
                add_key(slot.keys, key);
            }
        }
    }
    for (const auto& [button, key] : chosen) {
        add_key(slots_[static_cast<std::size_t>(button)].keys, key);
    }
    for (std::size_t way = 0; way < stick_keys.size(); ++way) {
        slots_.push_back({std::string(stick_ways[way]), {stick_keys[way]}});
    }
    for (const InputAction& action : actions) {
        if (!button_named(action.name)) {
            Slot& slot = slots_.emplace_back(Slot{action.name, {}, action.buttons, action.built_in});
            for (const std::string& key : action.keys) {
                add_key(slot.keys, key);
            }
        }
    }
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        const auto found = std::ranges::find(own.keys, slots_[slot].name, &Rebindings::Key::action);
        if (found != own.keys.end() && found->scancode >= 0 && found->scancode < SDL_NUM_SCANCODES) {
            set_key(slot, static_cast<SDL_Scancode>(found->scancode));
        }
    }
    std::ranges::transform(bindings, std::back_inserter(own_.pad), &Binding::button);
    if (std::ranges::is_permutation(own.pad, own_.pad)) {
        own_.pad = std::move(own.pad);
    }
}

bool KeyMap::is_window_key(SDL_Scancode key) {
    constexpr std::array own{SDL_SCANCODE_R,      SDL_SCANCODE_P,           SDL_SCANCODE_COMMA,
                             SDL_SCANCODE_PERIOD, SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET,
                             SDL_SCANCODE_ESCAPE};
    return std::ranges::count(own, key) > 0 || (key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F12);
}

bool KeyMap::is_bound(SDL_Scancode key) const {
    return std::ranges::any_of(slots_, [&](const Slot& slot) { return std::ranges::count(slot.keys, key) > 0; });
}

std::string KeyMap::with_window_keys(std::string_view text) const {
    std::string marked;
    for (const std::string_view word : split(text, ' ')) {
        const std::string name(word.starts_with('{') ? word.substr(1, 1) : (word == "Esc" ? "Escape" : word));
        const SDL_Scancode key =
            name.size() > 1 || word.starts_with('{') ? SDL_GetScancodeFromName(name.c_str()) : SDL_SCANCODE_UNKNOWN;
        marked += (is_window_key(key) && is_bound(key) ? key_name(modifier()) + "+" : "") + std::string(word) + ' ';
    }
    return with_key_names(trimmed(marked));
}

std::size_t KeyMap::slot_of(const Control& control) const {
    const auto named = std::ranges::find(slots_, control.name, &Slot::name);
    return static_cast<std::size_t>(named != slots_.end() ? named - slots_.begin() : static_cast<int>(control.button));
}

std::optional<Button> KeyMap::pad_button(std::size_t slot) const {
    const std::uint16_t bits = slots_[slot].buttons.bits;
    return bits != 0 ? std::optional(static_cast<Button>(std::countr_zero(bits))) : std::nullopt;
}

void KeyMap::press(std::size_t slot, SDL_Scancode key, Input& input) const {
    if (slot >= first_action_slot) {
        input.set_action(slots_[slot].name);
    } else if (slot < first_stick_way) {
        const auto button = static_cast<Button>(slot);
        const auto wants_only_the_pad = [&](const Slot& action) {
            return action.buttons.has(button) && std::ranges::count(action.keys, key) == 0;
        };
        if (std::ranges::any_of(std::span(slots_).subspan(first_action_slot), wants_only_the_pad)) {
            input.set_action(name_by_key(button));
        } else {
            input.buttons.set(button);
        }
    }
}

void KeyMap::set_key(std::size_t slot, SDL_Scancode key) {
    for (Slot& other : slots_) {
        std::erase(other.keys, other.built_in ? SDL_SCANCODE_UNKNOWN : key);
    }
    slots_[slot].keys.assign(key != SDL_SCANCODE_UNKNOWN ? 1 : 0, key);
    std::erase_if(own_.keys, [&](const Rebindings::Key& each) { return each.action == slots_[slot].name; });
    own_.keys.push_back({slots_[slot].name, key});
}

void KeyMap::bind_key(std::size_t slot, SDL_Scancode key) {
    const SDL_Scancode old = keys(slot).empty() ? SDL_SCANCODE_UNKNOWN : keys(slot).front();
    const auto rival =
        std::ranges::find_if(slots_, [&](const Slot& each) { return !each.built_in && each.keys == std::vector{key}; });
    set_key(slot, key);
    if (rival != slots_.end() && &*rival != &slots_[slot]) {
        set_key(static_cast<std::size_t>(rival - slots_.begin()), old);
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

std::string KeyMap::label(std::size_t slot) const {
    std::string words;
    for (const SDL_Scancode key : keys(slot)) {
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
