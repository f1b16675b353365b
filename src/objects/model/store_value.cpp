#include "objects/model/store_value.h"

#include "objects/model/data_value.h"
#include "objects/model/store_fitting.h"
#include "tickyard/core/fields.h"

namespace tickyard::objects {
namespace {

/// With `whole`, also what it has from its template.
SavedObject saved_object(const Object& object, const Catalogue& catalogue, bool whole) {
    Value::Map changes;
    const auto add = [&](Key key) {
        const Property& property = catalogue[key.slot];
        changes.emplace_back(property.is_component() && key.name.empty() ? property.name : catalogue.path_of(key),
                             saved_form(object.raw(key)));
    };
    const std::vector<Data>& blank = catalogue.template_named("").values;
    for (std::size_t index = 0; whole && index < blank.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        if (object.prototype->values[index] != blank[index] || object.raw(slot) != blank[index]) {
            add(slot);
        }
    }
    for (const std::string& name : whole ? object.generic_names() : std::vector<std::string>()) {
        add({Slot::generic, name});
    }
    if (!whole) {
        object.for_each_override([&](Key key, const Data& /*value*/) { add(key); });
    }
    return {object.id, std::string(object.name()), std::string(object.prototype->template_name()),
            object.prototype->placed, std::move(changes)};
}

} // namespace

Value saved_form(const Store& store) {
    SavedStore saved{store.next_id()};
    store.for_each([&](const Object& object) { saved.list.push_back(saved_object(object, store.catalogue(), false)); });
    Value::Map all{{"next_id", saved.next_id}};
    all.emplace_back("list", to_value(saved.list));
    store.set_aside.save_into(all);
    return all;
}

FittedStore load_store(const Value& saved, const Catalogue& catalogue) {
    return fitted_to(catalogue, from_value<SavedStore>(saved), SetAside(saved));
}

FittedStore carried_over(const Store& old, const Catalogue& catalogue) {
    SavedStore saved{old.next_id()};
    old.for_each([&](const Object& object) {
        const std::string_view name = object.prototype->template_name();
        const bool orphaned =
            object.prototype->placed.empty() && !name.empty() && !catalogue.templates().contains(name);
        saved.list.push_back(saved_object(object, old.catalogue(), orphaned));
    });
    return fitted_to(catalogue, saved, old.set_aside);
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
