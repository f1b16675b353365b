// Data to Lua's values, and back.
#include "objects/lua/stack.h"

#include <fmt/core.h>

#include <unordered_set>

namespace tickyard::objects {
namespace {

/// What is wrong with a value. Its path is put together on the way out.
struct Fault {
    std::string what;
    std::string hint;
    /// A table that was met for the second time.
    const void* repeated = nullptr;
    std::string path;
    /// The last name in the path.
    std::string word;
};

bool has_nan(const Data& data) {
    const Vector vector = data.get<Vector>();
    const Angles angles = data.get<Angles>();
    return std::ranges::any_of(std::array{vector.x, vector.y, vector.z, angles.yaw, angles.pitch, angles.roll},
                               [](double part) { return std::isnan(part); });
}

Fault not_a_number() {
    return {"is not a number (NaN)", "something was divided by zero, or had no square root"};
}

std::optional<Data> scalar_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return Data();
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) != 0;
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? Data(lua_tointeger(lua, index)) : Data(lua_tonumber(lua, index));
    case LUA_TSTRING:
        charge(lua, std::ssize(text_at(lua, index)) / 8);
        return text_at(lua, index);
    default:
        return std::nullopt;
    }
}

class Reader {
public:
    /// A `plain` one takes only what can be kept. It stops at the table `sought`.
    Reader(lua_State* lua, bool plain, const void* sought = nullptr) : lua_(lua), plain_(plain), sought_(sought) {}

    Data value(int index, const Data& before, int depth) {
        // Lua holds one copy of a text however often it is named. This makes one each time.
        bytes_ += bytes_a_value + (lua_type(lua_, index) == LUA_TSTRING ? text_at(lua_, index).size() : 0);
        if (bytes_ > most_data_bytes) {
            const Error error = too_much_data("it");
            throw Fault{fmt::format("is too much: {}", error.what()), error.hint()};
        }
        if (std::optional<Data> scalar = scalar_at(lua_, index)) {
            if (plain_ && std::isnan(scalar->number())) {
                throw not_a_number();
            }
            return std::move(*scalar);
        }
        if (lua_istable(lua_, index)) {
            return table(lua_absindex(lua_, index), before, depth);
        }
        if (const std::optional<Data> triple = triple_at(lua_, index)) {
            if (plain_ && has_nan(*triple)) {
                throw not_a_number();
            }
            return *triple;
        }
        if (const std::optional<Handle> handle = handle_at(lua_, index)) {
            if (plain_) {
                throw Fault{"is a handle, which is not plain data",
                            handle->type == &object_class() ? "keep its .id, and get it back with Object(id)"
                                                            : "keep the values that you need from it"};
            }
            return *handle;
        }
        if (has_metatable(lua_, index, RegistrySlot::binding_metatable) && !plain_) {
            lua_getiuservalue(lua_, index, 1);
            const Data parts = value(-1, {}, depth);
            lua_pop(lua_, 1);
            return Binding{parts["id"].get<Id>(), parts["name"].string(), parts["component"].string(),
                           parts["property"].string()};
        }
        if (lua_isuserdata(lua_, index) != 0) {
            throw Fault{"is a component or a binding, not a value", "read the properties that you need from it"};
        }
        throw Fault{
            fmt::format("is a {}, which is not plain data", lua_isfunction(lua_, index) ? "function" : "coroutine"),
            "keep it in a variable, or in a table of your own with the object or its id as the key"};
    }

private:
    /// Of the value on top of the stack, which it pops.
    Data child(const Data& key, const Data& before, int depth) {
        try {
            Data read = value(-1, before, depth + 1);
            lua_pop(lua_, 1);
            return read;
        } catch (Fault& fault) {
            fault.path.insert(0, "." + text_of(key));
            fault.word = fault.word.empty() ? key.string() : fault.word;
            throw;
        }
    }

    void check_table(int index, int depth) {
        if (depth >= Data::deepest) {
            throw Fault{fmt::format("is more than {} tables deep, or contains itself", Data::deepest)};
        }
        if (!plain_) {
            return;
        }
        if (const void* address = lua_topointer(lua_, index); address == sought_ || !seen_.insert(address).second) {
            throw Fault{"", "keep it in one place, and an id, a key or a copy in the other", address};
        }
        if (lua_getmetatable(lua_, index) != 0) {
            lua_pop(lua_, 1);
            if (!has_metatable(lua_, index, RegistrySlot::list_metatable)) {
                throw Fault{"has a metatable, and so is not plain data",
                            "copy the fields that you need into a plain table"};
            }
        }
    }

    Data table(int index, const Data& before, int depth) {
        static const Data nil;
        check_table(index, depth);
        luaL_checkstack(lua_, 8, nullptr);
        const auto& old = before.get<Table>();
        Table read;
        for (std::size_t place = 0; lua_rawgeti(lua_, index, static_cast<lua_Integer>(place) + 1) != LUA_TNIL;
             ++place) {
            // Most new lists are vectors.
            read.list.reserve(old.list.empty() ? 3 : old.list.size());
            read.list.push_back(child(place + 1, place < old.list.size() ? old.list[place] : nil, depth));
        }
        lua_pop(lua_, 1);

        std::vector<Data> keys;
        try {
            keys = sorted_keys(lua_, index, std::ssize(read.list));
        } catch (const Error&) {
            throw Fault{"has a key that is not a number, text or a boolean",
                        "use an id as the key, or for a position its :key()"};
        }
        read.rest.reserve(keys.size());
        for (Data& key : keys) {
            const std::size_t place = read.rest.size();
            bytes_ += bytes_of(key);
            push(lua_, key);
            lua_rawget(lua_, index);
            Data item = child(key, place < old.rest.size() ? old.rest[place].second : nil, depth);
            read.rest.emplace_back(std::move(key), std::move(item));
        }
        return before.as<Table>() != nullptr && read == old ? before : Data(std::move(read));
    }

    lua_State* lua_;
    bool plain_;
    const void* sought_;
    std::size_t bytes_ = 0;
    std::unordered_set<const void*> seen_;
};

std::string shortened(std::string path) {
    constexpr std::size_t longest = 120;
    return path.size() > longest ? path.substr(0, longest) + "..." : std::move(path);
}

Data read_or_explain(lua_State* lua, int index, std::string_view name, const Data& before, bool plain) {
    index = lua_absindex(lua, index);
    try {
        return Reader(lua, plain).value(index, before, 0);
    } catch (Fault& fault) {
        try {
            if (fault.repeated != nullptr) {
                Reader(lua, plain, fault.repeated).value(index, {}, 0);
            }
        } catch (const Fault& first) {
            fault.what = fmt::format("is the same table as {}{}", name, shortened(first.path));
        }
        const std::string message = fmt::format("{}{} {}", name, shortened(fault.path), fault.what);
        // At the end of a turn no line is running.
        throw Error(place_in(lua).file.empty() ? vm_of(lua).scripts().guess_place(fault.word) : Place{}, message,
                    fault.hint);
    }
}

} // namespace

std::vector<Data> sorted_keys(lua_State* lua, int index, lua_Integer beyond_list) {
    index = lua_absindex(lua, index);
    std::vector<Data> keys;
    std::int64_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1), ++count) {
        if (lua_isinteger(lua, -2) != 0 && lua_tointeger(lua, -2) >= 1 && lua_tointeger(lua, -2) <= beyond_list) {
            continue;
        }
        std::optional<Data> key = scalar_at(lua, -2);
        if (!key) {
            throw Error("this table has a key that is not a number, text or a boolean",
                        "use an id as the key, or for a position its :key()");
        }
        keys.push_back(std::move(*key));
    }
    charge(lua, cost_of_keys(count));
    return keys;
}

Data read(lua_State* lua, int index, std::string_view name) {
    if (std::optional<Data> scalar = scalar_at(lua, index)) {
        return std::move(*scalar);
    }
    if (std::optional<Data> triple = triple_at(lua, index)) {
        return std::move(*triple);
    }
    const std::optional<Handle> handle = handle_at(lua, index);
    return handle ? *handle : read_or_explain(lua, index, name, {}, false);
}

Data read_plain(lua_State* lua, int index, std::string_view name, const Data& before) {
    return read_or_explain(lua, index, name, before, true);
}

void fill(lua_State* lua, const Table& table) {
    luaL_checkstack(lua, 8, nullptr);
    lua_Integer place = 0;
    for (const Data& item : table.list) {
        push(lua, item);
        lua_rawseti(lua, -2, ++place);
    }
    for (const auto& [key, value] : table.rest) {
        push(lua, key);
        push(lua, value);
        lua_rawset(lua, -3);
    }
}

void assign(lua_State* lua, const Data& data) {
    const int index = lua_gettop(lua);
    const auto* table = data.as<Table>();
    if (table == nullptr || !lua_istable(lua, index)) {
        if (triple_at(lua, index) != data) {
            lua_pop(lua, 1);
            push(lua, data);
        }
        return;
    }
    luaL_checkstack(lua, 8, nullptr);
    for (lua_pushnil(lua); lua_next(lua, index) != 0;) {
        const Data key = scalar_at(lua, -2).value_or(Data());
        const auto place = key.get<std::int64_t>();
        lua_pop(lua, 1);
        if (key.is_nil() || ((place < 1 || place > std::ssize(table->list)) &&
                             !std::ranges::binary_search(table->rest, key, key_less, &Entry::first))) {
            lua_pushvalue(lua, -1);
            lua_pushnil(lua);
            lua_rawset(lua, index);
        }
    }
    const auto assign_entry = [&](const Data& key, const Data& value) {
        push(lua, key);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, index);
        assign(lua, value);
        lua_rawset(lua, index);
    };
    for (std::size_t place = 0; place < table->list.size(); ++place) {
        assign_entry(place + 1, table->list[place]);
    }
    for (const auto& [key, value] : table->rest) {
        assign_entry(key, value);
    }
}

void push(lua_State* lua, const Data& data) {
    if (const auto* number = data.as<double>()) {
        lua_pushnumber(lua, *number);
    } else if (const auto* whole = data.as<std::int64_t>()) {
        lua_pushinteger(lua, *whole);
    } else if (data.is_text()) {
        push_text(lua, data.text());
    } else if (const auto* vector = data.as<Vector>()) {
        push_vector(lua, *vector);
    } else if (const auto* truth = data.as<bool>()) {
        lua_pushboolean(lua, *truth ? 1 : 0);
    } else if (const auto* table = data.as<Table>()) {
        lua_createtable(lua, static_cast<int>(table->list.size()), static_cast<int>(table->rest.size()));
        fill(lua, *table);
    } else if (const auto* angles = data.as<Angles>()) {
        push_angles(lua, *angles);
    } else if (const auto* handle = data.as<Handle>()) {
        push_handle(lua, *handle);
    } else if (const auto* binding = data.as<Binding>()) {
        lua_newuserdatauv(lua, 0, 1);
        push(lua, record({{"id", binding->id},
                          {"name", binding->name},
                          {"component", binding->component},
                          {"property", binding->property}}));
        lua_setiuservalue(lua, -2, 1);
        push_kept(lua, RegistrySlot::binding_metatable);
        lua_setmetatable(lua, -2);
    } else {
        lua_pushnil(lua);
    }
}

} // namespace tickyard::objects
