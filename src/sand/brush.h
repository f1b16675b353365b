// Painting atoms: by a script, a command, or the brush of a level with no characters.
#pragma once

#include "sand/world.h"

namespace tickyard::sand {

inline constexpr float widest_brush = 512;

/// Replaces every atom of a rectangle, or of a disc. Air erases.
void paint(World& world, Code code, Area area);
void paint(World& world, Code code, Vec2 centre, float radius);

/// Null if there are too many bodies.
RigidBody* drop_crate(World& world, Code code, Vec2 centre, Cell size);

/// The materials to choose from, in order.
std::vector<const Material*> palette_of(const Materials& materials);

void use_brush(World& world, Brush& brush, const Input& input, Tick& tick);

} // namespace tickyard::sand
