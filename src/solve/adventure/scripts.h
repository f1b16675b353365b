// What can be known of an adventure's Lua without running it.
#pragma once

#include "adventure/story/story.h"

namespace tickyard::solve {

/// If not, they are only decoration, and the search pays them no heed.
bool scripts_touch_story(const adventure::Story& story);

/// Whether they may read or set that element. They may if they have or are given its id, or put any id together as they
/// run.
bool scripts_may_name(const adventure::Story& story, const std::string& id);

/// Why what they do may depend on more than the commands that led up to it. Nothing if it cannot.
std::optional<Message> unpredictable_script(const adventure::Story& story);

} // namespace tickyard::solve
