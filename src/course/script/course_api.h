// What scripts in a course have beyond those of any other game.
#pragma once

#include "objects/api/api.h"

namespace tickyard::course {

const objects::Api& course_api();

const objects::Class& player_class();

using objects::id_of_player;
using objects::player_of_id;

} // namespace tickyard::course
