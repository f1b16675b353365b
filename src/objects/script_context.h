#pragma once

#include "objects/loaded_scripts.h"
#include "objects/space/space.h"
#include "objects/space/trails.h"

struct lua_State; // NOLINT(readability-identifier-naming)

namespace tickyard::objects {

class Canvas;
class LuaVm;
struct Caches;

enum class Phase : std::uint8_t { loading = 1, playing = 2, drawing = 4 };

/// A walker that has run into a rigid body.
struct Lean {
    /// The part of the body.
    Id on = 0;
    /// The walker's middle, and the direction in which it presses.
    Vec3 from;
    Vec3 way;
    /// How fast it meant to go that way.
    float speed = 0;
    float mass = 0;
};

/// One visit to the scripts, such as a tick or a picture: all that the API works on.
struct ScriptContext {
    ScriptContext(Phase of, const LoadedScripts& loaded, ObjectState& game_state, Terrain& ground, Caches& kept,
                  Tick& sink);

    const Phase phase;
    const LoadedScripts& scripts;
    ObjectState& state;
    Store& store;
    Terrain& terrain;
    Space space;
    /// Only in a tick.
    Trails trails;
    Caches& caches;
    LuaVm& vm;
    const int rate;
    Tick& tick;

    /// Those that the script has made, of which `queries()` returns some.
    std::vector<Query> queries;
    /// Those of `locomotion` in this tick.
    std::vector<Lean> leans;
    /// A script has asked to begin afresh once the turn is over.
    std::optional<Start> next_start;
    /// The task that is running, its id, and the seconds that it has asked to wait for.
    lua_State* task = nullptr;
    std::int64_t task_id = 0;
    double task_wait = 0;
    /// What a timer that is set now counts from: a tick of game time or a real one, and a fraction of the next. While
    /// a timer runs, that is its own exact time.
    struct TimerBase {
        std::int64_t tick = 0;
        double rounding = 0;
        bool unscaled = false;
    };
    std::optional<TimerBase> timer_base;
    /// The ticks of game time in this tick, and how many whole ones it completes.
    double scale = 1;
    int whole_ticks_passing = 1;
    /// Each player's step through a grid or a menu in this tick, with y up.
    std::array<Stick, most_players> nudges{};
    /// The menus that the last tick showed, and what the players have done to each in this one.
    std::vector<std::pair<ui::Menu, ui::MenuEvent>> last_menus;
    /// Only while drawing.
    Canvas* canvas = nullptr;
    Preferences preferences;
    /// Only while the files load.
    const Loading* loading = nullptr;

    /// Call it once nothing more will change. A turn that throws an Error may go without.
    void end_turn();

    /// Seconds of game time in this tick.
    double dt() const { return scale / rate; }

    /// The same two as an object meets them, which may be exempt from `TimeScale`.
    double scale_of(const Object& object) const { return scale == 1 || object.has(Slot::unscaled) ? 1 : scale; }
    double dt_of(const Object& object) const { return scale_of(object) / rate; }

    /// Whether the timers and tweens that are started now run in real time.
    bool is_unscaled() const { return timer_base && timer_base->unscaled; }

    /// The id of the handle of `queries[0]`. One that a script has kept from an earlier tick has another.
    Id first_query() const { return state.tick % (Id{1} << 24) << 24; }

    /// At least 1.
    std::int64_t ticks(double seconds) const { return std::max<std::int64_t>(std::llround(seconds * rate), 1); }

    void say(Message message) const;

    /// A script's writes. They warn of files that were not loaded.
    Id make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings);
    void apply(Id id, std::span<const Setting> settings);
    /// Throws an Error if it hides a part that its model does not have.
    void check_hidden_parts(const Object& object) const;
    void check_asset(const std::string& name) const;
    void check_assets(std::span<const Setting> settings) const;

    /// Where an object or a player is; nothing if it has gone.
    std::optional<Pose> pose_of(Id id) const;
};

/// The object that stands for a player, counted from 0: the one named `player1`, `player2` and so on. The first may
/// also be named `player`, or be what the camera follows. Null if there is none.
const Object* object_of_player(const ObjectState& state, int player);

std::optional<Pose> pose_of(Id id, const Store& store, const Terrain& terrain);

} // namespace tickyard::objects
