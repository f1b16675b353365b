// The clock, and work for later.
#include "core/suggest.h"
#include "objects/lua/stack.h"
#include "objects/model/tracks.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr std::size_t most_timers = 100'000;

void make_room_for_timer(Turn& turn, const Data& data) {
    const std::size_t more = bytes_of(data);
    // The running total leaves in those that have gone since, so it is counted afresh before it is believed.
    if (!turn.timer_bytes || *turn.timer_bytes + more > most_data_bytes) {
        turn.timer_bytes = 0;
        for (const Timer& timer : turn.state.timers) {
            *turn.timer_bytes += bytes_of(timer.data.data);
        }
    }
    if (*turn.timer_bytes + more > most_data_bytes) {
        throw too_much_data("the timers");
    }
    *turn.timer_bytes += more;
}

int after(lua_State* lua) {
    Turn& turn = turn_of(lua);
    const double seconds =
        conform(required("seconds", Type::number, "", 0), read(lua, 1, "seconds"), "After: ").number();
    if (lua_type(lua, 2) != LUA_TSTRING) {
        throw Error("After takes the name of a global function, since a function itself cannot be saved",
                    "write After(2, \"open_door\", data), and function open_door(data) ... end");
    }
    const std::string name(text_at(lua, 2));
    const Data data = read_plain(lua, 3, "data", {});
    if (!push_function(lua, name)) {
        const auto functions = turn.machine.global_functions();
        std::vector<std::string_view> names;
        names.reserve(functions.size());
        for (const auto& [known, place] : functions) {
            names.emplace_back(known);
        }
        throw Error(fmt::format("there is no global function '{}'", name),
                    turn.rules.guess_place(name).line > 0 ? "it must not be local" : suggestion(name, names));
    }
    RecycledVector<Timer>& timers = turn.state.timers;
    if (timers.size() >= most_timers) {
        throw Error(fmt::format("{} timers are waiting already", most_timers));
    }
    make_room_for_timer(turn, data);
    const double exact = seconds * turn.rate + turn.timer_rounding;
    const std::int64_t wait = std::max<std::int64_t>(std::llround(exact), 1);
    const double rounding = std::max(exact - static_cast<double>(wait), -0.5);
    const Timer timer{
        turn.state.next_timer++, turn.state.tick + wait, name, {data}, {seconds * turn.rate < 1 ? 0 : rounding}};
    timers.insert(std::ranges::upper_bound(timers, timer.due, {}, &Timer::due), timer);
    lua_pushinteger(lua, timer.id);
    return 1;
}

Data cancel(Turn& turn, Arguments arguments) {
    return std::erase_if(turn.state.timers,
                         [&](const Timer& timer) { return timer.id == arguments[0].get<std::int64_t>(); }) > 0;
}

Data tween(Turn& turn, Arguments arguments) {
    const Object& object = turn.store.at(arguments[0]);
    const std::string path = arguments[1].string();
    const Animated target = animated_at(path, turn.rules.catalogue);
    if (!object.has(turn.rules.catalogue[target.key.slot].component)) {
        throw Error(fmt::format("{} has no {}", object.description(), split_path(path).first));
    }
    Tween made{object.id,
               path,
               {target.part_of(turn.store.get(object, target.key))},
               {value_for(target, arguments[2], turn.rules.catalogue)},
               arguments[3].number(),
               0,
               arguments[4].string()};
    if (!moved_along(made.from.data, made.from.data, made.to.data, 0)) {
        throw Error(
            fmt::format("{} cannot glide from {} to {}", path, source_of(made.from.data), source_of(made.to.data)),
            "both must be numbers, vectors, colours or orientations");
    }
    RecycledVector<Tween>& tweens = turn.state.tweens;
    const auto order = [](const Tween& each) { return std::tie(each.object, each.path); };
    const auto place = std::ranges::lower_bound(tweens, order(made), {}, order);
    *(place != tweens.end() && order(*place) == order(made) ? place : tweens.emplace(place)) = std::move(made);
    return {};
}

Data is_tweening(Turn& turn, Arguments arguments) {
    return std::ranges::binary_search(turn.state.tweens, turn.store.id_of(arguments[0]), {}, &Tween::object);
}

Data seconds_played(Turn& turn, Arguments /*arguments*/) {
    return static_cast<double>(turn.state.tick) / turn.rate;
}

} // namespace

Chapter time_chapter() {
    return {"Time",
            {
                {"Time", {}, "number", "Seconds since `init`, this tick included.", When::running, seconds_played},
                {.name = "After",
                 .parameters = {required("seconds", Type::number), required("name", Type::text), {"data", Type::any}},
                 .returns = "integer",
                 .help = "Calls the global function of that name with a copy of `data`, at the start of a later tick. "
                         "Inside that function the seconds count from its exact time, so a chain does not drift. "
                         "Returns the timer's id.",
                 .raw = after},
                {"Cancel",
                 {{"timer", Type::whole}},
                 "boolean",
                 "Stops a timer. False if it was not waiting.",
                 When::playing,
                 cancel},
                {"Tween",
                 {required("which", Type::object), required("property", Type::text), required("to", Type::any),
                  required("seconds", Type::number, "", 0), Field{"ease", Type::text, "smooth"}.one_of(ease_names())},
                 "",
                 "Glides a property, such as `\"posori.position\"` or `\"posori.position.z\"`, from what it is now. It "
                 "replaces any tween of that "
                 "property, so one of 0 seconds ends it. While it runs it overrides assignments. The ease is `smooth` "
                 "unless given.",
                 When::playing,
                 tween},
                {"Tweening",
                 {required("which", Type::object)},
                 "boolean",
                 "Whether any of its properties is still gliding.",
                 When::running,
                 is_tweening},
            }};
}

} // namespace tickyard::objects
