// The parts of Tiled's files that stand by themselves: properties, shapes and a layer's cells.
#pragma once

#include "formats/tile_map.h"
#include "formats/tiled_document.h"

namespace tickyard::tilemap {

/// Adds an element's custom properties, each in place of any that has its name.
void read_properties(const Element& owner, std::vector<Field>& fields);

/// Whether they have a `solid` or a `collides` that is true.
bool says_solid(const std::vector<Field>& fields);

/// An object's shape, from its own x and y and before it is turned. A point has no points.
Outline read_outline(const Element& object, Vec2 size);

/// With its flags. 0 if the element has none.
std::uint32_t read_gid(const Element& element);

/// `data` says how they are encoded. `holder` is that same element, or one of its chunks.
std::vector<int> read_gids(const Element& data, const Element& holder, std::size_t count);

} // namespace tickyard::tilemap
