#include "core/json.h"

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

} // namespace

std::string to_json(const Value& value) {
    return json_of(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_text(const Value& value) {
    const auto* text = value.as<std::string>();
    return text != nullptr ? *text : to_json(value);
}

} // namespace tickyard
