// Windows finds `hero.png` when a game asks for `Hero.png`, and Linux does not. An author on either should hear of it.
#pragma once

#include "core/diagnostics.h"
#include "core/files.h"

#include <span>

namespace tickyard {

/// Warns of each file that was asked for with other capitals than it has on the disk, at the line that seems to name
/// it.
void warn_of_letter_case(const std::filesystem::path& folder, std::span<const FileStamp> asked_for,
                         Diagnostics& diagnostics);

} // namespace tickyard
