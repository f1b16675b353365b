// Everything that changes while scripts and their objects are played.
#pragma once

#include "core/field_list.h"
#include "objects/bodies/memory.h"
#include "objects/camera_rig.h"
#include "objects/emission.h"
#include "objects/map/maps.h"
#include "objects/model/data_value.h"
#include "objects/model/store_value.h"
#include "objects/space/answers.h"
#include "objects/timer_queue.h"
#include "script/program.h"
#include "tickyard/core/random.h"
#include "tickyard/sim/input.h"
#include "ui/menu.h"

namespace tickyard::objects {

/// A property on its way to a value.
struct Tween {
    Id object = 0;
    /// `COMPONENT.PROPERTY`.
    std::string path;
    SavedData from;
    SavedData to;
    double seconds = 0;
    double elapsed = 0;
    std::string ease;
    bool unscaled = false;

    std::pair<Id, std::string_view> key() const { return {object, path}; }

    TICKYARD_FIELDS(object, path, from, to, seconds, elapsed, ease, unscaled)
};

/// Two things that touched at the end of the last tick.
struct TouchPair {
    Id self = 0;
    Id other = 0;

    auto operator<=>(const TouchPair&) const = default;

    static void fields(auto& pair, auto&& field) {
        field("self", pair.self);
        field("other", pair.other);
    }
};

/// A solid that had no room to push a body, and so passes through it for as long as the two overlap.
struct Squeeze {
    Id body = 0;
    Id solid = 0;

    bool operator==(const Squeeze&) const = default;

    TICKYARD_FIELDS(body, solid)
};

/// A move that a script made in the last tick, which was too long to be taken for motion by itself. See trails.h.
struct LongMove {
    Id object = 0;
    Vec3 move;

    TICKYARD_FIELDS(object, move)
};

/// A point that the flow field of a crowd leads to. See paths/crowds.h.
struct FlowGoal {
    /// A hash of what its members have in common.
    Hash crowd = 0;
    Vec3 at;
    /// The tick on which it is dropped.
    std::int64_t until = 0;
    /// Where the goal was, if this is only the nearest place to it that some of the crowd can get to.
    std::optional<Vec3> instead_of;

    TICKYARD_FIELDS(crowd, at, until, instead_of)
};

/// Which of four ways a player is pushing, and for how many ticks so far.
struct StickRepeat {
    Stick way;
    std::int64_t ticks = 0;

    TICKYARD_FIELDS(way, ticks)
};

struct StoreField {
    Store store;
    /// What the last load or reload set aside, until that has been told.
    std::vector<std::string> set_aside_names;

    void take(FittedStore fitted) {
        store = std::move(fitted.store);
        set_aside_names = std::move(fitted.set_aside_names);
    }

    Value to_value() const { return saved_form(store); }
    void read(const Value& value) { take(load_store(value, store.catalogue())); }
    void hash_into(Hasher& hasher) const {
        hasher.add(store.next_id());
        hasher.add(store.hash());
    }
};

/// What `init` is given, and is given again by a restart.
struct Start {
    /// Empty for the first.
    std::string level;
    SavedData carry;

    TICKYARD_FIELDS(level, carry)
};

struct Ending {
    std::int64_t tick = 0;
    /// The engine shows a banner, and Start plays again.
    bool announced = true;
    std::string text;

    TICKYARD_FIELDS(tick, announced, text)
};

/// The objects in Lua's heap that `saved` is made of.
struct SavedObjects {
    script::Ref table = 0;
    /// In order.
    std::vector<script::Ref> all;
};

inline constexpr double fastest_time_scale = 16;

/// Rounds down, but allows for the error in a sum of fractions.
inline std::int64_t whole_ticks(double ticks) {
    return static_cast<std::int64_t>(std::floor(ticks + 1e-6));
}

/// How far the view has come forward from the active camera object, to stay clear of walls.
struct CameraPull {
    CameraArm arm;
    Vec3 shift;
    /// Where the arm began on the last tick.
    Vec3 pivot;

    TICKYARD_FIELDS(arm, shift, pivot)
};

struct ObjectState {
    explicit ObjectState(const Catalogue& catalogue) : objects{Store(catalogue)} {}

    /// All that the scripts can reach.
    script::Snapshot lua;
    /// The script's `saved`, as the host keeps it.
    SavedData saved{Table{}};
    /// A cache, so that a tick which leaves `saved` alone need not read it. Null if the heap's may differ from that.
    std::shared_ptr<const SavedObjects> saved_objects;
    StoreField objects;
    Start start;
    std::optional<Ending> ending;
    MapState map;
    /// Ticks since `init`.
    std::int64_t tick = 0;
    /// How fast game time runs, and the ticks by which it has fallen behind `tick`.
    double time_scale = 1;
    double ticks_lost = 0;
    /// `game_ticks` and `tick` in seconds, for what knows no tick rate. They are not saved.
    double clock = 0;
    double unscaled_clock = 0;
    Random random;
    /// The first are due at ticks of game time, and the second at real ones.
    TimerQueue timers;
    TimerQueue unscaled_timers;
    std::int64_t next_timer = 1;
    SortedList<Tween> tweens;
    /// In order, and each both ways round.
    std::vector<TouchPair> touch_pairs;
    Unhashed<std::vector<Squeeze>> squeezes;
    /// In order of object.
    Unhashed<std::vector<LongMove>> long_moves;
    std::vector<FlowGoal> flow_goals;
    /// Of the rigid bodies. The second changes only when one wakes, falls asleep or is destroyed, which the count
    /// shows.
    SharedImpulses awake_impulses;
    SharedImpulses asleep_impulses;
    Unhashed<std::int64_t> sleepers;
    Answers answers;
    /// Each player's buttons on the last tick, which tell a press from a hold.
    std::vector<Buttons> held;
    std::vector<std::vector<std::string>> held_actions;
    std::vector<StickRepeat> stick_repeats;
    /// The buttons and the mouse movement of the ticks that a kind's fixed step has skipped, for its next one.
    std::vector<Input> skipped_inputs;
    /// A script read an input's `text` in the last tick.
    bool reads_text = false;
    /// Those that the last tick showed.
    std::vector<ui::Menu> menus;
    /// The layout's `object` lines and the map's entities that have been made, even if since destroyed.
    std::vector<std::string> placed;
    /// Counts the jumps of a scripted camera, for `Camera::cut`.
    std::uint32_t cuts = 0;
    Id camera = 0;
    Unhashed<CameraPull> camera_pull;
    /// No tick reads these two. Only the view does.
    Unhashed<Emissions> emissions;
    Unhashed<Shake> shake;

    /// Game time, in ticks.
    double game_ticks() const { return static_cast<double>(tick) - ticks_lost; }
    std::int64_t whole_game_ticks() const { return whole_ticks(game_ticks()); }

    void set_clocks(double rate) {
        clock = game_ticks() / rate;
        unscaled_clock = static_cast<double>(tick) / rate;
    }
    double clock_of(const Emission& emission) const { return emission.unscaled ? unscaled_clock : clock; }

    static void fields(auto& self, auto&& field) {
        field("lua", self.lua);
        field("saved", self.saved);
        field("objects", self.objects);
        field("start", self.start);
        field("ending", self.ending);
        field("map", self.map);
        field("tick", self.tick);
        field("time_scale", self.time_scale);
        field("ticks_lost", self.ticks_lost);
        field("random", self.random);
        field("timers", self.timers);
        field("unscaled_timers", self.unscaled_timers);
        field("next_timer", self.next_timer);
        field("tweens", self.tweens);
        field("meetings", self.touch_pairs);
        field("squeezes", self.squeezes);
        field("leaps", self.long_moves);
        field("flow_goals", self.flow_goals);
        field("awake_impulses", self.awake_impulses);
        field("asleep_impulses", self.asleep_impulses);
        field("sleepers", self.sleepers);
        field("answers", self.answers);
        field("held", self.held);
        field("held_actions", self.held_actions);
        field("skipped_inputs", self.skipped_inputs);
        field("reads_text", self.reads_text);
        field("menus", self.menus);
        field("leans", self.stick_repeats);
        field("placed", self.placed);
        field("cuts", self.cuts);
        field("camera", self.camera);
        field("emissions", self.emissions);
        field("shake", self.shake);
        field("camera_pull", self.camera_pull);
    }
};

} // namespace tickyard::objects
