// Findings in words.
#pragma once

#include "solve/solve.h"

namespace tickyard::solve {

/// To a tenth of a metre, as a layout would have it.
std::string text_of(Vec3 point);

/// What became of it, in a line.
std::string verdict_of(const Finding& finding, const Report& report);

} // namespace tickyard::solve
