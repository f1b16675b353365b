// The way from one level to the next.
#include "core/text.h"
#include "objects/api/files.h"
#include "objects/api/maps.h"
#include "objects/simulation.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Data finish(ScriptContext& context, Arguments arguments) {
    if (!arguments[0].is_nil() && !arguments[0].is_text() && arguments[0] != Data(false)) {
        throw Error("Finish takes the banner's text, or false for no banner");
    }
    if (!context.state.ending) {
        context.state.ending = {context.state.whole_game_ticks(), arguments[0] != Data(false), arguments[0].string()};
    }
    return {};
}

Data load_level(ScriptContext& context, Arguments arguments) {
    const std::string name = arguments[0].string();
    check_plain(arguments[1], "carry");
    if (const auto file = context.scripts.level_files.find(name); file != context.scripts.level_files.end()) {
        context.tick.next_level = {file->second.path, saved_form(arguments[1])};
    } else if (context.scripts.api.levels_are_files || lower_case(name).ends_with(".lua") ||
               lower_case(name).ends_with(".layout") || lower_case(name).ends_with(".yaml")) {
        throw Error(fmt::format("the level '{}' was not loaded", name),
                    "write its file's whole name in a script or on an object line");
    } else {
        context.next_start = {name, {arguments[1]}};
    }
    return {};
}

Data level_time(ScriptContext& context, Arguments /*arguments*/) {
    return (context.state.ending ? static_cast<double>(context.state.ending->tick) : context.state.game_ticks()) /
           context.rate;
}

Data restart(ScriptContext& context, Arguments /*arguments*/) {
    context.next_start = context.state.start;
    return {};
}

Data mark(ScriptContext& context, Arguments arguments) {
    constexpr std::size_t longest_name = 200;
    constexpr std::size_t most_in_a_tick = 1000;
    std::string name = arguments[0].string();
    if (name.empty() || name.size() > longest_name) {
        throw Error(fmt::format("Mark takes a name of 1 to {} bytes", longest_name));
    }
    if (context.tick.marks.size() < most_in_a_tick) {
        const auto* at = arguments[1].as<Vector>();
        context.tick.marks.push_back({std::move(name), at != nullptr ? std::optional(at->narrow()) : std::nullopt});
    }
    return {};
}

} // namespace

Chapter levels_chapter() {
    Chapter chapter{
        "Levels",
        {
            {"Finish",
             {Field{"banner", Type::any}.called("string|false")},
             "",
             "Ends the level; scripts and `Time()` go on. A banner says so, and Start plays again, unless "
             "`banner` is false.",
             When::playing,
             finish},
            {"Finished",
             {},
             "boolean",
             "Whether the level has ended.",
             When::running,
             [](ScriptContext& context, Arguments) { return Data(context.state.ending.has_value()); }},
            {"LevelTime",
             {},
             "number",
             "The clock on screen: `Time()`, until `Finish` stops it.",
             When::running,
             level_time},
            {"Restart",
             {},
             "",
             "At the end of this tick, begins this level afresh with the `carry` that it had. `saved` stays.",
             When::playing,
             restart},
            {"LoadLevel",
             {required("name", Type::words).called("string|integer"), {"carry", Type::any}},
             "",
             "At the end of this tick, begins another level and gives `carry` to its `init`. The name is a "
             "`.layout`, `.lua` or `.yaml` file; in a plain game it may also be any word or whole number, which "
             "`init` is "
             "given.",
             When::playing,
             load_level},
            {"Mark",
             {required("name", Type::words), {"position", Type::vector}},
             "",
             "Notes this moment for `tickyard review`, at that position or else the player's. It changes nothing.",
             When::playing,
             mark},
        }};
    add_map_functions(chapter);
    add_file_functions(chapter);
    return chapter;
}

} // namespace tickyard::objects
