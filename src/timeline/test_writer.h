#pragma once

#include "timeline/timeline.h"

namespace tickyard {

/// Writes what was played, up to the cursor, as a .play file that passes, and returns its path: the first free
/// `NAME-N.play` in the folder. If a load or an edit means that the input alone no longer leads here, the test starts
/// from the last of those, with a save beside it. Throws an Error if there is nothing to write.
std::filesystem::path write_test(const Timeline& timeline, const std::filesystem::path& folder);

} // namespace tickyard
