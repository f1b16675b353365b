#include "sim/actions.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::string_view key_ending = "_key";

std::optional<Button> button_by_key(std::string_view name) {
    return name.ends_with(key_ending) ? enum_named<Button>(name.substr(0, name.size() - key_ending.size()))
                                      : std::nullopt;
}

} // namespace

const std::vector<KeyPlace>& key_places() {
    static const std::vector<KeyPlace> all = [] {
        std::vector<KeyPlace> places{
            {"enter", {40, 88}}, {"ctrl", {224, 228}}, {"shift", {225, 229}}, {"alt", {226, 230}}};
        const auto add_from = [&](int code, std::string_view names) {
            for (const std::string_view name : words_of(names)) {
                places.push_back({std::string(name), {code++}});
            }
        };
        add_from(4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0");
        add_from(41, "escape backspace tab space - = [ ] \\");
        add_from(51, "; ' ` , . / capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12");
        add_from(72, "pause insert home pageup delete end pagedown right left down up");
        add_from(84, "kp/ kp* kp- kp+");
        add_from(89, "kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp0 kp.");
        add_from(first_mouse_code, "mouse_left mouse_middle mouse_right");
        return places;
    }();
    return all;
}

Control control_named(std::string_view name) {
    if (name == "left_stick" || name == "right_stick") {
        return {name == "left_stick" ? Control::Kind::left_stick : Control::Kind::right_stick};
    }
    const std::optional<Button> button = button_named(name);
    return button ? Control{.button = *button} : Control{.kind = Control::Kind::action, .name = std::string(name)};
}

bool is_action_name(std::string_view name) {
    const auto is_digit = [](char each) { return each >= '0' && each <= '9'; };
    const auto fits = [&](char each) {
        return is_digit(each) || each == '_' || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
    };
    return !name.empty() && name.size() <= longest_action_name && !is_digit(name.front()) &&
           std::ranges::all_of(name, fits);
}

std::string name_by_key(Button button) {
    return std::string(name_of(button)).append(key_ending);
}

bool is_known_action(std::string_view name, std::span<const InputAction> actions) {
    return button_by_key(name) || std::ranges::count(actions, name, &InputAction::name) > 0;
}

void refuse_action(std::string_view name, std::span<const InputAction> actions) {
    std::vector<std::string_view> known;
    for (const InputAction& action : actions) {
        known.emplace_back(action.name);
    }
    std::ranges::copy(names_of(Button{}), std::back_inserter(known));
    throw Error(fmt::format("there is no button {}'{}'", actions.empty() ? "" : "or action ", name),
                suggest(name, known) + (actions.empty() ? ". A course jumps on triangle" : ""));
}

void resolve_actions(Input& input, std::span<const InputAction> actions) {
    for (const InputAction& action : actions) {
        if ((action.buttons.bits & input.buttons.bits) != 0) {
            input.set_action(action.name);
        }
    }
    for (const std::string& name : input.actions) {
        const std::optional<Button> by_key = button_by_key(name);
        if (const std::optional<Button> button = by_key ? by_key : button_named(name)) {
            input.buttons.set(*button);
        }
    }
}

} // namespace tickyard
