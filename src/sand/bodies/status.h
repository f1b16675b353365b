// What characters catch from atoms and shots, such as fire and poison.
#pragma once

#include "sand/bodies/character.h"

namespace tickyard::sand {

/// Ticks left of a status, by its name.
std::int32_t ticks_of(const Character& character, std::string_view status);
void set_status(Character& character, std::string_view status, std::int32_t ticks);

/// Gives it for its whole duration, unless the character is immune to it. An unknown name does nothing.
void afflict(Character& character, const Physique& physique, std::string_view status, const Materials& materials);

/// Catches the statuses of the atoms that it touches, and counts the others down. Returns the tick's damage.
float run_statuses(Character& character, const Physique& physique, const GridContext& context);

/// What its statuses multiply its speed by.
float speed_factor(const Character& character, const Materials& materials);

} // namespace tickyard::sand
