// Vectors, orientations, handles and bindings as the bytes of a record: a letter for the kind, and then its parts.
// Saves hold these, so they name classes and components and never number them.
#include "objects/lua/userdata.h"

#include "core/binary.h"
#include "objects/lua/stack.h"

namespace tickyard::objects {
namespace {

void add_triple(std::string& bytes, char kind, double a, double b, double c) {
    bytes += kind;
    for (const double part : {a, b, c}) {
        append_number(bytes, script::Item::of_real(part).bits);
    }
}

const Class& class_named(const Api& api, std::string_view name) {
    for (const Chapter& chapter : api.chapters) {
        for (const Class* type : chapter.classes) {
            if (type->name == name && (type == &object_class() || type->has_handles())) {
                return *type;
            }
        }
    }
    throw Error(fmt::format("its Lua holds a {}, which this game does not have", name));
}

} // namespace

SavedUserdata read_userdata(std::string_view bytes) {
    ByteReader reader(bytes);
    const char kind = reader.number<char>();
    if (kind == 'v' || kind == 'a') {
        const Vector parts{reader.number<double>(), reader.number<double>(), reader.number<double>()};
        return {kind, kind == 'v' ? Data(parts) : Data(Angles{parts.x, parts.y, parts.z})};
    }
    const Id id = reader.number<Id>();
    ByteReader::require(is_in_safe_range(id));
    if (kind == 'b') {
        return {kind, Binding{id, std::string(reader.text()), std::string(reader.text()), std::string(reader.text())}};
    }
    ByteReader::require(kind == 'h' || kind == 'c' || kind == 's');
    return {kind, id, reader.rest()};
}

void save_userdata(lua_State* lua, std::string& bytes) {
    if (const std::optional<Data> triple = triple_at(lua, -1)) {
        untie_from_owner(lua);
        if (const auto* vector = triple->as<Vector>()) {
            add_triple(bytes, 'v', vector->x, vector->y, vector->z);
        } else {
            const Angles angles = triple->get<Angles>();
            add_triple(bytes, 'a', angles.yaw, angles.pitch, angles.roll);
        }
    } else if (const HandleBox* box = box_at_index(lua, -1)) {
        bytes += box->component ? (box->self ? 's' : 'c') : 'h';
        append_number(bytes, box->handle.id);
        bytes += box->component ? vm_of(lua).scripts().catalogue[*box->component].name : box->handle.type->name;
    } else {
        const Data data = read(lua, -1, "a binding");
        const auto& binding = data.get<Binding>();
        bytes += 'b';
        append_number(bytes, binding.id);
        for (const std::string* name : {&binding.name, &binding.component, &binding.property}) {
            append_text(bytes, *name);
        }
    }
}

void push_userdata(lua_State* lua, std::string_view bytes) {
    const SavedUserdata saved = read_userdata(bytes);
    const LoadedScripts& scripts = vm_of(lua).scripts();
    if (saved.kind == 'h') {
        push_new_handle(lua, {{&class_named(scripts.api, saved.name), saved.value.get<Id>()}});
    } else if (saved.kind == 'c' || saved.kind == 's') {
        // Of a component that an edit has taken away, it is the handle of an object that is not there.
        const Property* component = scripts.catalogue.find_component(saved.name);
        push_new_handle(lua, {{&object_class(), component != nullptr ? saved.value.get<Id>() : 0},
                              component != nullptr ? component->slot : Slot::generic,
                              saved.kind == 's'});
    } else {
        push(lua, saved.value);
    }
}

} // namespace tickyard::objects
