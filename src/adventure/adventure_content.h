#pragma once

#include "adventure/story/story.h"
#include "sim/content.h"

namespace tickyard::adventure {

/// Whether a YAML file is a room, or says `kind: adventure`. One with a syntax error is judged by the look of its
/// lines.
bool is_adventure(std::string_view bytes);

/// Null if it reported an error.
std::shared_ptr<const Content> load_adventure(Files& files, const std::string& path, Diagnostics& diagnostics);

/// Null if it is another kind of game.
const Story* story_of(const Content& content);

} // namespace tickyard::adventure
