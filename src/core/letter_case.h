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

/// The same for one path that `file` names, from its own folder.
void warn_of_letter_case(const std::filesystem::path& file, std::string_view named, Diagnostics& diagnostics);

} // namespace tickyard
