// `Object(id)`, its components and their properties, as a script reads and writes them.
#include "objects/lua/stack.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

const HandleBox& box_of(lua_State* lua) {
    return *static_cast<const HandleBox*>(lua_touserdata(lua, 1));
}

const Object& object_of(lua_State* lua) {
    const Store& store = context_of(lua).store;
    const Object* object = store.find(box_of(lua).handle.id);
    return object != nullptr ? *object : store.at(box_of(lua).handle.id);
}

std::string_view name_in(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) {
        throw Error(fmt::format("components and properties have names, and '{}' is a {}", push_shown(lua, 2),
                                luaL_typename(lua, 2)));
    }
    return text_at(lua, 2);
}

// A property that holds a table is lent to the script as a real one, so that all of Lua works on it. What it has become
// is written back when the engine next needs it. The loans are filed under their object, slot and name.

std::string loan_key(Id id, Key key) {
    return fmt::format("{} {} {}", id, static_cast<int>(key.slot), key.name);
}

void push_borrowed(lua_State* lua, Id id, Key key, const Data& value) {
    push_kept(lua, RegistrySlot::borrowed);
    push_text(lua, loan_key(id, key));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_createtable(lua, 4, 0);
        fill(lua, {{value, id, static_cast<int>(key.slot), key.name}});
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_rawgeti(lua, -1, 1);
    if (value.get<Table>().rest.empty() && vector_from(value)) {
        push_kept(lua, RegistrySlot::list_metatable);
        lua_setmetatable(lua, -2);
    }
}

void forget_loan(lua_State* lua, Id id, Key key) {
    push_kept(lua, RegistrySlot::borrowed);
    push_text(lua, loan_key(id, key));
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void write(lua_State* lua, std::span<const Setting> settings) {
    ScriptContext& context = context_of(lua);
    check_phase(context, When::playing, "assigning to an object");
    const Id id = object_of(lua).id;
    for (const Setting& setting : settings) {
        if (context.store.find(id)->raw(setting.key()).as<Table>() != nullptr) {
            forget_loan(lua, id, setting.key());
        }
    }
    context.apply(id, settings);
}

int get_component(lua_State* lua) {
    const Catalogue& catalogue = context_of(lua).scripts.catalogue;
    const Property* component = catalogue.find_component(name_in(lua));
    if (component == nullptr && get_member(lua, box_of(lua).handle)) {
        return 1;
    }
    const Slot slot = component != nullptr ? component->slot : catalogue.component(name_in(lua));
    const Object& object = object_of(lua);
    if (!object.has(slot)) {
        const std::string& name = catalogue[slot].name;
        vm_of(lua).offer_hint(std::string("(field '").append(name), "{0} has no {1}: give it one with {1} = {{}}",
                              object.description(), name);
        return 0;
    }
    push_new_handle(lua, {{&object_class(), object.id}, slot});
    return 1;
}

int set_component(lua_State* lua) {
    const Catalogue& catalogue = context_of(lua).scripts.catalogue;
    if (set_member(lua, box_of(lua).handle)) {
        return 0;
    }
    const Slot component = catalogue.component(name_in(lua));
    const Data properties = read(lua, 3, name_in(lua));
    std::vector<Setting> settings;
    // One that is taken away and given again starts from its template.
    if (const Object& object = object_of(lua); !properties.is_true()) {
        for (const Property& property : catalogue.properties_of(component)) {
            settings.push_back({property.slot, "", object.prototype->values[static_cast<std::size_t>(property.slot)]});
        }
        for (const std::string& name :
             component == Slot::generic ? object.generic_names() : std::vector<std::string>()) {
            settings.push_back({component, name});
        }
    }
    catalogue.add_component_settings(component, properties, settings);
    write(lua, settings);
    return 0;
}

/// Whether the name is for the object behind a `self`.
bool passes_to_object(lua_State* lua) {
    const HandleBox& box = box_of(lua);
    const Catalogue& catalogue = context_of(lua).scripts.catalogue;
    const auto& members = object_class().members;
    return box.self && catalogue.find_property(*box.component, name_in(lua)) == nullptr &&
           (catalogue.find_component(name_in(lua)) != nullptr ||
            std::ranges::find(members, name_in(lua), &Member::name) != members.end());
}

int get_property(lua_State* lua) {
    if (passes_to_object(lua)) {
        return get_component(lua);
    }
    const Store& store = context_of(lua).store;
    const Key key = store.catalogue().key(*box_of(lua).component, name_in(lua));
    const Object& object = object_of(lua);
    const Data value = store.get(object, key);
    if (object.raw(key).as<Table>() != nullptr && !store.catalogue()[key.slot].read_only) {
        push_borrowed(lua, object.id, key, value);
    } else {
        push(lua, value);
        tie_to_owner(lua, 1, 2);
    }
    return 1;
}

int set_property(lua_State* lua) {
    if (passes_to_object(lua)) {
        return set_component(lua);
    }
    const Catalogue& catalogue = context_of(lua).scripts.catalogue;
    std::vector<Setting> settings;
    catalogue.add_settings(catalogue.key(*box_of(lua).component, name_in(lua)), read(lua, 3, name_in(lua)), settings);
    write(lua, settings);
    return 0;
}

Data properties_of(lua_State* lua) {
    return_borrowed(lua, false);
    const Store& store = context_of(lua).store;
    const Slot component = *box_of(lua).component;
    const Object& object = object_of(lua);
    std::vector<Entry> entries;
    for (const Property& property : store.catalogue().properties_of(component)) {
        entries.emplace_back(property.name, store.get(object, property.slot));
    }
    for (const std::string& name : component == Slot::generic ? object.generic_names() : std::vector<std::string>()) {
        entries.emplace_back(name, store.get(object, {component, name}));
    }
    return record(std::move(entries));
}

int pairs_of_object(lua_State* lua) {
    const Data properties = properties_of(lua);
    lua_getglobal(lua, "next");
    push(lua, properties);
    return 2;
}

int handle_text(lua_State* lua) {
    const Object* object = context_of(lua).store.find(box_of(lua).handle.id);
    push_text(lua, object == nullptr ? "a destroyed object"
                                     : (box_of(lua).component ? source_of(properties_of(lua)) : object->description()));
    return 1;
}

int is_same_handle(lua_State* lua) {
    const std::optional<Handle> first = handle_at(lua, 1);
    lua_pushboolean(lua, first && first == handle_at(lua, 2) ? 1 : 0);
    return 1;
}

} // namespace

bool is_gone(lua_State* lua, int index) {
    const HandleBox* box = box_at_index(lua, index);
    return box->handle.type == &object_class() && context_of(lua).store.find(box->handle.id) == nullptr;
}

void return_borrowed(lua_State* lua, bool for_good) {
    ScriptContext& context = context_of(lua);
    push_kept(lua, RegistrySlot::borrowed);
    const int loans = lua_gettop(lua);
    const std::vector<Data> keys = sorted_keys(lua, loans);
    for (const Data& loan : keys) {
        push(lua, loan);
        lua_rawget(lua, loans);
        for (int place = 1; place <= 4; ++place) {
            lua_rawgeti(lua, loans + 1, place);
        }
        const Key key(static_cast<Slot>(lua_tointeger(lua, -2)), text_at(lua, -1));
        if (const Object* object = context.store.find(Id{lua_tointeger(lua, -3)})) {
            const std::string path = context.scripts.catalogue.path_of(key);
            if (const Data value = read_plain(lua, -4, path, object->raw(key)); value != object->raw(key)) {
                check_phase(context, When::playing, "changing " + path);
                std::vector<Setting> settings;
                context.scripts.catalogue.add_settings(key, value, settings);
                context.apply(object->id, settings);
            }
        }
        lua_settop(lua, loans);
    }
    lua_pop(lua, 1);
    if (for_good && !keys.empty()) {
        lua_newtable(lua);
        keep(lua, RegistrySlot::borrowed);
    }
}

void open_objects(lua_State* lua) {
    const luaL_Reg shown{"__tostring", guarded<handle_text>};
    push_metatable(
        lua, "Object",
        {{"__index", guarded<get_component>}, {"__newindex", guarded<set_component>}, {"__eq", is_same_handle}, shown});
    keep(lua, RegistrySlot::object_metatable);
    push_metatable(lua, "Component",
                   {{"__index", guarded<get_property>},
                    {"__newindex", guarded<set_property>},
                    {"__pairs", guarded<pairs_of_object>},
                    {"__eq", is_same_handle},
                    shown});
    keep(lua, RegistrySlot::component_metatable);
}

} // namespace tickyard::objects
