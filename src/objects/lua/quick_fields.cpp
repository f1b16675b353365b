#include "objects/lua/quick_fields.h"

#include "objects/lua/stack.h"

// Lua's own headers come last, and this file is compiled by itself, since they have macros with names such as `cast`.
#include <lgc.h>
#include <lstring.h>
#include <ltable.h>
#include <lua_hooks.h>

namespace tickyard::objects {
namespace {

template <class Content>
Content& content_of(Udata* userdata) {
    return *reinterpret_cast<Content*>(getudatamem(userdata));
}

/// Its content is for the caller to write.
template <class Content>
Udata* make_userdata(lua_State* lua, int user_values, void* metatable) {
    Udata* made = luaS_newudata(lua, sizeof(Content), user_values);
    made->metatable = static_cast<::Table*>(metatable);
    return made;
}

const Field any_data;

/// One access to a name of a userdata.
class Access {
public:
    Access(lua_State* lua, Udata* userdata, TString* key)
        : lua_(lua), vm_(vm_of(lua)), fields_(vm_.quick_fields()), userdata_(userdata), key_(key),
          name_(fields_.names[key->number]) {}

    bool get(StkId result) const {
        if (userdata_->metatable == fields_.vector_metatable) {
            if (name_.part >= 0) {
                setfltvalue(s2v(result), content_of<Triple>(userdata_).parts[static_cast<std::size_t>(name_.part)]);
            }
            return name_.part >= 0;
        }
        const Object* object = find_object();
        if (object == nullptr) {
            return false;
        }
        if (const Property* property = find_property()) {
            return give(raw(*object, *property), result);
        }
        const HandleBox& box = content_of<HandleBox>(userdata_);
        if (!name_.component || (box.component && !box.self) || !object->has(*name_.component)) {
            return false;
        }
        Udata* made = make_userdata<HandleBox>(lua_, 0, fields_.component_metatable);
        new (getudatamem(made)) HandleBox{box.handle, name_.component};
        return give(made, result);
    }

    bool set(const TValue* given) const {
        if (userdata_->metatable == fields_.vector_metatable) {
            return name_.part >= 0 && ttisnumber(given) && set_part(nvalue(given));
        }
        if (ttisnumber(given)) {
            return set_property(ttisinteger(given) ? Data(ivalue(given)) : Data(fltvalue(given)), nullptr);
        }
        if (ttisboolean(given)) {
            return set_property(ttistrue(given) != 0, nullptr);
        }
        if (ttistable(given)) {
            return set_from_list(hvalue(given));
        }
        return ttisfulluserdata(given) && uvalue(given)->metatable == fields_.vector_metatable &&
               set_property(content_of<Triple>(uvalue(given)).data(), nullptr);
    }

private:
    /// Null unless the userdata is the handle of a living object, or of one of its components.
    const Object* find_object() const {
        const bool is_handle =
            userdata_->metatable == fields_.component_metatable || userdata_->metatable == fields_.object_metatable;
        return is_handle ? vm_.context().store.find(content_of<HandleBox>(userdata_).handle.id) : nullptr;
    }

    /// For a generic property, the component itself.
    const Property* find_property() const {
        const std::optional<Slot> component = content_of<HandleBox>(userdata_).component;
        if (component == Slot::generic && key_->shrlen > 0) {
            return &vm_.scripts().catalogue[Slot::generic];
        }
        for (const Property* property : name_.properties) {
            if (property->component == component) {
                return property;
            }
        }
        return nullptr;
    }

    Key key_of(const Property& property) const {
        return {property.slot, property.slot == Slot::generic ? std::string_view(getstr(key_), key_->shrlen) : ""};
    }

    const Data& raw(const Object& object, const Property& property) const {
        return property.slot == Slot::generic ? object.raw(key_of(property)) : object.raw(property.slot);
    }

    bool give(Udata* made, StkId result) const {
        setuvalue(lua_, s2v(result), made);
        luaC_checkGC(lua_);
        return true;
    }

    bool give(const Data& value, StkId result) const {
        if (const auto* real = value.as<double>()) {
            setfltvalue(s2v(result), *real);
        } else if (const auto* whole = value.as<std::int64_t>()) {
            setivalue(s2v(result), *whole);
        } else if (const auto* vector = value.as<Vector>()) {
            Udata* made = make_userdata<Triple>(lua_, 2, fields_.vector_metatable);
            new (getudatamem(made)) Triple{{vector->x, vector->y, vector->z}, false};
            setuvalue(lua_, &made->uv[0].uv, userdata_);
            setsvalue(lua_, &made->uv[1].uv, key_);
            return give(made, result);
        } else if (value.is_nil() || value.as<bool>() != nullptr) {
            settt_(s2v(result), value.is_nil() ? LUA_VNIL : (value.is_true() ? LUA_VTRUE : LUA_VFALSE));
        } else {
            return false;
        }
        return true;
    }

    /// With `expected`, only if that is what the property is now.
    bool set_property(const Data& value, const Vector* expected) const {
        const Object* object = find_object();
        const Property* property = object != nullptr ? find_property() : nullptr;
        // A table may be on loan to the script, and one shape of a collider clears the others.
        if (property == nullptr || property->read_only || vm_.context().phase != Phase::playing ||
            is_shape(property->slot) || !fits_as_it_is(property->slot == Slot::generic ? any_data : *property, value)) {
            return false;
        }
        if (const Data& now = raw(*object, *property);
            now.is_shared() ||
            (expected != nullptr && (now.as<Vector>() == nullptr || now.get<Vector>() != *expected))) {
            return false;
        }
        try {
            vm_.context().store.set(object->id, key_of(*property), value);
        } catch (const std::exception&) {
            return false;
        }
        return true;
    }

    /// For `position = { x, y }`. It counts as many instructions as reading the table would.
    bool set_from_list(const ::Table* list) const {
        const unsigned count = luaH_realasize(list);
        const auto is_number = [](const TValue& part) { return ttisnumber(&part); };
        const std::int64_t cost = cost_of_keys(count);
        if (list->metatable != nullptr || !isdummy(list) || count < 2 || count > 3 || G(lua_)->fuel < cost ||
            !std::all_of(list->array, list->array + count, is_number) || find_object() == nullptr) {
            return false;
        }
        const Property* property = find_property();
        const Vector vector{nvalue(&list->array[0]), nvalue(&list->array[1]), count == 3 ? nvalue(&list->array[2]) : 0};
        if (property == nullptr || (property->type == Type::colour && count < 3) || !set_property(vector, nullptr)) {
            return false;
        }
        script::spend(lua_, cost);
        return true;
    }

    bool set_part(double number) const {
        if (userdata_->watch != 0) {
            return false;
        }
        std::array<double, 3>& parts = content_of<Triple>(userdata_).parts;
        if (const TValue* owner = &userdata_->uv[0].uv; !ttisnil(owner)) {
            const TValue* key = &userdata_->uv[1].uv;
            const Vector before{parts[0], parts[1], parts[2]};
            const Vector after{name_.part == 0 ? number : before.x, name_.part == 1 ? number : before.y,
                               name_.part == 2 ? number : before.z};
            if (!ttisfulluserdata(owner) || !ttisshrstring(key) ||
                !Access(lua_, uvalue(owner), tsvalue(key)).set_property(after, &before)) {
                return false;
            }
        }
        parts[static_cast<std::size_t>(name_.part)] = number;
        return true;
    }

    lua_State* lua_;
    const LuaVm& vm_;
    const QuickFields& fields_;
    Udata* userdata_;
    TString* key_;
    const QuickFields::Name& name_;
};

void* address_of(lua_State* lua, RegistrySlot metatable) {
    push_kept(lua, metatable);
    return hvalue(s2v(--lua->top.p));
}

} // namespace

void open_quick_fields(lua_State* lua, QuickFields& fields) {
    fields = {{{}},
              address_of(lua, RegistrySlot::vector_metatable),
              address_of(lua, RegistrySlot::object_metatable),
              address_of(lua, RegistrySlot::component_metatable)};
    // This table keeps the strings, and so their numbers, from being collected.
    lua_newtable(lua);
    const auto name_for = [&](std::string_view text) -> QuickFields::Name& {
        push_text(lua, text);
        TString* key = tsvalue(s2v(lua->top.p - 1));
        if (key->number == 0) {
            key->number = static_cast<unsigned short>(fields.names.size());
            fields.names.emplace_back();
        }
        lua_rawseti(lua, -2, key->number);
        return fields.names[key->number];
    };
    for (int part = 0; part < 6; ++part) {
        name_for(std::string_view("xyzrgb").substr(static_cast<std::size_t>(part), 1)).part = part % 3;
    }
    const Catalogue& catalogue = vm_of(lua).scripts().catalogue;
    for (const Slot component : catalogue.components()) {
        name_for(catalogue[component].name).component = component;
        for (const Property& property : catalogue.properties_of(component)) {
            name_for(property.name).properties.push_back(&property);
        }
        if (const Property* colour = catalogue.find_property(component, "color")) {
            name_for("color").properties.push_back(colour);
        }
    }
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &fields);

    G(lua)->getfield = [](lua_State* state, Udata* userdata, TString* key, StkId result) {
        return Access(state, userdata, key).get(result);
    };
    G(lua)->setfield = [](lua_State* state, Udata* userdata, TString* key, const TValue* value) {
        return Access(state, userdata, key).set(value);
    };
}

} // namespace tickyard::objects
