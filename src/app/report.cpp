#include "app/report.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard {

bool report(Diagnostics& diagnostics) {
    fmt::print(stderr, "{}", diagnostics.describe());
    return std::exchange(diagnostics, {}).errors() > 0;
}

void report(const Error& error) {
    fmt::print(stderr, "{}", describe({Severity::error, {"tickyard"}, error.what(), error.hint()}));
}

} // namespace tickyard
