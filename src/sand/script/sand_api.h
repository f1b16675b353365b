#pragma once

#include "objects/api/api.h"

namespace tickyard::sand {

/// What a sand level's scripts can call.
const objects::Api& sand_api();

/// The part of that which other kinds of game lack.
void add_sand_api(objects::Api& api);

void add_players(objects::Chapter& chapter);

const objects::Class& player_class();

/// A handle's id is the perk's level.
const objects::Class& shot_class();

} // namespace tickyard::sand
