#include "host/bridge_request.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {

BridgeRequest::BridgeRequest(const Value& object, std::string what)
    : entries_(object.as<Value::Map>()), what_(std::move(what)) {
    if (entries_ == nullptr) {
        throw Error(fmt::format("{} must be a JSON object", what_));
    }
}

const Value* BridgeRequest::take(std::string_view key) {
    if (std::ranges::count(known_, key) == 0) {
        known_.push_back(key);
    }
    const auto is_it = [key](const auto& entry) { return lower_case(entry.first) == key; };
    if (std::ranges::count_if(*entries_, is_it) > 1) {
        throw Error(fmt::format("'{}' is given twice", key));
    }
    const auto found = std::ranges::find_if(*entries_, is_it);
    return found != entries_->end() ? &found->second : nullptr;
}

std::optional<std::string> BridgeRequest::text(std::string_view key) {
    const Value* value = take(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    const auto* text = value->as<std::string>();
    if (text == nullptr || text->empty() || text->find('\0') != std::string::npos) {
        throw Error(fmt::format("'{}' must be text", key));
    }
    return *text;
}

std::vector<std::string> BridgeRequest::texts(std::string_view key) {
    const Value* value = take(key);
    try {
        return value != nullptr ? from_value<std::vector<std::string>>(*value) : std::vector<std::string>();
    } catch (const Error&) {
        throw Error(fmt::format("'{}' must be a list of text", key));
    }
}

int BridgeRequest::whole(std::string_view key, int low, int high, int fallback) {
    const Value* value = take(key);
    if (value == nullptr) {
        return fallback;
    }
    const double number = value->number();
    if (!value->is_number() || number != std::floor(number) || number < low || number > high) {
        throw Error(fmt::format("'{}' must be a whole number from {} to {}", key, low, high));
    }
    return static_cast<int>(number);
}

std::array<double, 2> BridgeRequest::pair(std::string_view key, double limit) {
    const Value* value = take(key);
    if (value == nullptr) {
        return {};
    }
    const auto* list = value->as<Value::List>();
    const auto fits = [limit](const Value& item) { return item.is_number() && std::abs(item.number()) <= limit; };
    if (list == nullptr || list->size() != 2 || !std::ranges::all_of(*list, fits)) {
        throw Error(fmt::format("'{0}' must be two numbers from -{1} to {1}", key, limit),
                    list != nullptr && list->size() > 2 ? "write decimals with a point" : "");
    }
    return {list->front().number(), list->back().number()};
}

void BridgeRequest::finish() const {
    for (const auto& [key, value] : *entries_) {
        if (std::ranges::count(known_, lower_case(key)) == 0) {
            throw Error(fmt::format("{} has no key '{}'", what_, key), suggest(key, known_));
        }
    }
}

Input read_input(const Value& object, std::span<const InputAction> actions) {
    BridgeRequest request(object, "an input");
    const auto stick = [&](std::string_view key) {
        const auto [x, y] = request.pair(key, 100);
        return Stick{static_cast<std::int8_t>(std::lround(x)), static_cast<std::int8_t>(std::lround(y))};
    };
    Input input{.left = stick("left"), .right = stick("right"), .commands = request.texts("commands")};
    const auto [right, upward] = request.pair("look", 320);
    input.look = {static_cast<std::int16_t>(std::lround(right / Look::degrees_per_unit)),
                  static_cast<std::int16_t>(std::lround(upward / Look::degrees_per_unit))};
    const auto [x, y] = request.pair("pointer", 4000);
    if (request.take("pointer") != nullptr) {
        input.pointer = Pointer::at({static_cast<float>(x), static_cast<float>(y)});
    }
    for (const std::string& name : request.texts("buttons")) {
        if (const std::optional<Button> button = button_named(name)) {
            input.buttons.set(*button);
        } else if (is_known_action(name, actions)) {
            input.set_action(name);
        } else {
            refuse_action(name, actions);
        }
    }
    input.text = printable(request.text("text").value_or(""));
    input.wheel = static_cast<std::int8_t>(request.whole("wheel", -100, 100, 0));
    if (const Value* present = request.take("present")) {
        if (present->as<bool>() == nullptr) {
            throw Error("'present' must be true or false");
        }
        input.present = *present->as<bool>();
    }
    request.finish();
    return input;
}

} // namespace tickyard
