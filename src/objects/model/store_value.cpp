#include "objects/model/store_value.h"

#include "objects/model/data_value.h"
#include "tickyard/core/fields.h"

namespace tickyard::objects {
namespace {

struct SavedObject {
    Id id = 0;
    std::string name;
    std::string template_name;
    std::string placed;
    /// `COMPONENT` says whether it has one, and `COMPONENT.PROPERTY` is a value.
    Value changes = Value::Map{};

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("template", self.template_name);
        field("placed", self.placed);
        field("changes", self.changes);
    }
};

struct SavedStore {
    Id next_id = 1;
    std::vector<SavedObject> list;

    static void fields(auto& self, auto&& field) {
        field("next_id", self.next_id);
        field("list", self.list);
    }
};

/// With `whole`, also what it has from its prototype.
SavedObject saved_object(const Object& object, const Catalogue& catalogue, bool whole) {
    Value::Map changes;
    const auto add = [&](Key key) {
        const Property& property = catalogue[key.slot];
        changes.emplace_back(property.is_component() && key.name.empty() ? property.name : catalogue.path_of(key),
                             saved_form(object.raw(key)));
    };
    if (whole) {
        for (std::size_t slot = 0; slot < object.prototype->values.size(); ++slot) {
            add(static_cast<Slot>(slot));
        }
        for (const std::string& name : object.generic_names()) {
            add({Slot::generic, name});
        }
        return {object.id, object.name, "", "", std::move(changes)};
    }
    for (const Object::Override& each : object.overrides) {
        add(each.slot);
    }
    for (const auto& [name, value] : object.generics) {
        add({Slot::generic, name});
    }
    return {object.id, object.name, std::string(object.prototype->template_name()), object.prototype->placed,
            std::move(changes)};
}

/// The values are kept as they were saved, even where the prototype now has the same: a save gives back its own hash.
void add_change(Object& object, std::string_view path, Data value, const Catalogue& catalogue) {
    const auto [component, property] = split_path(path);
    const Property* owner = catalogue.find_component(component);
    const std::optional<Key> key =
        owner != nullptr && property.empty() ? owner->slot : catalogue.find(component, property);
    if (key && !key->name.empty()) {
        object.generics.emplace(find_generic(object.generics, key->name), key->name, std::move(value));
    } else if (key) {
        const Property& field = catalogue[key->slot];
        const bool as_it_is = value.as<Binding>() != nullptr ? !field.is_component() : field.type == Type::any;
        if (const std::optional<Data> fitted = as_it_is ? value : try_conform(field, value)) {
            object.overrides.insert(std::ranges::lower_bound(object.overrides, key->slot, {}, &Object::Override::slot),
                                    {key->slot, *fitted});
        }
    }
}

Store store_of(const SavedStore& saved, const Catalogue& catalogue) {
    constexpr Id highest_id = Id{1} << 52;
    Store store(catalogue);
    for (const SavedObject& each : saved.list) {
        if (each.id < store.next_id() || each.id > highest_id || store.names().contains(each.name) ||
            each.changes.as<Value::Map>() == nullptr) {
            throw Error("its objects are out of order, or two have one name");
        }
        const Prototype* prototype = catalogue.find_placed(each.placed);
        if (prototype == nullptr) {
            prototype =
                &catalogue.template_named(catalogue.templates().contains(each.template_name) ? each.template_name : "");
        }
        Object object{each.id, each.name, prototype};
        for (const auto& [path, value] : *each.changes.as<Value::Map>()) {
            add_change(object, path, from_saved_form(value), catalogue);
        }
        store.restore(std::move(object));
    }
    store.restore_next_id(std::min(saved.next_id, highest_id));
    store.link_parents();
    for (const SavedObject& each : saved.list) {
        if (!each.placed.empty() && catalogue.find_placed(each.placed) == nullptr) {
            store.destroy(each.id);
        }
    }
    store.settle();
    return store;
}

} // namespace

Value saved_form(const Store& store) {
    SavedStore saved{store.next_id()};
    store.for_each([&](const Object& object) { saved.list.push_back(saved_object(object, store.catalogue(), false)); });
    return to_value(saved);
}

Store load_store(const Value& saved, const Catalogue& catalogue) {
    return store_of(from_value<SavedStore>(saved), catalogue);
}

std::vector<std::string> missing_templates(const Value& saved, const Catalogue& catalogue) {
    std::vector<std::string> names;
    const auto store = from_value<SavedStore>(saved);
    for (const SavedObject& each : store.list) {
        const std::string& name = each.template_name;
        if (!name.empty() && each.placed.empty() && !catalogue.templates().contains(name) &&
            std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return names;
}

Store carried_over(const Store& old, const Catalogue& catalogue) {
    SavedStore saved{old.next_id()};
    old.for_each([&](const Object& object) {
        const std::string_view name = object.prototype->template_name();
        const bool orphaned =
            object.prototype->placed.empty() && !name.empty() && !catalogue.templates().contains(name);
        saved.list.push_back(saved_object(object, old.catalogue(), orphaned));
    });
    return store_of(saved, catalogue);
}

void hash_store(Hasher& hasher, const Store& store) {
    hasher.add(store.next_id());
    store.for_each([&](const Object& object) {
        hasher.add(object.id);
        hasher.add(object.name);
        hasher.add(object.prototype->template_name());
        for (const Object::Override& each : object.overrides) {
            hasher.add(store.catalogue()[each.slot].name_hash);
            hash_data(hasher, each.value);
        }
        for (const auto& [name, value] : object.generics) {
            hasher.add(name);
            hash_data(hasher, value);
        }
    });
}

Value probe_form(const Store& store, const Object& object) {
    Value::Map components{{"id", object.id}};
    for (const Slot component : store.catalogue().components()) {
        if (!object.has(component)) {
            continue;
        }
        Value::Map properties;
        const auto add = [&](const std::string& name, Key key) {
            if (const Data value = store.get(object, key); !value.is_nil()) {
                properties.emplace_back(name, probe_form(value));
            }
        };
        for (const Property& property : store.catalogue().properties_of(component)) {
            add(property.name, property.slot);
        }
        for (const std::string& name :
             component == Slot::generic ? object.generic_names() : std::vector<std::string>()) {
            add(name, {component, name});
        }
        components.emplace_back(store.catalogue()[component].name, std::move(properties));
    }
    return components;
}

} // namespace tickyard::objects
