// Debug drawing: what melee and the fighters see.
#pragma once

#include "course/world.h"

namespace tickyard::course {

inline constexpr std::string_view reach_layer = "reach";
inline constexpr std::string_view move_layer = "move";
inline constexpr std::string_view routes_layer = "routes";

/// Whichever of the watched player's reach, the timelines of both sides' moves, and the fighters' routes the
/// viewer has asked for.
void draw_fight_layers(Scene& scene, const Viewer& viewer, const World& world, const Player& watched);

} // namespace tickyard::course
