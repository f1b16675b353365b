#include "core/json.h"

#include "core/transformed.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickyard {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Value& value) {
    if (const auto* truth = value.as<bool>()) {
        return *truth;
    }
    if (const auto* whole = value.as<std::int64_t>()) {
        return *whole;
    }
    if (const auto* number = value.as<double>()) {
        return *number;
    }
    if (const auto* text = value.as<std::string>()) {
        return *text;
    }
    if (const auto* list = value.as<Value::List>()) {
        return transformed(*list, json_of);
    }
    if (const auto* map = value.as<Value::Map>()) {
        Json object = Json::object();
        for (const auto& [name, item] : *map) {
            object[name] = json_of(item);
        }
        return object;
    }
    return nullptr;
}

Value value_of(const Json& json) {
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number_integer() && std::abs(json.get<double>()) < 9e18) {
        return json.get<std::int64_t>();
    }
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    if (json.is_array()) {
        return transformed(json.get_ref<const Json::array_t&>(), value_of);
    }
    if (json.is_null()) {
        return {};
    }
    Value::Map map;
    for (const auto& [name, item] : json.items()) {
        map.emplace_back(name, value_of(item));
    }
    return map;
}

} // namespace

void check_json_limits(std::string_view text, std::size_t most) {
    constexpr std::size_t deepest = 200;
    constexpr int most_keys = 1000;
    // For each list or object that is open.
    std::vector<int> keys{0};
    std::size_t values = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            for (++at; at < text.size() && text[at] != '"';) {
                at += text[at] == '\\' ? 2 : 1;
            }
        } else if (letter == '[' || letter == '{') {
            keys.push_back(0);
        } else if ((letter == ']' || letter == '}') && keys.size() > 1) {
            keys.pop_back();
        }
        if (keys.size() > deepest + 1) {
            throw Error("this JSON is nested too deeply");
        }
        if (letter == ':' && ++keys.back() > most_keys) {
            throw Error(fmt::format("this JSON has an object with more than {} keys", most_keys));
        }
        if ((letter == ',' || letter == '[' || letter == '{') && ++values > most) {
            throw Error(fmt::format("this JSON has more than {} values", most));
        }
    }
}

Value parse_json(std::string_view text) {
    check_json_limits(text, 2'000'000);
    try {
        return value_of(Json::parse(text));
    } catch (const Json::exception& error) {
        // Its messages start with a code in square brackets.
        const std::string message = error.what();
        throw Error("this is not JSON: " + message.substr(message.find(' ') + 1));
    }
}

std::string to_json(const Value& value) {
    return json_of(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_text(const Value& value) {
    const auto* text = value.as<std::string>();
    return text != nullptr ? *text : to_json(value);
}

} // namespace tickyard
