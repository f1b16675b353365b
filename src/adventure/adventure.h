#pragma once

#include "adventure/story/story.h"
#include "objects/kind.h"

namespace tickyard::adventure {

/// A point-and-click adventure: a YAML file that says `kind: adventure`, or one room.
const objects::Kind& kind();

/// Null if it is another kind of game.
const Story* story_of(const Content& content);

} // namespace tickyard::adventure
