#pragma once

#include "objects/rules.h"
#include "objects/space/space.h"
#include "objects/space/trails.h"

namespace tickyard::objects {

class Canvas;
class Machine;

enum class Phase : std::uint8_t { loading = 1, playing = 2, drawing = 4 };

/// One visit to the scripts, such as a tick or a picture: all that the API works on.
struct Turn {
    Turn(Phase of, const Rules& game_rules, ObjectState& game_state, Terrain& ground, Machine& lua, int ticks_a_second,
         Tick& sink)
        : phase(of), rules(game_rules), state(game_state), store(game_state.objects.store), terrain(ground),
          space(store, ground, rules.is_flat()), trails(store, rules.is_flat()), machine(lua), rate(ticks_a_second),
          tick(sink) {}

    const Phase phase;
    const Rules& rules;
    ObjectState& state;
    Store& store;
    Terrain& terrain;
    Space space;
    /// Only in a tick.
    Trails trails;
    Machine& machine;
    const int rate;
    Tick& tick;

    /// Those that the script has made, of which `queries()` returns some.
    RecycledVector<Query> queries;
    /// A script has asked to begin afresh once the turn is over.
    std::optional<Start> next_start;
    /// While a timer runs, its `rounding`.
    double timer_rounding = 0;
    /// Of the timers' data, once that has been needed.
    std::optional<std::size_t> timer_bytes;
    /// Only while drawing.
    Canvas* canvas = nullptr;
    /// Only the first time that the files run.
    const Loading* loading = nullptr;

    double dt() const { return 1.0 / rate; }

    /// At least 1.
    std::int64_t ticks(double seconds) const { return std::max<std::int64_t>(std::llround(seconds * rate), 1); }

    void say(Message message) const;

    /// A script's writes. They warn of files that were not loaded.
    Id make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings);
    void apply(Id id, std::span<const Setting> settings);
    void check_asset(const std::string& name) const;
    void check_assets(std::span<const Setting> settings) const;

    /// Where an object or a player is; nothing if it has gone.
    std::optional<Pose> pose_of(Id id) const;
};

std::optional<Pose> pose_of(Id id, const Store& store, const Terrain& terrain);

} // namespace tickyard::objects
