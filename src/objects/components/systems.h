// What the built-in components do on each tick.
#pragma once

#include "objects/script_context.h"

namespace tickyard::objects {

void run_animations(ScriptContext& context);

/// The frame, from 1, that a tag of an Aseprite file shows so many seconds after it began.
std::int64_t frame_of_clip(const ScriptContext& context, std::string_view image, std::string_view clip, double time);

/// Puts each object that has an `attachment` on its bone.
void run_attachments(ScriptContext& context);

void run_tweens(ScriptContext& context);
/// Those of the scripts' own tables.
void run_field_tweens(ScriptContext& context);

/// The solids that have moved so far push and carry those with `locomotion`, and then each of those makes its own move.
void run_locomotion(ScriptContext& context);

/// Pushes a `pushable` that is within `reach` ahead of a shape which is not an object's, as far as `move` goes into it.
void push_ahead(ScriptContext& context, const Convex& shape, Vec3 move, float reach);

/// Makes what is due.
void run_spawners(ScriptContext& context);

/// Brings each spawner's `alive` and `objects` up to date.
void count_spawned(ScriptContext& context);

/// Those of all the objects that have moved, or none if no script listens for touches.
std::vector<Trail> trails_for_touches(ScriptContext& context);

/// Calls the hooks of users' components that tell of what they have met, at the end of the tick or on the way there.
void report_touches(ScriptContext& context, std::vector<Trail> trails);

/// Brings each emitter's emission up to date, and drops those whose particles have all died.
void run_particles(ScriptContext& context);

/// `options` has any of `particle_look_properties`.
void add_burst(ScriptContext& context, Vec3 at, std::int64_t count, const Data& options);

/// Which way is up: -y in a flat game.
inline Vec3 upwards(const LoadedScripts& scripts) {
    return scripts.is_flat() ? Vec3{0, -1, 0} : up;
}

/// Chooses the active camera, and moves and turns it.
void aim_camera(ScriptContext& context);

} // namespace tickyard::objects
