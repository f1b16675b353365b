#include "core/json.h"

#include "tickyard/core/error.h"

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
        Json array = Json::array();
        for (const Value& item : *list) {
            array.push_back(json_of(item));
        }
        return array;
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
        Value::List list;
        for (const Json& item : json) {
            list.push_back(value_of(item));
        }
        return list;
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

Value parse_json(std::string_view text) {
    const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
        constexpr int deepest = 200;
        if (depth > deepest) {
            throw Error("this JSON is nested too deeply");
        }
        return true;
    };
    try {
        return value_of(Json::parse(text, limit_depth));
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
