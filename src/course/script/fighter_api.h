// Targets and fighters, as scripts see them.
#pragma once

#include "objects/api/api.h"

namespace tickyard::course {

const objects::Class& fighter_class();

/// What a Player and a Fighter both have of melee.
std::vector<objects::Member> fighting_members();
objects::Function hurt_method(const std::string& owner);

objects::Chapter fighters_chapter();
std::vector<objects::Function> melee_callbacks();

} // namespace tickyard::course
