#pragma once

#include "objects/loaded_scripts.h"
#include "objects/space/terrain.h"
#include "objects/state.h"

namespace tickyard::objects {

/// The active camera object's view, if there is one.
std::optional<Camera> scripted_camera(const ObjectState& state);

/// A plain game's: that one, or else a view of all that it has, or of a flat world's top left.
Camera own_camera(const LoadedScripts& scripts, const ObjectState& state);

/// Adds the objects' meshes, sprites, lights, labels and sounds to a scene that has its camera and atmosphere. With
/// `shaded`, the level keeps the sun off those in its shadow.
void draw_objects(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, const Terrain& terrain,
                  bool shaded);

} // namespace tickyard::objects
