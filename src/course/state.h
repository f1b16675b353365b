// Everything that changes while a course is played.
#pragma once

#include "core/field_list.h"
#include "course/movement/follow_camera.h"
#include "course/npc.h"
#include "course/props.h"

#include <vector>

namespace tickyard::course {

inline constexpr int dead_seconds = 3;

struct Player : Person {
    FollowCamera camera;
    int respawns = 0;

    static void fields(auto& self, auto&& field) {
        Person::fields(self, field);
        field("camera", self.camera);
        field("respawns", self.respawns);
    }
};

/// Places are kept by name, so that this still holds after the layout is edited.
struct Progress {
    std::vector<std::string> goals;
    std::vector<std::string> forbidden;
    /// Since the start; it stops at an exit.
    int ticks = 0;
    bool finished = false;

    bool has_reached(std::string_view goal) const { return std::ranges::find(goals, goal) != goals.end(); }
    bool has_entered(std::string_view forbid) const { return std::ranges::find(forbidden, forbid) != forbidden.end(); }

    TICKYARD_FIELDS(goals, forbidden, ticks, finished)
};

/// Where players start and respawn.
struct SpawnPoint {
    /// The spawn it came from; empty if it was given as a point.
    std::string name;
    Vec3 at;
    float heading = 0;

    TICKYARD_FIELDS(name, at, heading)
};

/// A tunable that was changed during play, as it would be written in a layout.
struct Tweak {
    std::string key;
    std::string value;

    bool operator==(const Tweak&) const = default;

    TICKYARD_FIELDS(key, value)
};

/// What scripts have done to a player's model.
struct Acting {
    /// It plays once, over the clips that follow from the player's movement.
    std::string clip;
    std::uint32_t first_tick = 0;
    Vec3 scale{1, 1, 1};

    TICKYARD_FIELDS(clip, first_tick, scale)
};

/// What scripts have done to one player.
struct ScriptedPlayer {
    /// Over the layout's tuning and the state's tweaks.
    std::vector<Tweak> tweaks;
    /// Presses that the mover must not see, until they end.
    Buttons hidden;
    /// The velocity that the player gets back after a tick of being driven by a script.
    std::optional<Vec3> undriven;
    /// The player is to respawn after the next move.
    bool recalled = false;
    /// In order: `body`, and the parts of the HUD, that are not to be drawn.
    Unhashed<std::vector<std::string>> unseen;
    Unhashed<Acting> acting;

    bool shows(std::string_view part) const { return !std::ranges::binary_search(unseen.value, part); }

    TICKYARD_FIELDS(tweaks, hidden, undriven, recalled, unseen, acting)
};

/// Only a course with scripts or objects saves and hashes this.
struct ScriptedState {
    /// What each fresh start begins with.
    std::uint64_t seed = 0;
    std::optional<SpawnPoint> checkpoint;
    std::vector<ScriptedPlayer> players;

    TICKYARD_FIELDS(seed, checkpoint, players)
};

struct CourseState {
    std::uint32_t tick = 0;
    SpawnPoint home;
    std::vector<Player> players;
    Progress progress;
    std::vector<Prop> props;
    std::vector<Tweak> tweaks;
    NpcList npcs;

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("home", self.home);
        field("players", self.players);
        field("progress", self.progress);
        field("props", self.props);
        field("tweaks", self.tweaks);
        field("troupe", self.npcs);
    }
};

} // namespace tickyard::course
