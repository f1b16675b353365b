// Vectors and orientations, as values in Lua.
#include "objects/lua/stack.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard::objects {
namespace {

// Each kind of userdata has a size of its own, and scripts can make none.
static_assert(sizeof(Triple) != sizeof(HandleBox));

Triple* triple_in(lua_State* lua, int index) {
    const bool fits = lua_type(lua, index) == LUA_TUSERDATA && lua_rawlen(lua, index) == sizeof(Triple);
    return fits ? static_cast<Triple*>(lua_touserdata(lua, index)) : nullptr;
}

void push_triple(lua_State* lua, const Triple& triple) {
    new (lua_newuserdatauv(lua, sizeof(Triple), 2)) Triple(triple);
    push_kept(lua, triple.angles ? RegistrySlot::orientation_metatable : RegistrySlot::vector_metatable);
    lua_setmetatable(lua, -2);
}

/// From 0; or -1.
int part_named(lua_State* lua, int key, bool angles) {
    const std::string_view name = text_at(lua, key);
    if (angles) {
        return name == "yaw" ? 0 : (name == "pitch" ? 1 : (name == "roll" ? 2 : -1));
    }
    if (name.size() == 1) {
        const std::size_t found = std::string_view("xyzrgb").find(name.front());
        return found != std::string_view::npos ? static_cast<int>(found % 3) : -1;
    }
    const lua_Integer place = lua_isinteger(lua, key) != 0 ? lua_tointeger(lua, key) : 0;
    return place >= 1 && place <= 3 ? static_cast<int>(place) - 1 : -1;
}

Vector operand(lua_State* lua, int index) {
    if (const Triple* triple = triple_in(lua, index); triple != nullptr && !triple->angles) {
        return {triple->parts[0], triple->parts[1], triple->parts[2]};
    }
    const Data value = read(lua, index, "the operand");
    if (const std::optional<Vector> vector = vector_from(value)) {
        return *vector;
    }
    throw Error(fmt::format("attempt to perform arithmetic on a vector and {}", kind_of(value)),
                "vectors add to vectors, and multiply by numbers or vectors");
}

Vector factor(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? Vector{1, 1, 1} * lua_tonumber(lua, index) : operand(lua, index);
}

template <class Operation, Vector (*Read)(lua_State*, int)>
int arithmetic(lua_State* lua) {
    const Vector a = Read(lua, 1);
    const Vector b = Read(lua, 2);
    const Operation apply;
    // In a flat game every z is 0, and 0 / 0 would spoil the result.
    push_vector(lua, {apply(a.x, b.x), apply(a.y, b.y), a.z == 0 && b.z == 0 ? 0 : apply(a.z, b.z)});
    return 1;
}

int negate(lua_State* lua) {
    push_vector(lua, Vector{} - operand(lua, 1));
    return 1;
}

int vectors_equal(lua_State* lua) {
    lua_pushboolean(lua, triple_at(lua, 1) == triple_at(lua, 2) ? 1 : 0);
    return 1;
}

int vector_text(lua_State* lua) {
    push_text(lua, source_of(triple_in(lua, 1)->data()));
    return 1;
}

int join(lua_State* lua) {
    push_shown(lua, 1);
    push_shown(lua, 2);
    lua_concat(lua, 2);
    return 1;
}

int turn(lua_State* lua) {
    const Data left = read(lua, 1, "the operand");
    const Data right = read(lua, 2, "the operand");
    if (left.as<Angles>() == nullptr || right.is_number()) {
        throw Error("an orientation multiplies a vector or an orientation that comes after it");
    }
    const Rotation rotation = rotation_of(left.get<Angles>());
    push(lua, right.as<Angles>() != nullptr ? Data(angles_of(rotation * rotation_of(right.get<Angles>())))
                                            : Data(rotation * operand(lua, 2).narrow()));
    return 1;
}

bool push_vector_method(lua_State* lua, RegistrySlot metatable) {
    push_kept(lua, metatable);
    lua_getfield(lua, -1, "methods");
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

std::optional<Data> derived_from(Angles angles, std::string_view name) {
    const Rotation rotation = rotation_of(angles);
    const std::array<std::pair<std::string_view, Data>, 7> all{{{"forward", rotation * Vec3{0, 1, 0}},
                                                                {"right", rotation * Vec3{1, 0, 0}},
                                                                {"up", rotation * up},
                                                                {"x", rotation.v.x + 0.0},
                                                                {"y", rotation.v.y + 0.0},
                                                                {"z", rotation.v.z + 0.0},
                                                                {"w", rotation.w + 0.0}}};
    const auto found = std::ranges::find_if(all, [&](const auto& each) { return each.first == name; });
    return found != all.end() ? std::optional(found->second) : std::nullopt;
}

Error no_such_part(lua_State* lua, bool angles) {
    return Error(fmt::format("{} has no '{}'", angles ? "an orientation" : "a vector", push_shown(lua, 2)),
                 angles ? "it has yaw, pitch and roll, and gives forward, right and up"
                        : "it has x, y and z, and methods such as :length(), :normalised() and :distance(to)");
}

int get_part(lua_State* lua) {
    const Triple& triple = *triple_in(lua, 1);
    if (const int part = part_named(lua, 2, triple.angles); part >= 0) {
        lua_pushnumber(lua, triple.parts[static_cast<std::size_t>(part)]);
    } else if (const auto derived =
                   triple.angles ? derived_from(triple.data().get<Angles>(), text_at(lua, 2)) : std::nullopt) {
        push(lua, *derived);
    } else if (lua_isinteger(lua, 2) != 0) {
        lua_pushnil(lua);
    } else if (!push_vector_method(lua, triple.angles ? RegistrySlot::orientation_metatable
                                                      : RegistrySlot::vector_metatable)) {
        throw no_such_part(lua, triple.angles);
    }
    return 1;
}

int set_part(lua_State* lua) {
    Triple& triple = *triple_in(lua, 1);
    const int part = part_named(lua, 2, triple.angles);
    if (part < 0) {
        throw no_such_part(lua, triple.angles);
    }
    if (lua_type(lua, 3) != LUA_TNUMBER) {
        throw Error(fmt::format("'{}' must be a number, not {}", text_at(lua, 2), luaL_typename(lua, 3)));
    }
    const auto place = static_cast<std::size_t>(part);
    script::note_write(lua, 1);
    const double before = std::exchange(triple.parts[place], lua_tonumber(lua, 3));
    if (lua_getiuservalue(lua, 1, 1) == LUA_TNIL) {
        return 0;
    }
    const int owner = lua_gettop(lua);
    lua_getiuservalue(lua, 1, 2);
    if (is_gone(lua, owner)) {
        return 0;
    }
    lua_pushvalue(lua, -1);
    lua_gettable(lua, owner);
    // Only this part is written, since `o.velocity.x, o.velocity.y = a, b` reads the property twice and then writes.
    // If this very part has changed, writing it would undo the other change, and not writing it would lose this one.
    const Triple* present = triple_in(lua, -1);
    if (present == nullptr || present->angles != triple.angles || present->parts[place] != before) {
        throw Error(fmt::format("'{}' has changed since this was read from it", text_at(lua, -2)),
                    "read it again to change the property, or take a :copy() to have one of your own");
    }
    Triple merged = *present;
    merged.parts[place] = triple.parts[place];
    lua_pop(lua, 1);
    push_triple(lua, merged);
    lua_settable(lua, owner);
    return 0;
}

int get_list_part(lua_State* lua) {
    const int part = lua_type(lua, 2) == LUA_TSTRING ? part_named(lua, 2, false) : -1;
    if (part < 0) {
        push_vector_method(lua, RegistrySlot::vector_metatable);
    } else if (lua_rawgeti(lua, 1, part + 1) == LUA_TNIL) {
        lua_pushnumber(lua, 0);
    }
    return 1;
}

int set_list_part(lua_State* lua) {
    if (const int part = part_named(lua, 2, false); part >= 0) {
        lua_rawseti(lua, 1, part + 1);
    } else {
        lua_rawset(lua, 1);
    }
    return 0;
}

void keep_metatable(lua_State* lua, RegistrySlot kept, bool adds) {
    static constexpr std::array<luaL_Reg, 6> operators{{{"__add", guarded<arithmetic<std::plus<>, operand>>},
                                                        {"__sub", guarded<arithmetic<std::minus<>, operand>>},
                                                        {"__mul", guarded<arithmetic<std::multiplies<>, factor>>},
                                                        {"__div", guarded<arithmetic<std::divides<>, factor>>},
                                                        {"__unm", guarded<negate>},
                                                        {nullptr, nullptr}}};
    if (adds) {
        luaL_setfuncs(lua, operators.data(), 0);
    }
    keep(lua, kept);
}

} // namespace

void push_vector(lua_State* lua, Vector vector) {
    push_triple(lua, {{vector.x, vector.y, vector.z}, false});
}

void push_angles(lua_State* lua, Angles angles) {
    push_triple(lua, {{angles.yaw, angles.pitch, angles.roll}, true});
}

std::optional<Data> triple_at(lua_State* lua, int index) {
    const Triple* triple = triple_in(lua, index);
    return triple != nullptr ? std::optional(triple->data()) : std::nullopt;
}

void tie_to_owner(lua_State* lua, int owner, int key) {
    if (triple_in(lua, -1) != nullptr) {
        lua_pushvalue(lua, owner);
        lua_setiuservalue(lua, -2, 1);
        lua_pushvalue(lua, key);
        lua_setiuservalue(lua, -2, 2);
    }
}

void untie_from_owner(lua_State* lua) {
    lua_pushnil(lua);
    lua_setiuservalue(lua, -2, 1);
}

void open_vectors(lua_State* lua) {
    const luaL_Reg get{"__index", guarded<get_part>};
    const luaL_Reg set{"__newindex", guarded<set_part>};
    const auto three = [](lua_State* state) { return lua_pushinteger(state, 3), 1; };
    push_metatable(
        lua, "Vector",
        {get, set, {"__eq", vectors_equal}, {"__tostring", vector_text}, {"__concat", join}, {"__len", three}});
    keep_metatable(lua, RegistrySlot::vector_metatable, true);
    push_metatable(
        lua, "Orientation",
        {get, set, {"__eq", vectors_equal}, {"__tostring", vector_text}, {"__concat", join}, {"__mul", guarded<turn>}});
    keep_metatable(lua, RegistrySlot::orientation_metatable, false);
    push_metatable(lua, "table", {{"__index", get_list_part}, {"__newindex", set_list_part}});
    keep_metatable(lua, RegistrySlot::list_metatable, true);
}

} // namespace tickyard::objects
