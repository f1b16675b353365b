#pragma once

#include "sim/content.h"

namespace tickyard {

/// Starts a game, plays a second with no input and looks at it, to find the mistakes that only running shows.
void smoke_test(const Content& content, Diagnostics& diagnostics);

/// Returns what went wrong, if anything did. The scene then has what was added before that.
std::optional<Error> try_view(const Game& game, Scene& scene, const Viewer& viewer);

/// Adds a warning, unless the same one is there already.
void warn_once(Diagnostics& diagnostics, const Message& message);

} // namespace tickyard
