#include "app/report.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard {

bool report(Diagnostics& diagnostics) {
    fmt::print(stderr, "{}", diagnostics.describe());
    return std::exchange(diagnostics, {}).errors() > 0;
}

void report_or_throw(Diagnostics& diagnostics) {
    const std::optional<Error> first = diagnostics.first_error();
    report(diagnostics);
    if (first) {
        throw Error(*first);
    }
}

void report(const Error& error) {
    Diagnostics one;
    one.error(error, {"tickyard"});
    report(one);
}

} // namespace tickyard
