#pragma once

#include "objects/api/api.h"

namespace tickyard::sand {

/// What a sand level's scripts can call.
const objects::Api& sand_api();

/// The part of that which other kinds of game lack.
void add_sand_api(objects::Api& api);

const objects::Class& character_class();

} // namespace tickyard::sand
