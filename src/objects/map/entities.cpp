// LDtk's entities as objects.
#include "core/text.h"
#include "core/transformed.h"
#include "objects/map/maps.h"
#include "objects/model/data_value.h"

namespace tickyard::objects {
namespace {

Data value_data(const Value& value, ldtk::Field::Kind kind) {
    if (const auto* list = value.as<Value::List>()) {
        return Table{
            transformed(*list, [&](const Value& item) { return item.is_null() ? false : value_data(item, kind); })};
    }
    if (const auto* map = value.as<Value::Map>()) {
        if (kind == ldtk::Field::Kind::point) {
            return Vector{value.child("x")->number(), value.child("y")->number(), 0};
        }
        return record(transformed(*map, [](const auto& each) {
            return Entry(each.first, value_data(each.second, ldtk::Field::Kind::plain));
        }));
    }
    return from_saved_form(value);
}

/// Its field `name`; or, for the only one of its kind, that kind in lower case.
std::string name_for(const ldtk::Entity& entity, bool alone) {
    const auto field =
        std::ranges::find(entity.fields, "name", [](const ldtk::Field& each) { return lower_case(each.name); });
    const std::string given = field != entity.fields.end() ? field_data(*field).string() : "";
    return given.empty() && alone ? lower_case(entity.name) : given;
}

Data with_ids(const Data& references, const std::map<std::string, Id, std::less<>>& ids) {
    if (const auto* table = references.as<Table>()) {
        return Table{transformed(table->list, [&](const Data& each) { return with_ids(each, ids); })};
    }
    const auto found = ids.find(references.text());
    return found != ids.end() ? Data(found->second) : references;
}

} // namespace

Data field_data(const ldtk::Field& field) {
    return value_data(field.value, field.kind);
}

std::vector<Setting> generics_of(const ldtk::Entity& entity, Vector size) {
    std::vector<Setting> settings{{Slot::generic, "", true},
                                  {Slot::generic, "iid", entity.iid},
                                  {Slot::generic, "entity", entity.name},
                                  {Slot::generic, "size", size}};
    for (const ldtk::Field& field : entity.fields) {
        // A null leaves the template's value.
        if (!field.name.empty() && !field.value.is_null()) {
            settings.push_back({Slot::generic, field.name, field_data(field)});
        }
    }
    return settings;
}

void place_entities(const MapLevel& level, Store& store, std::span<const std::string> placed) {
    std::map<std::string, int> counts;
    for (const auto& [entity, prototype] : level.entities) {
        ++counts[entity->name];
    }
    for (const auto& [entity, prototype] : level.entities) {
        if (!std::ranges::binary_search(placed, prototype->placed)) {
            const std::string name = name_for(*entity, counts[entity->name] == 1);
            store.make(*prototype,
                       name.find_first_of("., \n") == std::string::npos && !store.names().contains(name) ? name : "",
                       {});
        }
    }
    std::map<const Prototype*, Id> made;
    store.for_each([&](const Object& object) { made.emplace(object.prototype, object.id); });
    std::map<std::string, Id, std::less<>> ids;
    for (const auto& [entity, prototype] : level.entities) {
        if (made.contains(prototype)) {
            ids[entity->iid] = made[prototype];
        }
    }
    for (const auto& [entity, prototype] : level.entities) {
        for (const ldtk::Field& field : entity->fields) {
            if (field.kind == ldtk::Field::Kind::reference && !field.name.empty() && made.contains(prototype)) {
                store.set(made[prototype], {Slot::generic, field.name}, with_ids(field_data(field), ids));
            }
        }
    }
}

} // namespace tickyard::objects
