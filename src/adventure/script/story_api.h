#pragma once

#include "objects/api/api.h"

namespace tickyard::adventure {

/// What an adventure's scripts have beyond those of any other game.
void add_story_api(objects::Api& api);

} // namespace tickyard::adventure
