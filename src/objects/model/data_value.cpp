#include "objects/model/data_value.h"

#include "core/transformed.h"
#include "tickyard/core/error.h"

namespace tickyard::objects {
namespace {

Value tagged(std::string tag, Value::List parts) {
    return Value::Map{{std::move(tag), std::move(parts)}};
}

Value scalar_form(const Data& data) {
    if (const auto* whole = data.as<std::int64_t>()) {
        return *whole;
    }
    if (data.is_text()) {
        return data.string();
    }
    if (data.is_number()) {
        return data.number();
    }
    return data.as<bool>() != nullptr ? Value(data.is_true()) : Value();
}

Value saved_table(const Table& table) {
    const auto plain = [](const Entry& entry) { return entry.first.is_text() && !entry.first.text().starts_with('$'); };
    if (table.rest.empty()) {
        return transformed(table.list, saved_form);
    }
    if (table.list.empty() && std::ranges::all_of(table.rest, plain)) {
        return transformed(
            table.rest, [](const Entry& entry) { return std::pair(entry.first.string(), saved_form(entry.second)); });
    }
    Value::List parts{Value(transformed(table.list, saved_form))};
    for (const auto& [key, value] : table.rest) {
        parts.insert(parts.end(), {saved_form(key), saved_form(value)});
    }
    return tagged("$table", std::move(parts));
}

void require(bool condition) {
    if (!condition) {
        throw Error(" holds something that a script could not have made");
    }
}

Data read(const Value& value, int depth);

Data read_table(const Value::List& list, std::vector<Entry> rest, int depth) {
    Table table{{}, std::move(rest)};
    for (const Value& item : list) {
        table.list.push_back(read(item, depth + 1));
        require(!table.list.back().is_nil());
    }
    for (std::size_t i = 0; i < table.rest.size(); ++i) {
        const auto& [key, value] = table.rest[i];
        require(key.is_number() || key.is_text() || key.as<bool>() != nullptr);
        require(!value.is_nil() && (i == 0 || key_less(table.rest[i - 1].first, key)));
    }
    return table;
}

Data read_tagged(std::string_view tag, const Value::List& parts, int depth) {
    if (tag == "$table") {
        require(parts.size() % 2 == 1 && parts.front().as<Value::List>() != nullptr);
        std::vector<Entry> rest;
        for (std::size_t i = 1; i < parts.size(); i += 2) {
            rest.emplace_back(read(parts[i], depth + 1), read(parts[i + 1], depth + 1));
        }
        return read_table(*parts.front().as<Value::List>(), std::move(rest), depth);
    }
    require(parts.size() == (tag == "$bind" ? 4 : 3));
    const auto part = [&](std::size_t index) { return read(parts[index], depth); };
    if (tag == "$bind") {
        return Binding{part(0).get<Id>(), part(1).string(), part(2).string(), part(3).string()};
    }
    require(tag == "$vector" || tag == "$angles");
    const Vector three{part(0).number(), part(1).number(), part(2).number()};
    return tag == "$vector" ? Data(three) : Data(Angles{three.x, three.y, three.z});
}

Data read(const Value& value, int depth) {
    require(depth <= Data::deepest && !std::isnan(value.number()));
    if (const auto* list = value.as<Value::List>()) {
        return read_table(*list, {}, depth);
    }
    if (const auto* map = value.as<Value::Map>()) {
        if (map->size() == 1 && map->front().first.starts_with('$')) {
            require(map->front().second.as<Value::List>() != nullptr);
            return read_tagged(map->front().first, *map->front().second.as<Value::List>(), depth);
        }
        const auto entry_of = [&](const auto& each) { return Entry(each.first, read(each.second, depth + 1)); };
        return read_table({}, transformed(*map, entry_of), depth);
    }
    if (const auto* whole = value.as<std::int64_t>()) {
        return *whole;
    }
    if (const auto* text = value.as<std::string>()) {
        return *text;
    }
    if (value.is_number()) {
        return value.number();
    }
    return value.is_null() ? Data() : Data(*value.as<bool>());
}

} // namespace

Value saved_form(const Data& data) {
    if (const auto* vector = data.as<Vector>()) {
        return tagged("$vector", {vector->x, vector->y, vector->z});
    }
    if (const auto* angles = data.as<Angles>()) {
        return tagged("$angles", {angles->yaw, angles->pitch, angles->roll});
    }
    if (const auto* binding = data.as<Binding>()) {
        return tagged("$bind", {binding->id, binding->name, binding->component, binding->property});
    }
    return data.as<Table>() != nullptr ? saved_table(data.get<Table>()) : scalar_form(data);
}

Data from_saved_form(const Value& value) {
    return read(value, 0);
}

Value probe_form(const Data& data) {
    if (const auto* vector = data.as<Vector>()) {
        return Value::Map{{"x", vector->x}, {"y", vector->y}, {"z", vector->z}};
    }
    if (const auto* angles = data.as<Angles>()) {
        return Value::Map{{"yaw", angles->yaw}, {"pitch", angles->pitch}, {"roll", angles->roll}};
    }
    const auto* table = data.as<Table>();
    if (table == nullptr) {
        return scalar_form(data);
    }
    if (table->rest.empty()) {
        return transformed(table->list, probe_form);
    }
    Value::Map map;
    for (const Data& item : table->list) {
        map.emplace_back(std::to_string(map.size() + 1), probe_form(item));
    }
    for (const auto& [key, value] : table->rest) {
        map.emplace_back(text_of(key), probe_form(value));
    }
    return map;
}

} // namespace tickyard::objects
