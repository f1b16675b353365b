// Code that a script brings in: `require`, `load`, and what is typed at the console.
#include "objects/lua/stack.h"

#include "core/text.h"

#include <fmt/format.h>

namespace tickyard::objects {
namespace {

/// Compiling takes far longer than running.
constexpr std::int64_t cost_of_a_chunk = 500;
constexpr std::int64_t cost_of_a_letter = 10;

constexpr const char* usual_path = "?.lua;?/init.lua";

std::string stem_of(std::string_view name) {
    std::string stem(name.ends_with(".lua") ? name.substr(0, name.size() - 4) : name);
    if (stem.find_first_of("/\\") == std::string::npos) {
        std::ranges::replace(stem, '.', '/');
    }
    return stem;
}

/// Pushes a field of `package` on top of other things, and returns its type.
int push_from_package(lua_State* lua, const char* name) {
    push_root_part(lua, "loaded");
    return lua_getfield(lua, -1, "package") == LUA_TTABLE ? lua_getfield(lua, -1, name) : LUA_TNIL;
}

std::string search_path(lua_State* lua) {
    const int top = lua_gettop(lua);
    std::string path(push_from_package(lua, "path") == LUA_TSTRING ? text_at(lua, -1) : usual_path);
    lua_settop(lua, top);
    return path;
}

/// Null if there is none. Only while the files load does it read any.
const Source* find_module(lua_State* lua, std::string_view name) {
    const ScriptContext& context = context_of(lua);
    const std::string patterns = search_path(lua);
    for (const std::string_view pattern : split(patterns, ';')) {
        const std::size_t mark = pattern.find('?');
        if (mark == std::string_view::npos) {
            continue;
        }
        charge(lua, 100);
        const std::string path =
            typed_path(fmt::format("{}{}{}", pattern.substr(0, mark), stem_of(name), pattern.substr(mark + 1)))
                .generic_string();
        if (const auto known = context.scripts.sources.find(path); known != context.scripts.sources.end()) {
            return &known->second;
        }
        if (const auto bytes = context.loading != nullptr ? context.loading->files.read(path) : std::nullopt) {
            Source source = compile(path, context.loading->files.display_name(path), *bytes);
            return &context.loading->scripts.sources.emplace(path, std::move(source)).first->second;
        }
    }
    return nullptr;
}

/// For `require("levels." .. name)`.
void read_modules_that_start(lua_State* lua, const std::string& start) {
    const std::string patterns = search_path(lua);
    for (const std::string_view pattern : split(patterns, ';')) {
        if (!pattern.ends_with("?.lua")) {
            continue;
        }
        const std::string prefix = std::string(pattern.substr(0, pattern.size() - 5)) + stem_of(start);
        const std::size_t name = prefix.rfind('/') + 1;
        for (const std::string& file :
             context_of(lua).loading->files.list(name > 0 ? prefix.substr(0, name - 1) : ".")) {
            if (!start.empty() && file.starts_with(prefix.substr(name)) && file.ends_with(".lua")) {
                find_module(lua, stem_of(start) + file.substr(prefix.size() - name));
            }
        }
    }
}

/// Calls the function on top of the stack, and leaves the module there. The stack starts with its name and the modules.
void run_module(lua_State* lua, const char* found_in) {
    lua_pushvalue(lua, 1);
    lua_pushstring(lua, found_in);
    lua_call(lua, 2, 1);
    // It may have put itself there.
    if (lua_toboolean(lua, -1) == 0 && lua_getfield(lua, 2, lua_tostring(lua, 1)) == LUA_TNIL) {
        lua_pushboolean(lua, 1);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, lua_tostring(lua, 1));
}

/// A module is kept under the name that it was asked for by, and under its file's, since one file has several names.
int require(lua_State* lua) {
    const std::string name = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    push_root_part(lua, "loaded");
    if (lua_getfield(lua, 2, name.c_str()), lua_toboolean(lua, -1) != 0) {
        return 1;
    }
    if (push_from_package(lua, "preload") == LUA_TTABLE && lua_getfield(lua, -1, name.c_str()) == LUA_TFUNCTION) {
        run_module(lua, ":preload:");
        return 1;
    }
    const Source* source = find_module(lua, name);
    if (source == nullptr && (name == "bit" || name == "ffi")) {
        throw Error(fmt::format("cannot require '{}'", name),
                    "that is LuaJIT's. Lua 5.4 has & | ~ << >>, and string.pack");
    }
    if (source == nullptr) {
        throw Error(
            fmt::format("cannot require '{}'", name),
            context_of(lua).phase == Phase::loading
                ? fmt::format("there is no {}.lua in the game's folder", stem_of(name))
                : "a tick reads no files: check the name, and write it whole or require it at the top of a file");
    }
    const char* file = source->code->name.c_str();
    if (lua_getfield(lua, 2, file) == LUA_TBOOLEAN && lua_toboolean(lua, -1) == 0) {
        throw Error(fmt::format("'{}' requires itself, perhaps by way of other files", name),
                    "move what they share into a file of its own");
    }
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, 0);
        lua_setfield(lua, 2, file);
        push_file(lua, *source);
        run_module(lua, file + 1);
    }
    for (const char* key : {file, name.c_str()}) {
        lua_pushvalue(lua, -1);
        lua_setfield(lua, 2, key);
    }
    return 1;
}

/// Replaces the function at 1 with all the text that it gives. False, with a message on top, if it fails.
bool gather_pieces(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    std::string text;
    for (;; lua_pop(lua, 1)) {
        lua_pushvalue(lua, 1);
        if (lua_pcall(lua, 0, 1, 0) != LUA_OK) {
            return false;
        }
        if (!lua_isnil(lua, -1) && lua_tostring(lua, -1) == nullptr) {
            lua_pushliteral(lua, "reader function must return a string");
            return false;
        }
        if (text_at(lua, -1).empty()) {
            push_text(lua, text);
            lua_replace(lua, 1);
            return true;
        }
        charge(lua, cost_of_a_letter * std::ssize(text_at(lua, -1)));
        text += text_at(lua, -1);
    }
}

int load(lua_State* lua) {
    const bool has_environment = lua_gettop(lua) >= 4;
    lua_settop(lua, 4);
    const bool in_pieces = lua_tostring(lua, 1) == nullptr;
    if (!in_pieces || gather_pieces(lua)) {
        const std::string_view text = text_at(lua, 1);
        charge(lua, cost_of_a_chunk + cost_of_a_letter * std::ssize(text));
        const char* name = luaL_optstring(lua, 2, in_pieces ? "=(load)" : lua_tostring(lua, 1));
        const std::string_view mode = luaL_optstring(lua, 3, "t");
        if (mode.find('t') == std::string_view::npos) {
            push_text(lua, fmt::format("attempt to load a text chunk (mode is '{}')", mode));
        } else if (script::load_chunk(lua, name, text) == LUA_OK) {
            if (has_environment) {
                lua_pushvalue(lua, 4);
                lua_setupvalue(lua, -2, 1);
            }
            return 1;
        }
    }
    lua_pushnil(lua);
    lua_insert(lua, -2);
    return 2;
}

} // namespace

void push_file(lua_State* lua, const Source& source) {
    if (script::load_chunk(lua, source.code->name, source.code->text, source.key) != LUA_OK) {
        lua_error(lua);
    }
}

void read_modules_for_later(lua_State* lua) {
    const auto& sources = vm_of(lua).scripts().sources;
    for (std::size_t known = 0; std::exchange(known, sources.size()) != sources.size();) {
        for (const auto& [path, source] : sources) {
            for (const Source::Literal& literal : source.literals) {
                try {
                    if (literal.callee == "require" && literal.joined) {
                        read_modules_that_start(lua, literal.text);
                    } else if (literal.callee == "require") {
                        find_module(lua, literal.text);
                    }
                } catch (const Error&) { // NOLINT(bugprone-empty-catch): the line may never run
                }
            }
        }
    }
}

void push_console_function(lua_State* lua, std::string_view code) {
    Source source;
    try {
        source = compile("console", "console", fmt::format("return {}", code));
    } catch (const Error&) {
        source = compile("console", "console", code);
    }
    // A file-level local becomes an upvalue of what was typed, as it is of the file's own functions.
    std::map<std::string, script::Ref> locals;
    for (const script::FieldAccess& access : source.accesses) {
        const script::FileLocal* local =
            vm_of(lua).scripts().find_local(access.field, push_global(lua, access.field) == LUA_TNIL);
        lua_pop(lua, 1);
        if (access.is_global() && local != nullptr) {
            locals.emplace(access.field, local->upvalue);
        }
    }
    std::string text;
    for (const auto& [name, upvalue] : locals) {
        text += fmt::format("local {}; ", name);
    }
    text += fmt::format("return function(...) {}\nend", source.code->text);
    if (script::load_chunk(lua, source.code->name, text) != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, 1);
    for (int upvalue = 1; const char* name = lua_getupvalue(lua, -1, upvalue); ++upvalue) {
        lua_pop(lua, 1);
        if (const auto local = locals.find(name); local != locals.end()) {
            script::join_upvalue(lua, -1, upvalue, local->second);
        }
    }
}

void open_modules(lua_State* lua) {
    lua_register(lua, "require", guarded<require>);
    lua_register(lua, "load", guarded<load>);
    luaL_requiref(
        lua, "package",
        [](lua_State* state) {
            push(state, record({{"config", "/\n;\n?\n!\n-\n"}, {"path", usual_path}, {"preload", Table{}}}));
            luaL_getsubtable(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
            lua_setfield(state, -2, "loaded");
            return 1;
        },
        1);
    lua_pop(lua, 1);
}

} // namespace tickyard::objects
