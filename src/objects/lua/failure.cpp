// A script's error as a file, a line, a hint and a traceback.
#include "objects/lua/stack.h"

#include "core/source_text.h"
#include "core/suggest.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr int deepest_frame = 40;

/// Empty for our own code, and for the console's.
Place place_of(lua_State* lua, const lua_Debug& frame, int line) {
    Place place = vm_of(lua).scripts().place_in(frame.source, line);
    if (const script::Code* old = script::old_code_of(lua, frame)) {
        const std::vector<std::string_view> lines = split(old->text, '\n');
        place.text =
            line >= 1 && line <= std::ssize(lines) ? excerpt_of(lines[static_cast<std::size_t>(line - 1)]) : "";
    }
    return place;
}

std::string between(std::string_view text, std::string_view before, char after) {
    const std::size_t start = text.find(before);
    const std::string_view rest = start != std::string_view::npos ? text.substr(start + before.size()) : "";
    return std::string(rest.substr(0, rest.find(after)));
}

std::string hint_for_missing_global(lua_State* lua, const std::string& name, const Place& place) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 13> elsewhere{{
        {"love", "this is not LÖVE: the manual has a page on what to write in its place"},
        {"loadstring", "Lua 5.4 calls it load"},
        {"setfenv", "Lua 5.4 has _ENV in its place"},
        {"bit", "Lua 5.4 has the operators & | ~ << and >> in its place"},
        {"dofile", "use require"},
        {"loadfile", "use require"},
        {"saved", "saved is there once the game has started: use it from init on"},
        {"Player", "only courses and sand levels have players: here, make an object and move it by inputs[1]"},
        {"Checkpoint", "only a course has 'Checkpoint'"},
        {"Fighter", "only a course has 'Fighter'"},
        {"Atoms", "only a sand level has 'Atoms'"},
        {"Spawn", "only a sand level has 'Spawn': here, use MakeObject"},
        {"Story", "only an adventure has 'Story'"},
    }};
    for (const auto& [other, hint] : elsewhere) {
        if (name == other) {
            return std::string(hint);
        }
    }
    lua_pushglobaltable(lua);
    std::vector<std::string_view> names;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        names.push_back(text_at(lua, -2));
    }
    for (const auto& [path, source] : vm_of(lua).scripts().sources) {
        for (const script::FunctionCode& function : source.code->functions) {
            for (const script::LocalVariable& local : function.locals) {
                if (source.name == place.file && local.name != name) {
                    names.emplace_back(local.name);
                }
            }
        }
    }
    const std::optional<std::string_view> nearest = nearest_word(name, names);
    return nearest ? fmt::format("did you mean '{}'?", *nearest)
                   : "a local can only be used below the line that declares it";
}

std::string hint_for(lua_State* lua, const std::string& message, const Place& place) {
    if (const auto& [symptom, hint] = vm_of(lua).offered_hint();
        !symptom.empty() && message.find(symptom) != std::string::npos) {
        return hint;
    }
    if (const std::string name = between(message, "a nil value (global '", '\''); !name.empty()) {
        return hint_for_missing_global(lua, name, place);
    }
    if (const std::string name = between(message, "a nil value (upvalue '", '\''); !name.empty()) {
        return fmt::format(
            "nothing has given '{}' a value yet. If init does, an edit does not run that again: in a window, "
            "F7 or F2 does",
            name);
    }
    const std::string field = between(message, "a nil value (field '", '\'');
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> absent{{
        {"os.", "a tick must play the same everywhere. Time() gives the time, and math.random needs no seed"},
        {"io.", "a tick reads no files. Use require for data, and the table saved for progress"},
        {"debug.", "only debug.traceback is there"},
        {"table.get", "Lua 5.4 writes #list"},
    }};
    for (const auto& [library, why] : absent) {
        const std::string whole = std::string(library.substr(0, library.find('.') + 1)) + field;
        if (!field.empty() && whole.starts_with(library) && place.text.find(whole) != std::string::npos) {
            return fmt::format("a game has no {}: {}", whole, why);
        }
    }
    if (message.ends_with("(local 'self')")) {
        return "call a method with a colon, as in bat:fly(), and not with a dot";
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

std::string message_on_top(lua_State* lua) {
    if (lua_isstring(lua, -1) != 0) {
        return lua_tostring(lua, -1);
    }
    if (luaL_getmetafield(lua, -1, "__tostring") != LUA_TNIL) {
        lua_pushvalue(lua, -2);
        if (lua_pcall(lua, 1, 1, 0) == LUA_OK && lua_isstring(lua, -1) != 0) {
            return lua_tostring(lua, -1);
        }
        lua_pop(lua, 1);
    }
    return fmt::format("error() was given a {}", luaL_typename(lua, -1));
}

/// Takes a `FILE:LINE: ` of the game's from the start of a message.
std::optional<Place> take_place(lua_State* lua, std::string& message) {
    const std::size_t end = message.find(": ");
    const std::size_t colon = message.find(':');
    const std::optional<std::int64_t> line = colon < end && end != std::string::npos
                                                 ? parse_whole(message.substr(colon + 1, end - colon - 1))
                                                 : std::nullopt;
    Place place =
        line ? vm_of(lua).scripts().place_in("@" + message.substr(0, colon), static_cast<int>(*line)) : Place{};
    if (place.file.empty()) {
        return std::nullopt;
    }
    message.erase(0, end + 2);
    return place;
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

int raise(lua_State* lua, const Error& error) {
    vm_of(lua).offer_hint(error.what(), "{}", error.hint());
    if (!error.place().file.empty()) {
        vm_of(lua).note_failure(error);
    }
    luaL_where(lua, 1);
    push_text(lua, error.what());
    lua_concat(lua, 2);
    return lua_error(lua);
}

Error failure_in(lua_State* lua, lua_State* thread, int first_level) {
    constexpr int most_shown = 8;
    std::string message = message_on_top(lua);
    Place place;
    std::string traceback;
    std::string old_code_hint;
    int shown = 0;
    lua_Debug frame{};
    for (int level = first_level; level < deepest_frame && lua_getstack(thread, level, &frame) != 0; ++level) {
        lua_getinfo(thread, "Sl", &frame);
        const Place here = place_of(lua, frame, frame.currentline);
        // `error` may blame its caller, or its caller's caller.
        const std::string prefix = fmt::format("{}:{}: ", static_cast<const char*>(frame.short_src), frame.currentline);
        const bool blamed = message.starts_with(prefix);
        message.erase(0, blamed ? prefix.size() : 0);
        if (here.file.empty()) {
            continue;
        }
        place = blamed || place.file.empty() ? here : place;
        if (old_code_hint.empty() && script::old_code_of(lua, frame) != nullptr) {
            old_code_hint = fmt::format("\n{}:{} is from before your edit: a task or a closure still runs it. In a "
                                        "window, F7 plays the same input with the new code",
                                        here.file, here.line);
        }
        if (++shown <= most_shown) {
            const std::string start = place_of(lua, frame, frame.linedefined).text;
            traceback += fmt::format("\n{} {}:{}{}", shown == 1 ? "at" : "called from", here.file, here.line,
                                     start.empty() ? "" : ", in " + start.substr(0, 70));
        }
    }
    // An error from inside a coroutine says where it was, and that stack has gone.
    while (const std::optional<Place> inner = take_place(lua, message)) {
        place = *inner;
    }
    if (vm_of(lua).failure() && message == vm_of(lua).failure()->what()) {
        return *vm_of(lua).failure();
    }
    const std::string hint = hint_for(lua, message, place) + old_code_hint + (shown > 1 ? traceback : "");
    return {place, message, hint.substr(hint.starts_with('\n') ? 1 : 0)};
}

int describe_failure(lua_State* lua) {
    vm_of(lua).note_failure(failure_in(lua, lua, 1));
    return 1;
}

} // namespace tickyard::objects
