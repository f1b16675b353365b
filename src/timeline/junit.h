#pragma once

#include "timeline/play_test.h"

namespace tickyard {

/// The XML that CI servers read.
std::string junit_report(std::span<const TestResult> results);

} // namespace tickyard
