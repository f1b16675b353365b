#include "objects/lua/machine.h"

#include "objects/lua/stack.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

void push_all(lua_State* lua, std::span<const Data> arguments) {
    for (const Data& argument : arguments) {
        push(lua, argument);
    }
}

int do_work(lua_State* lua) {
    (*static_cast<FunctionRef<void()>*>(lua_touserdata(lua, 1)))();
    charge(lua, 0);
    return 0;
}

void set_state(lua_State* lua) {
    push_kept(lua, Kept::globals);
    push_kept(lua, Kept::state);
    lua_setfield(lua, -2, "state");
}

/// The first path at which two tables differ, with a dot before each name.
std::string changed_path(const Data& a, const Data& b) {
    for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        for (const auto& [key, value] : one->get<Table>().rest) {
            if (key.is_text() && value != (*other)[key.text()]) {
                return fmt::format(".{}{}", key.text(), changed_path(value, (*other)[key.text()]));
            }
        }
    }
    return {};
}

} // namespace

Machine::Machine(const Rules& rules, const Loading* loading) : rules_(rules), lua_(meter_.open(), lua_close) {
    *static_cast<Machine**>(lua_getextraspace(lua_.get())) = this;
    ObjectState nothing(rules.catalogue);
    Terrain nowhere;
    JobPool alone(1);
    Tick heard{alone};
    Turn turn(Phase::loading, rules, nothing, nowhere, *this, 60, heard);
    turn.loading = loading;
    turn_ = &turn;
    meter_.reset(Meter::start_budget);
    protect([&] { run_files(); });
    turn_ = nullptr;
    if (loading != nullptr) {
        loading->rules.printed = std::move(heard.messages);
    }
}

Machine::~Machine() = default;

void Machine::protect(FunctionRef<void()> work) {
    lua_State* lua = lua_.get();
    failure_.reset();
    lua_settop(lua, 0);
    lua_pushcfunction(lua, describe_failure);
    lua_pushcfunction(lua, guarded<do_work>);
    lua_pushlightuserdata(lua, &work);
    if (lua_pcall(lua, 1, 0, 1) == LUA_OK) {
        return;
    }
    const Error error =
        meter_.stopped() ? meter_.error() : failure_.value_or(Error("the script ran out of stack or memory"));
    throw Error(error.place().file.empty() ? rules_.guess_place("") : error.place(), error.what(), error.hint());
}

void Machine::run_files() {
    lua_State* lua = lua_.get();
    for (const Kept kept :
         {Kept::state, Kept::modules, Kept::results, Kept::borrowed, Kept::lasting_metatables, Kept::metatables}) {
        lua_newtable(lua);
        keep(lua, kept);
    }
    open_sandbox(lua);
    open_vectors(lua);
    open_objects(lua);
    open_api(lua);
    set_state(lua);

    for (const std::string& path : rules_.scripts) {
        const std::string& bytecode = rules_.sources.at(path).bytecode;
        luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), "", "b");
        lua_call(lua, 0, 0);
        // Each script may have its own `step`, and all are called.
        for (const Function& callback : rules_.api.callbacks) {
            if (lua_getglobal(lua, callback.name.c_str()) == LUA_TFUNCTION) {
                std::vector<int>& references = callbacks_[callback.name];
                lua_rawgeti(lua, LUA_REGISTRYINDEX, references.empty() ? LUA_NOREF : references.back());
                if (lua_rawequal(lua, -1, -2) == 0) {
                    lua_pop(lua, 1);
                    references.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
                }
            }
            lua_settop(lua, 1);
        }
    }
    lua_getglobal(lua, "state");
    first_state_ = read_plain(lua, -1, "state", {});
    keep(lua, Kept::state);
    check_metatables(lua);
}

void Machine::enter(Turn& turn, std::int64_t budget) {
    lua_State* lua = lua_.get();
    turn_ = &turn;
    hint_.first.clear();
    meter_.reset(budget);
    protect([&] {
        for (const Kept kept : {Kept::borrowed, Kept::metatables}) {
            lua_newtable(lua);
            keep(lua, kept);
        }
        // The outer table stays the same one, so that `local game = state` works.
        set_state(lua);
        push_kept(lua, Kept::state);
        lua_pushnil(lua);
        lua_setmetatable(lua, -2);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
            lua_copy(lua, -2, -1);
            lua_pushnil(lua);
            lua_rawset(lua, -4);
        }
        fill(lua, turn.state.table.data.get<Table>());
        push_kept(lua, Kept::globals);
        push(lua, turn.state.saved.data);
        lua_setfield(lua, -2, "saved");
    });
}

void Machine::leave() {
    lua_State* lua = lua_.get();
    protect([&] {
        return_borrowed(lua, true);
        check_metatables(lua);
        for (const auto& [name, kept] :
             {std::pair("state", &turn_->state.table.data), std::pair("saved", &turn_->state.saved.data)}) {
            lua_getglobal(lua, name);
            const Data now = read_plain(lua, -1, name, *kept);
            if (turn_->phase == Phase::drawing && now != *kept) {
                lua_getglobal(lua, "draw");
                throw Error(place_of_function(lua),
                            fmt::format("draw changed {}{}, which it may only read", name, changed_path(now, *kept)),
                            "change the game in step");
            }
            *kept = now;
        }
    });
    turn_ = nullptr;
}

RecycledVector<Data> Machine::call(std::string_view callback, std::span<const Data> arguments, bool wants_results) {
    lua_State* lua = lua_.get();
    RecycledVector<Data> results;
    const auto found = callbacks_.find(callback);
    for (const int reference :
         found != callbacks_.end() ? std::span<const int>(found->second) : std::span<const int>()) {
        protect([&] {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
            push_all(lua, arguments);
            lua_call(lua, static_cast<int>(arguments.size()), 1);
            if (wants_results && !lua_isnil(lua, -1)) {
                results.push_back(read(lua, -1, "the result"));
            }
            return_borrowed(lua, true);
        });
    }
    return results;
}

void Machine::call_step(const Data& inputs) {
    lua_State* lua = lua_.get();
    const Data contacts = contacts_data(turn_->state.answers.contacts);
    for (const int reference : callbacks_.at("step")) {
        protect([&] {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
            push(lua, inputs);
            lua_createtable(lua, 0, 4);
            push_kept(lua, Kept::results);
            for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
                lua_setfield(lua, -4, lua_tostring(lua, -2));
            }
            lua_pop(lua, 1);
            push(lua, contacts);
            lua_setfield(lua, -2, "contacts");
            lua_pushnumber(lua, turn_->dt());
            lua_call(lua, 3, 0);
            return_borrowed(lua, true);
        });
    }
}

void Machine::call_function(const std::string& name, const Data& argument) {
    lua_State* lua = lua_.get();
    protect([&] {
        if (push_function(lua, name)) {
            push(lua, argument);
            lua_call(lua, 1, 0);
            return_borrowed(lua, true);
        } else {
            turn_->say({rules_.guess_place('"' + name),
                        fmt::format("'{}' was to be called, and is no longer there", name), true});
        }
    });
}

RecycledVector<Slot> Machine::components_with(Hook hook) const {
    RecycledVector<Slot> components;
    for (const auto& [key, reference] : hooks_) {
        if (key.first == hook) {
            components.push_back(key.second);
        }
    }
    return components;
}

void Machine::call_hook(Hook hook, Slot component, std::span<const Id> ids, std::span<const Data> arguments) {
    lua_State* lua = lua_.get();
    const int reference = hooks_.at({hook, component});
    protect([&] {
        for (const Id id : ids) {
            if (const Object* object = turn_->store.find(id); object != nullptr && object->has(component)) {
                lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
                push_self(lua, id, component);
                push_all(lua, arguments);
                lua_call(lua, 1 + static_cast<int>(arguments.size()), 0);
            }
        }
        return_borrowed(lua, true);
    });
}

std::string Machine::run(std::string_view code) {
    lua_State* lua = lua_.get();
    Source source;
    try {
        source = compile("console", "console", fmt::format("return {}", code));
    } catch (const Error&) {
        source = compile("console", "console", code);
    }
    std::string answer;
    protect([&] {
        luaL_loadbufferx(lua, source.bytecode.data(), source.bytecode.size(), "", "b");
        lua_call(lua, 0, LUA_MULTRET);
        for (int index = 2, top = lua_gettop(lua); index <= top; ++index) {
            answer += fmt::format("{}{}", index > 2 ? ", " : "", push_described(lua, index).substr(0, 2000));
            lua_settop(lua, top);
        }
    });
    return answer;
}

Place Machine::place() const {
    const Place running = place_in(lua_.get());
    return running.file.empty() ? rules_.guess_place("") : running;
}

std::vector<std::pair<std::string, Place>> Machine::global_functions() const {
    lua_State* lua = lua_.get();
    std::vector<std::pair<std::string, Place>> functions;
    push_kept(lua, Kept::globals);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (lua_isfunction(lua, -1) && !place_of_function(lua).file.empty()) {
            functions.emplace_back(text_at(lua, -2), place_of_function(lua));
        }
    }
    lua_pop(lua, 1);
    std::ranges::sort(functions, {}, [](const auto& each) { return each.first; });
    return functions;
}

std::vector<Message> Machine::hidden_state() {
    const auto survey = [](Machine& machine) {
        std::vector<int> references;
        for (const auto& [name, each] : machine.callbacks_) {
            references.insert(references.end(), each.begin(), each.end());
        }
        for (const auto& [key, reference] : machine.hooks_) {
            references.push_back(reference);
        }
        std::map<std::string, Hash> hashes;
        machine.meter_.reset(Meter::start_budget);
        machine.protect([&] { hashes = hash_variables(machine.lua_.get(), references); });
        return hashes;
    };
    Machine fresh(rules_, nullptr);
    const std::map<std::string, Hash> now = survey(*this);
    std::vector<Message> changed;
    for (const auto& [variable, hash] : survey(fresh)) {
        if (const auto found = now.find(variable); found != now.end() && found->second != hash) {
            const std::string name = variable.substr(variable.rfind(' ') + 1);
            changed.push_back({rules_.guess_place(name),
                               fmt::format("the {} '{}' has changed since the files loaded",
                                           variable.substr(0, variable.rfind(' ')), name),
                               true,
                               fmt::format("a save, a rewind or an edit would lose that: keep it in state.{}", name)});
        }
    }
    return changed;
}

bool push_function(lua_State* lua, std::string_view name) {
    push_kept(lua, Kept::globals);
    while (!name.empty() && lua_istable(lua, -1)) {
        const auto [first, rest] = split_path(name);
        push_text(lua, first);
        lua_rawget(lua, -2);
        name = rest;
    }
    return name.empty() && lua_isfunction(lua, -1);
}

} // namespace tickyard::objects
