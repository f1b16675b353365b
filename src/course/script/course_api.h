// What scripts in a course have beyond those of any other game.
#pragma once

#include "objects/api/api.h"

namespace tickyard::course {

void add_course_api(objects::Api& api);

const objects::Class& player_class();

using objects::id_of_player;
using objects::player_of_id;

} // namespace tickyard::course
