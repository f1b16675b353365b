#pragma once

#include "core/yaml.h"
#include "tickyard/core/vector.h"

namespace tickyard::objects {

/// A name, a list of red, green and blue, or "#rrggbb". It reports one that will not do. Null gives nothing.
std::optional<Vec3> read_colour(const YamlFile& file, const YamlNode* node);

} // namespace tickyard::objects
