#include "adventure/script/story_api.h"

#include "adventure/rules/action_runner.h"
#include "adventure/script/story_environment.h"
#include "adventure/view/paint.h"
#include "core/suggest.h"
#include "objects/api/timers.h"
#include "objects/lua/stack.h"
#include "sim/flat.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using objects::Arguments;
using objects::Data;
using objects::required;
using objects::ScriptContext;
using objects::When;
using ValueType = objects::Type;

/// That a script may have waiting their turn.
constexpr std::size_t most_waiting_steps = 10'000;

StoryEnvironment& environment_of(ScriptContext& context) {
    return dynamic_cast<StoryEnvironment&>(context.terrain);
}

World& world_of(ScriptContext& context) {
    return environment_of(context).world();
}

const Element& element_named(const World& world, const Data& id) {
    const Element* element = world.element(id.text());
    if (element == nullptr) {
        const std::vector<std::string> ids = names_in(world.story->elements, &Element::id);
        throw Error(fmt::format("the story has no '{}'", id.text()), suggestion(id.text(), {ids.begin(), ids.end()}));
    }
    return *element;
}

Data get_value(ScriptContext& context, Arguments arguments) {
    const World& world = world_of(context);
    const Element& element = element_named(world, arguments[0]);
    if (element.type == Type::integer) {
        return world.values[element.index];
    }
    if (element.states.empty()) {
        throw Error(fmt::format("'{}' has no states and no value", element.id));
    }
    return world.element_state(element).id;
}

Data set_value(ScriptContext& context, Arguments arguments) {
    World& world = world_of(context);
    const Element& element = element_named(world, arguments[0]);
    if (element.type == Type::integer) {
        static const objects::Field whole = objects::within(required("value", ValueType::whole), -1e9, 1e9);
        world.values[element.index] = static_cast<std::int32_t>(conform(whole, arguments[1], "Story.set: ").number());
    } else {
        const std::array<std::string, 3> words{"state", element.id, objects::text_of(arguments[1])};
        world.set_state(element, *element.state_named(make_step(*world.story, world.room(), "set", words).text));
    }
    return {};
}

Data position_of(ScriptContext& context, Arguments arguments) {
    const World& world = world_of(context);
    const Element& element = element_named(world, arguments[0]);
    return world.is_here(element) ? Data(in_plane(world.place_of(element))) : Data();
}

/// Where the action is that the running Lua task gives its steps to. One that no step began runs behind the player.
std::size_t action_of(World& world, const ScriptContext& context) {
    std::vector<RunningAction>& tasks = world.state.tasks;
    const std::int64_t id = context.task_id;
    const std::string thread = id != 0 ? fmt::format("task {}", id) : "the scripts";
    const auto found = std::ranges::find_if(tasks, [&](const RunningAction& task) {
        return id != 0 ? task.script == id : task.source == thread && task.dialog.empty();
    });
    const auto index = static_cast<std::size_t>(found - tasks.begin());
    if (found == tasks.end()) {
        tasks.push_back({.source = thread, .thread = thread, .script = id});
    }
    return index;
}

int run_step(lua_State* lua) {
    ScriptContext& context = objects::context_of(lua);
    World& world = world_of(context);
    std::vector<std::string> words;
    for (int place = 1; place <= std::max(lua_gettop(lua), 1); ++place) {
        const Data word = objects::read(lua, place, "Story.run");
        if (const auto* point = word.as<objects::Vector>(); point != nullptr && place > 1) {
            words.insert(words.end(), {objects::text_of(point->x), objects::text_of(point->y)});
        } else if (word.is_text() || word.is_number()) {
            words.push_back(objects::text_of(word));
        } else {
            throw Error(fmt::format("Story.run takes the words of one step, not {}", kind_of(word)),
                        R"(write Story.run("goto", "door"), or Story.run("talk", "Hello."))");
        }
    }
    context.vm.charge(1000);
    Step step = make_step(*world.story, world.room(), words.front(), std::span(words).subspan(1));
    if (world.state.finished) {
        return 0;
    }
    const std::size_t index = action_of(world, context);
    Steps& waiting = world.state.tasks[index].steps;
    if (waiting.size() == most_waiting_steps) {
        throw Error(fmt::format("{} steps are waiting their turn", most_waiting_steps),
                    "call Story.wait() between them");
    }
    waiting.push_back(std::move(step));
    run_actions(world, nullptr, index);
    return 0;
}

int wait_for_steps(lua_State* lua) {
    ScriptContext& context = objects::context_of(lua);
    if (World& world = world_of(context); context.task == lua && lua_isyieldable(lua) != 0) {
        const std::size_t index = action_of(world, context);
        world.state.tasks[index].script_waits = true;
    }
    return objects::suspend_task(lua, "Story.wait");
}

Data take_input(ScriptContext& context, Arguments /*arguments*/) {
    StoryEnvironment& environment = environment_of(context);
    environment.hand_input_to(context.task != nullptr ? context.task_id : 0);
    return objects::inputs_data(context, std::array{environment.input()}, std::array{environment.camera(context, 0)})
        .get<objects::Table>()
        .list.front();
}

} // namespace

void add_story_api(objects::Api& api) {
    api.pixels = picture_size;
    api.has_fixed_step = true;
    const objects::Field id = required("id", ValueType::text);
    api.chapters.push_back(
        {"Adventures",
         {
             {"Story.get",
              {id},
              "string|integer",
              "An element's state, a character's costume, or the value of an integer.",
              When::running,
              get_value},
             {"Story.set",
              {id, required("value", ValueType::any).called("string|integer")},
              "",
              "Changes one of those at once. It runs no trigger.",
              When::playing,
              set_value},
             {"Story.room",
              {},
              "string",
              "The id of the room that the player is in.",
              When::running,
              [](ScriptContext& context, Arguments) { return Data(world_of(context).state.player.room); }},
             {"Story.player",
              {},
              "string",
              "The id of the character who is being played.",
              When::running,
              [](ScriptContext& context, Arguments) { return Data(world_of(context).state.player.id); }},
             {"Story.position",
              {id},
              "Vector?",
              "The middle of an element's bottom edge, in the room. Nil if it is not to be seen there.",
              When::running,
              position_of},
             {.name = "Story.run",
              .parameters = {required("instruction", ValueType::text),
                             required("...", ValueType::any).called("string|number|Vector")},
              .help =
                  R"(Starts one step, given as its words: `Story.run("talk", "oswin", "Hello.")`. It does not wait.)",
              .raw = run_step},
             {.name = "Story.wait",
              .help = "Suspends the task that calls it until the steps that it has started are over, as `system: "
                      "[wait]` does.",
              .raw = wait_for_steps},
             {"Story.input",
              {},
              "Input",
              "The player's input in this tick. While a script calls this on every tick, it has the pointer and the "
              "buttons "
              "to itself, and the verbs are hidden.",
              When::playing,
              take_input},
         }});
}

} // namespace tickyard::adventure
