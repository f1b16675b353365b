// Painting atoms: by a script, a command, or the brush of a level with no characters.
#pragma once

#include "core/function_ref.h"
#include "sand/world.h"

namespace tickyard::sand {

inline constexpr float widest_brush = 512;

/// Replaces every atom of a rectangle, or of a disc. Air erases.
void paint(World& world, Code code, Area area);
void paint(World& world, Code code, Vec2 centre, float radius);

/// Replaces the atoms of the cells that have a material. In `init`, it makes the level a generated one: nothing falls
/// for being cut loose while it runs, and whatever floats at its end is anchored, as in a level that was drawn.
void draw_terrain(World& world, Area area, FunctionRef<std::optional<Code>(Cell)> material_at);

/// False if there is no room for it. With too many bodies it crumbles.
bool drop_crate(World& world, Code code, Vec2 centre, Cell size);

/// Asked on each tick of a stroke, with whose it is and what of.
using MayPaint = FunctionRef<bool(std::size_t, Code)>;

void use_brush(World& world, std::size_t seat, const Input& given, Tick& tick, MayPaint may_paint);

} // namespace tickyard::sand
