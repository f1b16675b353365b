#include "app/report.h"

#include "core/os/os.h"
#include "host/window.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard {

bool report(Diagnostics& diagnostics) {
    fmt::print(stderr, "{}", diagnostics.describe());
    if (diagnostics.errors() > 0 && !os::has_standard_error()) {
        show_error_box(diagnostics.describe().substr(0, 2000));
    }
    return std::exchange(diagnostics, {}).errors() > 0;
}

void report(const Error& error) {
    Diagnostics one;
    one.error(error, {"tickyard"});
    report(one);
}

} // namespace tickyard
