#include "objects/api/controls.h"

#include "core/suggest.h"
#include "core/transformed.h"
#include "objects/api/api.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr std::size_t menu_action_count = 4;

/// One word, or a list of them.
std::vector<std::string> words_in(const Data& given) {
    std::vector<std::string> words;
    for (const Data& word : given.as<Table>() != nullptr ? given.get<Table>().list : std::vector<Data>{given}) {
        words.push_back(lower_case(text_of(word)));
    }
    return words;
}

bool is_key(std::string_view name) {
    return std::ranges::count(key_places(), name, &KeyPlace::name) > 0;
}

Error no_such_key(std::string_view owner, std::string_view name, bool buttons_too) {
    auto known = transformed(key_places(), [](const KeyPlace& key) { return std::string_view(key.name); });
    if (buttons_too) {
        std::ranges::copy(names_of(Button{}), std::back_inserter(known));
    }
    return Error(fmt::format("Game: {} cannot be '{}'", owner, name), suggest(name, known));
}

void declare_keys(const Data& given, Settings& settings) {
    for (const auto& [button, keys] : given.get<Table>().rest) {
        if (!button_named(text_of(button)) && button_named(text_of(keys))) {
            throw Error("Game: keys has the button first, and then its key",
                        fmt::format("write {} = \"{}\"", text_of(keys), text_of(button)));
        }
        const std::string name = conform(button_field("keys"), button, "Game: ").string();
        for (const std::string& key : words_in(keys)) {
            if (!is_key(key)) {
                throw no_such_key("keys." + name, key, false);
            }
            if (std::ranges::count(settings.keys, key, &KeyChoice::key) > 0) {
                throw Error(fmt::format("Game: keys gives '{}' twice", key));
            }
            settings.keys.push_back({*button_named(name), key});
        }
    }
}

void declare_action(const std::string& name, const Data& bound, const Place& place, Settings& settings) {
    if (!is_action_name(name) || name.find("_stick") != std::string::npos || is_known_action(name, settings.actions)) {
        throw Error(fmt::format("Game: an action cannot be called '{}'", name),
                    fmt::format("give each a name of its own, of up to {} letters, digits and underscores",
                                longest_action_name));
    }
    if (settings.actions.size() == most_actions - menu_action_count) {
        throw Error(fmt::format("Game: there can be at most {} actions", settings.actions.size()));
    }
    InputAction action{.name = name, .place = place};
    for (const std::string& word : words_in(bound)) {
        // `up` is both an arrow and a way of the d-pad.
        const std::optional<Button> button = enum_named<Button>(word);
        if (!button && !is_key(word)) {
            throw no_such_key("actions." + name, word, true);
        }
        if (button) {
            action.buttons.set(*button);
        }
        if (is_key(word)) {
            action.keys.push_back(word);
        }
    }
    if (const std::optional<Button> own = button_named(name)) {
        for (const std::string& key : action.keys) {
            settings.keys.push_back({*own, key});
        }
    }
    settings.actions.push_back(std::move(action));
}

void describe_controls(const Data& given, Settings& settings) {
    Field known = button_field("controls");
    known.choices.insert(known.choices.begin(), {"left_stick", "right_stick"});
    for (const InputAction& action : settings.actions) {
        known.choices.emplace_back(action.name);
    }
    for (const auto& [key, words] : given.get<Table>().rest) {
        const std::string name = conform(known, key, "Game: ").string();
        Control control = control_named(name);
        control.action = text_of(words);
        settings.controls.push_back(std::move(control));
    }
    std::ranges::sort(settings.controls, {},
                      [](const Control& each) { return std::tie(each.kind, each.button, each.name); });
}

} // namespace

void declare_controls(const Data& options, const Place& place, Settings& settings) {
    const Data& actions = options["actions"];
    if (!actions.get<Table>().list.empty()) {
        throw Error("Game: each of the actions needs a name", R"(write actions = { jump = { "space", "cross" } })");
    }
    declare_keys(options["keys"], settings);
    for (const auto& [name, bound] : actions.get<Table>().rest) {
        declare_action(text_of(name), bound, place, settings);
    }
    describe_controls(options["controls"], settings);
}

void add_menu_actions(Settings& settings) {
    const auto only = [](Button button) {
        Buttons buttons;
        buttons.set(button);
        return buttons;
    };
    const std::array<InputAction, menu_action_count> all{{{"accept", {"enter", "space"}, only(Button::cross), true},
                                                          {"back", {"escape"}, only(Button::circle), true},
                                                          {"erase", {"backspace"}, only(Button::square), true},
                                                          {"submit", {"enter"}, {}, true}}};
    for (const InputAction& action : all) {
        if (!is_known_action(action.name, settings.actions)) {
            settings.actions.push_back(action);
        }
    }
}

} // namespace tickyard::objects
