#pragma once

#include "objects/model/data.h"
#include "objects/settings.h"

namespace tickyard::objects {

/// Takes the options `actions`, `keys` and `controls` of `Game`.
void declare_controls(const Data& options, const Place& place, Settings& settings);

/// Adds the actions that menus are worked by, unless the game has its own of those names.
void add_menu_actions(Settings& settings);

} // namespace tickyard::objects
