#pragma once

#include "objects/api/api.h"

namespace tickyard::sand {

/// What a sand level's scripts have beyond those of any other game.
void add_sand_api(objects::Api& api);

void add_players(objects::Chapter& chapter);

const objects::Class& player_class();

/// A handle's id is the perk's level.
const objects::Class& shot_class();

} // namespace tickyard::sand
