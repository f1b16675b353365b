// Finds what a script keeps outside its state, by hashing each variable so that two Lua states can be compared.
#include "objects/lua/stack.h"

#include <unordered_set>

namespace tickyard::objects {
namespace {

class Survey {
public:
    explicit Survey(lua_State* lua) : lua_(lua) {
        lua_newtable(lua);
        functions_ = lua_gettop(lua);
        for (const Kept kept : {Kept::globals, Kept::state}) {
            push_kept(lua, kept);
            skipped_.insert(lua_topointer(lua, -1));
            lua_pop(lua, 1);
        }
    }

    /// Pops the value. Sums make the result the same in whatever order tables are gone through.
    void add_variable(const std::string& name) {
        std::unordered_set<const void*> seen = skipped_;
        lua_newtable(lua_);
        const int tables = lua_gettop(lua_);
        lua_Integer count = 0;
        const auto shallow = [&](int index) {
            index = lua_absindex(lua_, index);
            if (lua_istable(lua_, index) && seen.insert(lua_topointer(lua_, index)).second) {
                lua_pushvalue(lua_, index);
                lua_rawseti(lua_, tables, ++count);
            }
            return hash_shallow(index);
        };
        Hash sum = shallow(tables - 1);
        for (lua_Integer place = 1; place <= count; ++place) {
            lua_rawgeti(lua_, tables, place);
            for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
                Hasher entry;
                entry.add(shallow(-2));
                entry.add(shallow(-1));
                sum += entry.result();
            }
            lua_pop(lua_, 1);
        }
        hashes[name] += sum;
        lua_pop(lua_, 2);
    }

    void add_function(int index) {
        if (lua_iscfunction(lua_, index) == 0 && known_.insert(lua_topointer(lua_, index)).second) {
            lua_pushvalue(lua_, index);
            lua_rawseti(lua_, functions_, ++function_count_);
        }
    }

    void add_upvalues() {
        for (lua_Integer place = 1; place <= function_count_; ++place) {
            lua_rawgeti(lua_, functions_, place);
            for (int number = 1; const char* name = lua_getupvalue(lua_, -1, number); ++number) {
                if (known_.insert(lua_upvalueid(lua_, -2, number)).second) {
                    add_variable(std::string("file-level local ") + name);
                } else {
                    lua_pop(lua_, 1);
                }
            }
            lua_pop(lua_, 1);
        }
    }

    std::map<std::string, Hash> hashes;

private:
    Hash hash_shallow(int index) {
        Hasher hasher;
        const int type = lua_type(lua_, index);
        hasher.add(type);
        if (type == LUA_TFUNCTION) {
            add_function(index);
        } else if (type == LUA_TTHREAD) {
            hasher.add(lua_status(lua_tothread(lua_, index)));
        } else if (type == LUA_TUSERDATA) {
            hash_data(hasher, triple_at(lua_, index).value_or(Data()));
        } else if (type != LUA_TTABLE && type != LUA_TLIGHTUSERDATA) {
            hash_data(hasher, read(lua_, index, ""));
        }
        return hasher.result();
    }

    lua_State* lua_;
    int functions_ = 0;
    lua_Integer function_count_ = 0;
    std::unordered_set<const void*> skipped_;
    std::unordered_set<const void*> known_;
};

} // namespace

std::map<std::string, Hash> hash_variables(lua_State* lua, std::span<const int> references) {
    Survey survey(lua);
    for (const int reference : references) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
        survey.add_function(-1);
        lua_pop(lua, 1);
    }
    push_kept(lua, Kept::globals);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        if (text_at(lua, -2) == "state" || text_at(lua, -2) == "saved") {
            lua_pop(lua, 1);
        } else {
            survey.add_variable("global " + std::string(text_at(lua, -2)));
        }
    }
    survey.add_upvalues();
    return survey.hashes;
}

} // namespace tickyard::objects
