// Binds the API's table: its functions, and handles with the members of its classes.
#include "objects/lua/stack.h"

#include "core/suggest.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// About what one call costs, in instructions.
constexpr int call_cost = 30;

std::string_view owner_of(const Function& function) {
    const std::size_t colon = function.name.find(':');
    return std::string_view(function.name).substr(0, colon != std::string::npos ? colon : 0);
}

/// The vector, orientation or handle that a method was called on.
Data read_self(lua_State* lua, const Function& function) {
    const std::string_view owner = owner_of(function);
    Data self = read(lua, 1, "self");
    if (const std::optional<Vector> vector = owner == "Vector" ? vector_from(self) : std::nullopt) {
        return *vector;
    }
    if (owner == "Orientation" ? self.as<Angles>() == nullptr
                               : self.as<Handle>() == nullptr || self.get<Handle>().type->name != owner) {
        throw Error(fmt::format("{} is a method", function.name), "call it with a colon, not a dot");
    }
    return self;
}

const Function& called_function(lua_State* lua) {
    return *static_cast<const Function*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

int call_function(lua_State* lua) {
    const Function& function = called_function(lua);
    check_phase(context_of(lua), function.when, function.name);
    charge(lua, call_cost);
    return function.raw != nullptr ? function.raw(lua) : call_as_described(lua);
}

const Member* member_of(lua_State* lua, Handle handle) {
    const auto found = std::ranges::find(handle.type->members, text_at(lua, 2), &Member::name);
    return found != handle.type->members.end() ? &*found : nullptr;
}

std::vector<std::string_view> declared_members(lua_State* lua, Handle handle) {
    return handle.type->declared != nullptr ? handle.type->declared(vm_of(lua).scripts())
                                            : std::vector<std::string_view>();
}

Error no_such_member(lua_State* lua, Handle handle) {
    std::vector<std::string_view> names = declared_members(lua, handle);
    for (const Member& member : handle.type->members) {
        names.emplace_back(member.name);
    }
    for (const Chapter& chapter : vm_of(lua).scripts().api.chapters) {
        for (const Function& function : chapter.functions) {
            if (owner_of(function) == handle.type->name) {
                names.push_back(std::string_view(function.name).substr(handle.type->name.size() + 1));
            }
        }
    }
    const std::string_view name = push_shown(lua, 2);
    return Error(fmt::format("{} has no '{}'", handle.type->name, name), suggestion(name, names));
}

int index(lua_State* lua) {
    const Handle handle = *handle_at(lua, 1);
    if (get_member(lua, handle)) {
        return 1;
    }
    const std::vector<std::string_view> declared = declared_members(lua, handle);
    if (const auto found = std::ranges::find(declared, text_at(lua, 2)); found != declared.end()) {
        push(lua, handle.type->get_declared(handle.id, static_cast<std::size_t>(found - declared.begin())));
        return 1;
    }
    luaL_getmetafield(lua, 1, "methods");
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        throw no_such_member(lua, handle);
    }
    return 1;
}

int assign_member(lua_State* lua) {
    const Handle handle = *handle_at(lua, 1);
    if (!set_member(lua, handle)) {
        throw no_such_member(lua, handle);
    }
    return 0;
}

/// Goes through a table of all its members.
int pairs(lua_State* lua) {
    const Handle handle = *handle_at(lua, 1);
    std::vector<Entry> entries;
    entries.reserve(handle.type->members.size());
    for (const Member& member : handle.type->members) {
        entries.emplace_back(member.name, member.get(context_of(lua), handle.id, member));
    }
    const std::vector<std::string_view> declared = declared_members(lua, handle);
    for (std::size_t place = 0; place < declared.size(); ++place) {
        if (std::ranges::count(handle.type->members, declared[place], &Member::name) == 0) {
            entries.emplace_back(declared[place], handle.type->get_declared(handle.id, place));
        }
    }
    lua_getglobal(lua, "next");
    push(lua, record(std::move(entries)));
    return 2;
}

int equal(lua_State* lua) {
    lua_pushboolean(lua, handle_at(lua, 1) == handle_at(lua, 2) ? 1 : 0);
    return 1;
}

/// The table that a function's last name goes into.
void push_home(lua_State* lua, const Function& function, const Chapter& chapter) {
    const std::string_view owner = owner_of(function);
    if (!owner.empty()) {
        const auto type = std::ranges::find(chapter.classes, owner, &Class::name);
        if (owner == "Vector" || owner == "Orientation") {
            push_kept(lua, owner == "Vector" ? RegistrySlot::vector_metatable : RegistrySlot::orientation_metatable);
        } else {
            lua_rawgetp(lua, LUA_REGISTRYINDEX, *type);
        }
        lua_getfield(lua, -1, "methods");
        return;
    }
    const std::size_t dot = function.name.find('.');
    const bool result = function.name.starts_with("results.");
    if (result) {
        push_kept(lua, RegistrySlot::results);
    } else {
        lua_pushglobaltable(lua);
    }
    if (dot != std::string::npos && !result) {
        luaL_getsubtable(lua, -1, function.name.substr(0, dot).c_str());
    }
}

const char* last_name(const Function& function) {
    return &function.name[function.name.find_first_of(".:") + 1];
}

/// Pushes the one handle that there is for this, which is kept in a part of the root by name and id.
void push_lasting(lua_State* lua, const char* part, const std::string& name, const HandleBox& box) {
    const int result = lua_gettop(lua) + 1;
    push_root_part(lua, part);
    if (lua_getfield(lua, -1, name.c_str()) != LUA_TTABLE || lua_rawgeti(lua, -1, box.handle.id) == LUA_TNIL) {
        lua_settop(lua, result);
        if (context_of(lua).phase == Phase::drawing) {
            push_kept(lua, RegistrySlot::drawn_handles);
        }
        luaL_getsubtable(lua, -1, name.c_str());
        if (lua_rawgeti(lua, -1, box.handle.id) == LUA_TNIL) {
            push_new_handle(lua, box);
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -4, box.handle.id);
        }
    }
    lua_copy(lua, -1, result);
    lua_settop(lua, result);
}

} // namespace

int call_as_described(lua_State* lua) {
    const Function& function = called_function(lua);
    if (lua_istable(lua, 1) && function.name.starts_with("results.")) {
        throw Error(fmt::format("{} is not a method", function.name), "call it with a dot, not a colon");
    }
    std::array<Data, 6> arguments;
    std::size_t count = 0;
    if (!owner_of(function).empty()) {
        arguments[count++] = read_self(lua, function);
    }
    for (const Field& parameter : function.parameters) {
        const Data given = read(lua, static_cast<int>(count) + 1, parameter.name);
        std::optional<Data> fitted = try_conform(parameter, given);
        arguments.at(count++) = fitted ? std::move(*fitted) : conform(parameter, given, function.name + ": ");
    }
    if (!function.options.empty()) {
        const Data given = read(lua, static_cast<int>(count) + 1, function.name);
        arguments.at(count++) =
            conform_options(function.options, vm_of(lua).usual_options_of(function), given, function.name);
    }
    const Data result = function.call(context_of(lua), std::span(arguments).first(count));
    charge(lua, std::ssize(result.get<Table>().list));
    push(lua, result);
    return function.returns.empty() ? 0 : 1;
}

void check_phase(const ScriptContext& context, When when, std::string_view what) {
    if ((static_cast<int>(when) & static_cast<int>(context.phase)) != 0) {
        return;
    }
    if (when == When::loading) {
        throw Error(fmt::format("{} can only be used while the files load", what),
                    "move it out of its function, to the top level of the file");
    }
    if (when == When::drawing) {
        throw Error(fmt::format("{} can only be used in draw", what));
    }
    if (context.phase == Phase::loading) {
        throw Error(fmt::format("{} cannot be used while the files load", what),
                    "move it into function init() ... end");
    }
    throw Error(fmt::format("{} cannot be used in draw, which may only read", what), "change the game in step");
}

void push_metatable(lua_State* lua, const char* name, std::initializer_list<luaL_Reg> functions) {
    lua_newtable(lua);
    for (const luaL_Reg& function : functions) {
        lua_pushcfunction(lua, function.func);
        lua_setfield(lua, -2, function.name);
    }
    for (const char* field : {"__name", "__metatable"}) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -2, field);
    }
    lua_newtable(lua);
    lua_setfield(lua, -2, "methods");
}

void push_method(lua_State* lua, const Function& function, const Chapter& chapter) {
    push_home(lua, function, chapter);
    lua_getfield(lua, -1, last_name(function));
}

void push_new_handle(lua_State* lua, const HandleBox& box) {
    new (lua_newuserdatauv(lua, sizeof(HandleBox), 0)) HandleBox(box);
    if (box.handle.type == &object_class()) {
        push_kept(lua, box.component ? RegistrySlot::component_metatable : RegistrySlot::object_metatable);
    } else {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, box.handle.type);
    }
    lua_setmetatable(lua, -2);
}

void push_handle(lua_State* lua, Handle handle) {
    if (handle.type->lasting) {
        push_lasting(lua, "handles", handle.type->name, {handle});
    } else {
        push_new_handle(lua, {handle});
    }
}

void push_self(lua_State* lua, Id id, Slot component) {
    push_lasting(lua, "selves", vm_of(lua).scripts().catalogue[component].name,
                 {{&object_class(), id}, component, true});
}

void push_selves(lua_State* lua, Slot component) {
    push_root_part(lua, "selves");
    lua_getfield(lua, -1, vm_of(lua).scripts().catalogue[component].name.c_str());
    lua_remove(lua, -2);
}

void forget_handles_of_the_gone(lua_State* lua) {
    const ScriptContext& context = context_of(lua);
    for (const char* part : {"handles", "selves"}) {
        push_root_part(lua, part);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
            luaL_checktype(lua, -1, LUA_TTABLE);
            for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
                const Id id = lua_tointeger(lua, -2);
                if (id > 0 ? context.store.find(id) == nullptr : !is_in_safe_range(id) || !context.pose_of(id)) {
                    lua_pushnil(lua);
                    lua_rawseti(lua, -4, id);
                }
            }
        }
        lua_pop(lua, 1);
    }
}

std::optional<Handle> handle_at(lua_State* lua, int index) {
    const HandleBox* box = box_at_index(lua, index);
    return box != nullptr && (!box->component || box->self) ? std::optional(box->handle) : std::nullopt;
}

bool get_member(lua_State* lua, Handle handle) {
    const Member* member = member_of(lua, handle);
    if (member == nullptr) {
        return false;
    }
    check_phase(context_of(lua), When::running, member->name);
    push(lua, member->get(context_of(lua), handle.id, *member));
    if (member->set != nullptr) {
        tie_to_owner(lua, 1, 2);
    }
    return true;
}

bool set_member(lua_State* lua, Handle handle) {
    const Member* member = member_of(lua, handle);
    if (member == nullptr) {
        return false;
    }
    const std::string owner = std::string(handle.type->name) + '.';
    if (member->set == nullptr) {
        throw Error(fmt::format("{}{} can only be read", owner, member->name));
    }
    check_phase(context_of(lua), When::playing, std::string("assigning ").append(member->name));
    member->set(context_of(lua), handle.id, *member, conform(*member, read(lua, 3, member->name), owner));
    return true;
}

void open_api(lua_State* lua) {
    push_metatable(lua, "Binding", {});
    keep(lua, RegistrySlot::binding_metatable);
    push_metatable(lua, "Input", {{"__index", guarded<index_input>}});
    keep(lua, RegistrySlot::input_metatable);
    const int top = lua_gettop(lua);
    for (const Chapter& chapter : vm_of(lua).scripts().api.chapters) {
        for (const Class* type : chapter.classes) {
            if (type->has_handles()) {
                push_metatable(lua, type->name.c_str(),
                               {{"__index", guarded<index>},
                                {"__newindex", guarded<assign_member>},
                                {"__pairs", guarded<pairs>},
                                {"__eq", equal}});
                lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
            }
        }
        for (const Function& function : chapter.functions) {
            push_home(lua, function, chapter);
            lua_pushlightuserdata(lua, const_cast<Function*>(&function));
            lua_pushcclosure(lua, guarded<call_function>, 1);
            lua_setfield(lua, -2, last_name(function));
            lua_settop(lua, top);
        }
    }
}

} // namespace tickyard::objects
