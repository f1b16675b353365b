// The clock, and values that glide.
#include "objects/api/timers.h"
#include "objects/components/systems.h"
#include "objects/lua/stack.h"
#include "objects/model/tracks.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

void check_glides(std::string_view path, const Data& from, const Data& to) {
    if (!moved_along(from, from, to, 0)) {
        throw Error(fmt::format("{} cannot glide from {} to {}", path, source_of(from), source_of(to)),
                    "both must be numbers, vectors, colours or orientations");
    }
}

const Field& ease_field() {
    static const Field ease = Field{"ease", Type::text, "smooth"}.one_of(ease_names());
    return ease;
}

/// A table or a vector of the script's own, and not an object.
bool has_fields(lua_State* lua) {
    return lua_istable(lua, 1) || triple_at(lua, 1);
}

/// These tweens are in Lua's heap: for each table, by field, a table of `from`, `to`, `seconds`, `elapsed` and `ease`.
/// The table and the field are on top of the stack.
void add_field_tween(lua_State* lua, const std::string& path, const Data& to, const Data& seconds, const Data& ease) {
    const int table = lua_gettop(lua) - 1;
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_pushvalue(lua, -1);
    // A table there stays the same one, with its metatable, and each part of it glides.
    if (lua_gettable(lua, table) == LUA_TTABLE && (to.as<Table>() != nullptr || to.as<Vector>() != nullptr)) {
        const Vector vector = to.get<Vector>();
        Table parts = to.as<Table>() != nullptr ? to.get<Table>() : Table{{}, {{"x", vector.x}, {"y", vector.y}}};
        for (std::size_t place = 0; place < parts.list.size(); ++place) {
            parts.rest.emplace_back(place + 1, parts.list[place]);
        }
        if (vector.z != 0 || (to.as<Vector>() != nullptr && lua_getfield(lua, -1, "z") != LUA_TNIL)) {
            parts.rest.emplace_back("z", vector.z);
        }
        for (const auto& [key, part] : parts.rest) {
            lua_settop(lua, table + 2);
            push(lua, key);
            add_field_tween(lua, path + "." + text_of(key), part, seconds, ease);
        }
        return;
    }
    const Data from = read(lua, -1, path);
    const Data end = from.as<Vector>() != nullptr
                         ? conform(required("to", to.is_text() ? Type::colour : Type::vector), to, "Tween: ")
                         : to;
    check_glides(path, from, end);

    push_root_part(lua, "tweens");
    lua_pushvalue(lua, table);
    if (lua_rawget(lua, -2) != LUA_TTABLE) {
        lua_newtable(lua);
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_pushvalue(lua, table + 1);
    push(lua, record({{"from", from},
                      {"to", end},
                      {"seconds", seconds},
                      {"elapsed", 0.0},
                      {"ease", ease},
                      {"unscaled", context_of(lua).is_unscaled()}}));
    lua_rawset(lua, -3);
}

int tween_field(lua_State* lua) {
    if (!has_fields(lua)) {
        return call_as_described(lua);
    }
    if (lua_isnoneornil(lua, 2) || (lua_isnumber(lua, 2) != 0 && lua_istable(lua, 3) && lua_isnumber(lua, 4) == 0)) {
        throw Error("Tween takes a table, the name of a field, where it goes, and the seconds",
                    R"(write Tween(ball, "x", 5, 0.3), once for each field)");
    }
    const std::string path = text_of(read(lua, 2, "property"));
    const Data to = read(lua, 3, "to");
    const Data seconds = conform(required("seconds", Type::number, "", 0), read(lua, 4, "seconds"), "Tween: ");
    const Data ease = conform(ease_field(), read(lua, 5, "ease"), "Tween: ");
    lua_settop(lua, 2);
    // A name with dots leads into the tables below.
    for (std::string_view rest = text_at(lua, 2).empty() ? "" : std::string_view(path);
         !split_path(rest).second.empty();) {
        push_text(lua, split_path(rest).first);
        lua_gettable(lua, 1);
        lua_replace(lua, 1);
        push_text(lua, rest = split_path(rest).second);
        lua_replace(lua, 2);
    }
    add_field_tween(lua, path, to, seconds, ease);
    return 0;
}

/// The stack has the tweens, a table, its own tweens, a field and its tween.
void advance_field_tween(lua_State* lua) {
    luaL_checktype(lua, 5, LUA_TTABLE);
    const auto part = [&](const char* name) {
        lua_getfield(lua, 5, name);
        Data value = read(lua, -1, "a tween");
        lua_pop(lua, 1);
        return value;
    };
    const ScriptContext& context = context_of(lua);
    const double dt = context.scale != 1 && part("unscaled").is_true() ? 1.0 / context.rate : context.dt();
    const double elapsed = part("elapsed").number() + dt;
    const double seconds = part("seconds").number();
    const bool over = elapsed + 1e-9 >= seconds;
    if (over) {
        lua_pushvalue(lua, 4);
        lua_pushnil(lua);
        lua_rawset(lua, 3);
    } else {
        lua_pushnumber(lua, elapsed);
        lua_setfield(lua, 5, "elapsed");
    }
    const Data from = part("from");
    const double share = over ? 1 : eased_by(part("ease").text(), elapsed / seconds);
    lua_pushvalue(lua, 4);
    push(lua, over ? part("to") : moved_along(from, from, part("to"), share).value_or(from));
    lua_settable(lua, 2);
}

int is_field_tweening(lua_State* lua) {
    if (!has_fields(lua)) {
        return call_as_described(lua);
    }
    push_root_part(lua, "tweens");
    lua_pushvalue(lua, 1);
    lua_pushboolean(lua, lua_rawget(lua, -2) != LUA_TNIL ? 1 : 0);
    return 1;
}

Data tween(ScriptContext& context, Arguments arguments) {
    const Object& object = context.store.at(arguments[0]);
    const std::string path = arguments[1].string();
    const Animated target = animated_at(path, context.scripts.catalogue);
    if (!object.has(context.scripts.catalogue[target.key.slot].component)) {
        throw Error(fmt::format("{} has no {}", object.description(), split_path(path).first));
    }
    Tween made{object.id,
               path,
               {target.part_of(context.store.get(object, target.key))},
               {value_for(target, arguments[2], context.scripts.catalogue)},
               arguments[3].number(),
               0,
               arguments[4].string(),
               context.is_unscaled()};
    check_glides(path, made.from.data, made.to.data);
    context.state.tweens.put(std::move(made));
    return {};
}

Data is_tweening(ScriptContext& context, Arguments arguments) {
    const Id id = context.store.id_of(arguments[0]);
    const Tween* first = context.state.tweens.first_from(std::pair(id, std::string_view()));
    return first != nullptr && first->object == id;
}

Data seconds_played(ScriptContext& context, Arguments /*arguments*/) {
    return context.state.game_ticks() / context.rate;
}

Data unscaled_seconds(ScriptContext& context, Arguments /*arguments*/) {
    return static_cast<double>(context.state.tick) / context.rate;
}

Data time_scale(ScriptContext& context, Arguments arguments) {
    if (!arguments[0].is_nil()) {
        check_phase(context, When::playing, "TimeScale with a number");
        if (arguments[0].number() > 1 && context.scripts.api.has_fixed_step) {
            throw Error("in a course or a sand level, TimeScale can slow time but cannot speed it up");
        }
        context.state.time_scale = arguments[0].number();
    }
    return context.state.time_scale;
}

} // namespace

void run_field_tweens(ScriptContext& context) {
    context.vm.protect([](lua_State* lua) {
        push_root_part(lua, "tweens");
        for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_settop(lua, 2)) {
            luaL_checktype(lua, 3, LUA_TTABLE);
            for (lua_pushnil(lua); lua_next(lua, 3) != 0; lua_settop(lua, 4)) {
                advance_field_tween(lua);
            }
            if (lua_pushnil(lua); lua_next(lua, 3) == 0) {
                lua_pushvalue(lua, 2);
                lua_pushnil(lua);
                lua_rawset(lua, 1);
            }
        }
    });
}

Chapter time_chapter() {
    Chapter chapter{"Time", timer_functions()};
    chapter.functions.insert(chapter.functions.begin(),
                             {{"Time",
                               {},
                               "number",
                               "Seconds of game time since `init`, this tick included.",
                               When::running,
                               seconds_played},
                              {"UnscaledTime",
                               {},
                               "number",
                               "The same, but `TimeScale` does not affect it.",
                               When::running,
                               unscaled_seconds},
                              {"TimeScale",
                               {{"scale", Type::number, {}, "", 0, fastest_time_scale}},
                               "number",
                               "From the next tick on, game time runs so many times as fast, and 0 stops it. `step` is "
                               "still called on every tick, with a `dt` to match. Returns the scale.",
                               When::running,
                               time_scale}});
    const Field which = required("which", Type::object).called("Ref|table|Vector");
    chapter.functions.push_back(
        {.name = "Tween",
         .parameters = {which, required("property", Type::text), required("to", Type::any),
                        required("seconds", Type::number, "", 0), ease_field()},
         .help =
             "Glides an object's property, such as `\"posori.position\"` or `\"posori.position.z\"`, or a field of any "
             "table, from what it is now. It replaces any tween of that property, so one of 0 seconds ends it. While "
             "it runs it overrides assignments. The ease is `smooth` unless given.",
         .call = tween,
         .raw = tween_field});
    chapter.functions.push_back({.name = "Tweening",
                                 .parameters = {which},
                                 .returns = "boolean",
                                 .help = "Whether any of its properties or fields is still gliding.",
                                 .when = When::running,
                                 .call = is_tweening,
                                 .raw = is_field_tweening});
    return chapter;
}

} // namespace tickyard::objects
