// Several files played as one game, of whatever kinds they are.
#pragma once

#include "core/function_ref.h"
#include "sim/content.h"

namespace tickyard {

/// Gives null after reporting an error.
using LevelLoader = FunctionRef<std::shared_ptr<const Content>(const std::string& path, const Place& named_at)>;

/// Loads a file and every level that can be reached from it. If there are no others, the result is that file's own
/// content. Null if any did not load.
std::shared_ptr<const Content> load_campaign(const std::string& first, LevelLoader load);

/// The level that a game is in, if an edit has left `content` with no way to it.
std::optional<std::string> unreachable_level(const Content& content, const Game& old);

/// `Content::resume`, for a game that may have been in such a level. That one starts again.
std::unique_ptr<Game> resumed_in(const Content& content, const Game& old, const Setup& setup);

/// Throws an Error if a saved state is of such a level. `first` is the name of the content's main file.
void check_level_of(const Value& state, const Content& content, const std::string& first);

} // namespace tickyard
