// Debug drawing: what the mover sees.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"
#include "tickyard/sim/game.h"

namespace tickyard::course {

inline constexpr std::string_view collision_layer = "collision";
inline constexpr std::string_view body_layer = "body";
inline constexpr std::string_view rays_layer = "rays";
inline constexpr std::string_view contacts_layer = "contacts";

enum class Surface : std::uint8_t { floor, step, wall, ceiling };

/// What a triangle is to a walking body.
Surface surface_of(const Triangle& triangle, const Tuning& tuning);

/// The triangles near the scene's camera, if the viewer has asked for them.
void draw_collision_layer(Scene& scene, const Viewer& viewer, const Tuning& tuning, const Solids& solids);

/// Whichever of the body, its rays and its contacts the viewer has asked for.
void draw_body_layers(Scene& scene, const Viewer& viewer, const Body& body, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
