// The .map files that TrenchBroom writes, in the standard and the Valve 220 formats. Distances are the map's own units.
#pragma once

#include "core/diagnostics.h"
#include "tickyard/core/vector.h"

#include <map>

namespace tickyard::quake {

struct Corner {
    Vec3 position;
    /// In the pixels of the face's texture.
    Vec2 texel;
};

struct Face {
    std::string texture;
    Vec3 normal;
    /// Counter-clockwise from outside.
    std::vector<Corner> corners;
};

/// A convex solid.
struct Brush {
    std::vector<Face> faces;
};

struct Entity {
    Place place;
    std::map<std::string, std::string, std::less<>> properties;
    std::vector<Brush> brushes;

    /// Empty if it has none.
    std::string_view text(std::string_view key) const;
    /// Of a property such as "0 -64 24". None if any word of it is not a number.
    std::vector<float> numbers(std::string_view key) const;
};

/// Leaves out the layers that TrenchBroom marks as omitted from export. Throws an Error, with its line, for a mistake,
/// and warns of what it leaves out for any other reason.
std::vector<Entity> read_map(const std::string& name, std::string_view bytes, Diagnostics& diagnostics);

} // namespace tickyard::quake
