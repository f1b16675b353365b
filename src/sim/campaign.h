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

} // namespace tickyard
