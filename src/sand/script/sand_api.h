#pragma once

#include "objects/api/api.h"

namespace tickyard::sand {

/// What a sand level's scripts have beyond those of any other game.
void add_sand_api(objects::Api& api);

void add_terrain(objects::Chapter& chapter);
void add_players(objects::Chapter& chapter);
void add_enemies(objects::Api& api);

const objects::Class& player_class();
const objects::Class& enemy_class();

/// Of a player or an enemy. Nil for 0.
objects::Data handle_of(objects::Id id);

/// Calls `on_shot`, the perks' `on_impact` and `on_kill` for all that has happened since the last time.
void tell_of_hits(objects::ScriptContext& context);

/// A handle's id is the perk's level.
const objects::Class& shot_class();

} // namespace tickyard::sand
