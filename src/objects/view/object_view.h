#pragma once

#include "objects/rules.h"
#include "objects/space/terrain.h"
#include "objects/state.h"

namespace tickyard::objects {

/// The active camera object's view, if there is one.
std::optional<Camera> scripted_camera(const ObjectState& state);

/// For a game with no camera of its own: a view of all that it has.
Camera overview(const Store& store);

/// Adds the objects' meshes, lights, labels and sounds to a scene that has its camera and atmosphere. With `shaded`,
/// the level keeps the sun off those in its shadow.
void draw_objects(Scene& scene, const Rules& rules, const Store& store, const Terrain& terrain, bool shaded);

} // namespace tickyard::objects
