#pragma once

#include "core/files.h"
#include "sim/content.h"

namespace tickyard {

/// An LDtk project by itself, which can be checked but has no rules to be played by.
std::shared_ptr<const Content> load_bare_map(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard
