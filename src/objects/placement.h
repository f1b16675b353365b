// What a level's own file says about scripts and objects.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/core/vector.h"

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
};

} // namespace tickyard::objects
