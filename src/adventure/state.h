// All that changes in an adventure, but for the states of its elements. It names things by their ids, so it outlives
// an edit of the files.
#pragma once

#include "adventure/story/step.h"
#include "core/field_list.h"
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

    TICKYARD_FIELDS(id, room, at, looking_right, route, then_faces, pose, posed_at, pose_left)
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

    TICKYARD_FIELDS(id, at, z, visible, playing, since)
};

struct Speech {
    std::string who;
    /// As written, in whatever language it is shown.
    std::string text;
    std::int32_t ticks_left = 0;

    TICKYARD_FIELDS(who, text, ticks_left)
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

    TICKYARD_FIELDS(steps, subject, sleep, dialog, line, choosing, mark)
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
    }
};

} // namespace tickyard::adventure
