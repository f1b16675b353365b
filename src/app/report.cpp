#include "app/report.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard {

bool report(Diagnostics& diagnostics) {
    fmt::print(stderr, "{}", diagnostics.describe());
    return std::exchange(diagnostics, {}).errors() > 0;
}

void report(const Error& error) {
    Diagnostics one;
    one.error(error, {"tickyard"});
    report(one);
}

} // namespace tickyard
