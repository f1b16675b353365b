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
    /// A script has asked to begin afresh once the turn is over.
    std::optional<Start> next_start;
    /// The task that is running, and the seconds that it has asked to wait for.
    lua_State* task = nullptr;
    double task_wait = 0;
    /// While a timer runs, its `rounding`.
    double timer_rounding = 0;
    /// Only while drawing.
    Canvas* canvas = nullptr;
    /// Only while the files load.
    const Loading* loading = nullptr;

    /// Call it once nothing more will change. A turn that throws an Error may go without.
    void end_turn();

    double dt() const { return 1.0 / rate; }

    /// The id of the handle of `queries[0]`. One that a script has kept from an earlier tick has another.
    Id first_query() const { return state.tick % (Id{1} << 24) << 24; }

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
