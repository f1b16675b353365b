// What scripts in a course have beyond those of any other game.
#pragma once

#include "objects/api/api.h"

namespace tickyard::course {

const objects::Api& course_api();

const objects::Class& player_class();

/// Players count from 0 here, and their ids down from -1.
constexpr objects::Id id_of_player(std::size_t player) {
    return -1 - static_cast<objects::Id>(player);
}

constexpr std::size_t player_of_id(objects::Id id) {
    return static_cast<std::size_t>(-1 - id);
}

} // namespace tickyard::course
