#pragma once

#include "objects/api/api.h"

namespace tickyard::objects {

/// From the options of `MakeMap`. Throws an Error that says which is wrong.
MapPlan plan_map(const ScriptContext& context, const Data& options);

const Class& map_tile_class();

} // namespace tickyard::objects
