// What a level's own file says about scripts and objects.
#pragma once

#include "core/diagnostics.h"
#include "tickyard/core/vector.h"

#include <span>
#include <vector>

namespace tickyard::objects {

/// A layout's `script` line, or a game's main file.
struct ScriptName {
    std::string path;
    Place named_at;
    /// If this is not empty, it is the script, and no file is read.
    std::string code;
};

/// A layout's `object` line.
struct Placement {
    std::string name;
    std::string template_name;
    Vec3 at;
    float heading = 0;
    /// `COMPONENT.PROPERTY`, and its value as written.
    std::vector<std::pair<std::string, std::string>> properties;
    Place place;
    /// It is a map's entity, which makes nothing unless a template has the name of its class.
    bool is_entity = false;
    /// Of a trigger's brushes, which become its collider. Otherwise zero.
    Vec3 half_size;
};

/// Says, once for each class, that a map's entities are left out.
void warn_of_unknown_entities(std::span<const Placement> left_out, Diagnostics& diagnostics);

} // namespace tickyard::objects
