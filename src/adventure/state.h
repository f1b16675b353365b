// All that changes in an adventure, but for the states of its elements. It names things by their ids, so it outlives
// an edit of the files.
//
// Actions run in threads. The player's own is the one with no name. Each timer, region and background action has
// another, which is named after it. Whatever takes time notes the thread that started it, since a `wait` waits only
// for its own.
#pragma once

#include "adventure/story/skin.h"
#include "adventure/story/step.h"
#include "core/field_list.h"
#include "core/unhashed.h"
#include "objects/camera_rig.h"
#include "tickyard/core/vector.h"

#include <optional>

namespace tickyard::adventure {

/// A character in one room.
struct Person {
    std::string id;
    std::string room;
    Vec2 at;
    bool looking_right = true;
    /// The turning points that are still to come, and the x that the walker faces after the last.
    std::vector<Vec2> route;
    std::optional<float> then_faces;
    std::string pose;
    std::int64_t posed_at = 0;
    std::int32_t pose_left = 0;
    /// The pose lasts until it is stopped, or the character walks.
    bool holds_pose = false;
    /// Up or down, for one who has pictures of those. Otherwise `looking_right` says.
    std::optional<Facing> turned;
    /// It has been played or has followed the player, so it is in this room alone, whichever rooms list it.
    bool roams = false;
    bool follows = false;
    std::string thread;

    Facing facing() const { return turned.value_or(looking_right ? Facing::right : Facing::left); }

    TICKYARD_FIELDS(id, room, at, looking_right, route, then_faces, pose, posed_at, pose_left)
    TICKYARD_ADDED_FIELDS(holds_pose, turned, roams, follows, thread)
};

/// What steps have done to an element. Whatever is not set is as the files have it.
struct ElementOverride {
    std::string id;
    std::optional<Vec2> at;
    std::optional<float> z;
    std::optional<bool> visible;
    /// Whether its frames are running, and since which tick.
    std::optional<bool> playing;
    std::int64_t since = 0;
    std::string thread;

    TICKYARD_FIELDS(id, at, z, visible, playing, since)
    TICKYARD_ADDED_FIELDS(thread)
};

/// An element on its way in a `move` step.
struct Glide {
    std::string id;
    Vec2 from;
    Vec2 to;
    std::int32_t ticks = 0;
    std::int32_t age = 0;
    std::string thread;

    TICKYARD_FIELDS(id, from, to, ticks, age, thread)
};

/// An object that a playable character carries while another is being played.
struct Belonging {
    std::string id;
    std::string owner;

    TICKYARD_FIELDS(id, owner)
};

struct RunningTimer {
    std::string id;
    /// Since it was last due.
    std::int32_t ticks = 0;

    TICKYARD_FIELDS(id, ticks)
};

struct KeyPress {
    std::string value;
    std::int64_t tick = 0;

    TICKYARD_FIELDS(value, tick)
};

struct Speech {
    std::string who;
    /// As written, in whatever language it is shown.
    std::string text;
    std::int32_t ticks_left = 0;
    Unhashed<std::int64_t> since;
    /// Whether a `pace` command has set its length.
    Unhashed<bool> paced;
    std::string thread;

    TICKYARD_FIELDS(who, text, ticks_left, since, paced)
    TICKYARD_ADDED_FIELDS(thread)
};

/// A sound or a piece of music.
struct PlayingSound {
    std::string id;
    std::int64_t since = 0;

    TICKYARD_FIELDS(id, since)
};

/// A list of steps that is running, or a dialog.
struct RunningAction {
    /// Those that are left.
    Steps steps;
    /// What was clicked: an empty `goto` or `look` means it.
    std::string subject;
    std::int32_t sleep = 0;

    std::string dialog;
    /// The entry that comes next, or whose choices are open.
    std::int32_t line = 0;
    bool choosing = false;
    /// That entry's label or text, by which it is found again after an edit.
    std::string mark;

    /// What set it off, if that was not the player. It stays when the action comes to the player's thread.
    std::string source;
    std::string thread;
    bool is_cutscene = false;
    /// The id of the Lua task that gives it its steps, or 0; and whether that is waiting for them to end.
    std::int64_t script = 0;
    bool script_waits = false;

    /// A new one, in the same thread.
    RunningAction child(Steps of) const {
        return {.steps = std::move(of), .subject = subject, .source = source, .thread = thread};
    }

    TICKYARD_FIELDS(steps, subject, sleep, dialog, line, choosing, mark)
    TICKYARD_ADDED_FIELDS(source, thread, is_cutscene, script, script_waits)
};

struct CameraState : objects::Fade {
    /// The middle of what is seen, and where a step has sent it.
    float x = 0;
    std::optional<float> target;
    std::uint32_t cuts = 0;
    /// A room was entered in the dark, and no step has faded since.
    bool owes_light = false;
    float shake = 0;
    std::int32_t shake_left = 0;
    /// The y of the middle, which can change only while it is zoomed in; and where a step has sent it.
    float y = room_size.y / 2;
    std::optional<float> target_y;
    float zoom = 1;
    float zooming_to = 1;
    std::int32_t zoom_left = 0;
    std::string fade_thread;
    std::string shake_thread;
    std::string move_thread;

    TICKYARD_ADDED_FIELDS(y, target_y, zoom, zooming_to, zoom_left, fade_thread, shake_thread, move_thread)

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("target", self.target);
        field("cuts", self.cuts);
        Fade::fields(self, field);
        field("owes_light", self.owes_light);
        field("shake", self.shake);
        field("shake_left", self.shake_left);
    }
};

struct State {
    std::int64_t ticks = 0;
    bool finished = false;
    /// The player's room is the one in view.
    Person player;
    /// The others, once a step has moved or turned them.
    std::vector<Person> people;
    std::vector<ElementOverride> changes;
    /// In the order that they were picked up.
    std::vector<std::string> inventory;

    /// Those that were started later come later.
    std::vector<RunningAction> tasks;
    std::int32_t locks = 0;
    std::vector<Speech> speech;
    std::string said;
    /// The `once` choices that have been made.
    std::vector<std::string> spent;
    /// These count round the default replies and the hints.
    std::uint32_t replies = 0;
    std::uint32_t hints = 0;

    /// The windows and keypads that are open. The last is on top.
    std::vector<std::string> windows;
    std::vector<std::string> typed;
    std::optional<std::int64_t> mistyped_at;

    CameraState camera;
    std::vector<PlayingSound> sounds;
    Unhashed<std::optional<KeyPress>> last_key;

    std::vector<Glide> glides;
    std::vector<Belonging> belongings;
    std::vector<RunningTimer> timers;
    /// The regions that the player is in, and the barriers that the routes of this room were planned round.
    std::vector<std::string> regions;
    std::uint32_t barriers = 0;
    /// Counts `random` steps.
    std::uint32_t rolls = 0;
    /// A script asked for the player's input in the last tick, and so gets the next tick's.
    bool script_has_input = false;
    /// The Lua tasks of actions that have been given up, until the scripts next run.
    std::vector<std::int64_t> abandoned_scripts;

    TICKYARD_ADDED_FIELDS(glides, belongings, timers, regions, barriers, rolls, script_has_input, abandoned_scripts)

    static void fields(auto& self, auto&& field) {
        field("ticks", self.ticks);
        field("finished", self.finished);
        field("player", self.player);
        field("people", self.people);
        field("changes", self.changes);
        field("inventory", self.inventory);
        field("tasks", self.tasks);
        field("locks", self.locks);
        field("speech", self.speech);
        field("said", self.said);
        field("spent", self.spent);
        field("replies", self.replies);
        field("hints", self.hints);
        field("windows", self.windows);
        field("typed", self.typed);
        field("mistyped_at", self.mistyped_at);
        field("shot", self.camera);
        field("noises", self.sounds);
        field("last_key", self.last_key);
    }
};

} // namespace tickyard::adventure
