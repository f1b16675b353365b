#pragma once

#include "objects/kind.h"

namespace tickyard::sand {

/// A falling-sand level: a YAML file with `kind: sand`, or an LDtk project.
const objects::Kind& kind();

} // namespace tickyard::sand
