#pragma once

#include "course/layout/layout.h"
#include "course/state.h"
#include "objects/state.h"

namespace tickyard::course {

/// Health, stamina, goals and the clock, and a banner on dying or finishing.
Overlay player_hud(const Layout& layout, const Tuning& tuning, const CourseState& state, const Player& player,
                   const objects::Ending& ending);

/// The free camera's place, ready to be typed into a `view` line.
Overlay flying_hud(std::string_view view, const Camera& camera);

} // namespace tickyard::course
