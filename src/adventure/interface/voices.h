// How long lines last and how they sound. Both depend on the player's language and preferences, which are no part of
// the state, so the interface plays the voices and tells the game the lengths.
#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// A `pace` command for each new line that has a voice, or for all of them if the text speed is not the usual one.
std::vector<std::string> pacing_commands(const World& world, const Translator& translate, float text_speed);

void add_voices(Scene& scene, const World& world, const Translator& translate);

} // namespace tickyard::adventure
