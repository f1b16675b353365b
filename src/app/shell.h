// The command line, as `man` and a shell's Tab key want it.
#pragma once

#include "sim/loader.h"

#include <CLI/CLI.hpp>

namespace tickyard {

/// As roff.
std::string man_page_of(const CLI::App& app);

/// What could be the last word of `line`, which is what has been typed after the program's name. One a line; the
/// line `/` means any file too.
std::string completions_of(const CLI::App& app, const std::string& line, const Loader& loader);

} // namespace tickyard
