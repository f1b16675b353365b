// A script's error as a file, a line, a hint and a traceback.
#include "objects/lua/stack.h"

#include "core/suggest.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr int deepest_frame = 40;

/// Empty for our own code, and for the console's.
Place place_of(lua_State* lua, const lua_Debug& frame, int line) {
    const auto& sources = machine_of(lua).rules().sources;
    const auto found = frame.source[0] == '@' ? sources.find(std::string_view(frame.source + 1)) : sources.end();
    return found != sources.end() ? found->second.place(line) : Place{};
}

std::string between(std::string_view text, std::string_view before, char after) {
    const std::size_t start = text.find(before);
    const std::string_view rest = start != std::string_view::npos ? text.substr(start + before.size()) : "";
    return std::string(rest.substr(0, rest.find(after)));
}

std::string hint_for_missing_global(lua_State* lua, const std::string& name) {
    for (const std::string_view gone :
         {"os", "io", "debug", "package", "load", "loadfile", "loadstring", "dofile", "collectgarbage"}) {
        if (name == gone) {
            return fmt::format("a game has no '{}', since a tick must play the same everywhere. Time() gives the time",
                               name);
        }
    }
    if (name == "saved") {
        return "saved is there once the game has started: use it from init on";
    }
    if (name == "Player") {
        return "only courses and sand levels have players: here, make an object and move it by inputs[1]";
    }
    if (name == "Checkpoint" || name == "Fighter" || name == "Atoms") {
        return fmt::format("only {} has '{}'", name == "Atoms" ? "a sand level" : "a course", name);
    }
    push_kept(lua, Kept::globals);
    std::vector<std::string_view> names;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        names.push_back(text_at(lua, -2));
    }
    std::ranges::sort(names);
    const std::optional<std::string_view> nearest = nearest_word(name, names);
    return nearest ? fmt::format("did you mean '{}'?", *nearest)
                   : "a local can only be used below the line that declares it";
}

std::string hint_for(lua_State* lua, const std::string& message, const Place& place) {
    if (const auto& [symptom, hint] = machine_of(lua).offered_hint();
        !symptom.empty() && message.find(symptom) != std::string::npos) {
        return hint;
    }
    if (const std::string name = between(message, "a nil value (global '", '\''); !name.empty()) {
        return hint_for_missing_global(lua, name);
    }
    if (const std::string name = between(message, "a nil value (upvalue '", '\''); !name.empty()) {
        return fmt::format(
            "'{}' is a file-level local, and those start afresh after a load or an edit: keep it in state", name);
    }
    if ((message.ends_with("(field '?')") || message.ends_with("(field 'integer index')")) &&
        place.text.find("inputs[") != std::string::npos) {
        return "inputs has an entry for each player who has joined. Game { fewest_players = 2 } makes that two or more";
    }
    if (message.find("index a number value") != std::string::npos) {
        return "if that is an id, Object(id) gives its object";
    }
    if (message.find("table expected, got function") != std::string::npos) {
        return "Each needs no pairs or ipairs: for bat in Each(\"bat\") do";
    }
    if (message.find("a table value (local 'dt')") != std::string::npos) {
        return "step is given three things: function step(inputs, results, dt)";
    }
    for (const std::string_view part : {"held", "pressed", "released", "left", "right", "nudge"}) {
        if (message.find(fmt::format("index a nil value (field '{}')", part)) != std::string::npos) {
            return fmt::format("there is one input for each player: inputs[1].{}", part);
        }
    }
    return {};
}

} // namespace

Place place_in(lua_State* lua) {
    lua_Debug frame{};
    for (int level = 0; level < deepest_frame && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (Place place = place_of(lua, frame, frame.currentline); !place.file.empty()) {
            return place;
        }
    }
    return {};
}

Place place_of_function(lua_State* lua) {
    lua_Debug function{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    return place_of(lua, function, function.linedefined);
}

int raise(lua_State* lua, const Error& error) {
    machine_of(lua).offer_hint(error.what(), "{}", error.hint());
    if (!error.place().file.empty()) {
        machine_of(lua).note_failure(error);
    }
    luaL_where(lua, 1);
    push_text(lua, error.what());
    lua_concat(lua, 2);
    return lua_error(lua);
}

int describe_failure(lua_State* lua) {
    constexpr int most_shown = 8;
    std::string message =
        lua_isstring(lua, 1) != 0 ? lua_tostring(lua, 1) : fmt::format("error() was given a {}", luaL_typename(lua, 1));
    Place place;
    std::string traceback;
    int shown = 0;
    lua_Debug frame{};
    for (int level = 1; level < deepest_frame && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sln", &frame);
        const Place here = place_of(lua, frame, frame.currentline);
        // `error` may blame its caller, or its caller's caller.
        const std::string prefix = fmt::format("{}:{}: ", static_cast<const char*>(frame.short_src), frame.currentline);
        const bool blamed = message.starts_with(prefix);
        message.erase(0, blamed ? prefix.size() : 0);
        if (here.file.empty()) {
            continue;
        }
        place = blamed || place.file.empty() ? here : place;
        if (++shown <= most_shown) {
            const std::string start = place_of(lua, frame, frame.linedefined).text;
            traceback += fmt::format("\n{} {}:{}{}", shown == 1 ? "at" : "called from", here.file, here.line,
                                     start.empty() ? "" : ", in " + start.substr(0, 70));
        }
    }
    if (machine_of(lua).failure() && message == machine_of(lua).failure()->what()) {
        return 1;
    }
    const std::string hint = hint_for(lua, message, place) + (shown > 1 ? traceback : "");
    machine_of(lua).note_failure(Error(place, message, hint.substr(hint.starts_with('\n') ? 1 : 0)));
    return 1;
}

} // namespace tickyard::objects
