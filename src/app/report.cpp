#include "app/report.h"

#include "core/os/os.h"

// A page's worker has no SDL, and every page has a console.
#ifndef __EMSCRIPTEN__
#include "host/window.h"
#endif

#include <fmt/core.h>

#include <utility>

namespace tickyard {

bool report(Diagnostics& diagnostics) {
    fmt::print(stderr, "{}", diagnostics.describe());
#ifndef __EMSCRIPTEN__
    if (diagnostics.errors() > 0 && !os::has_standard_error()) {
        show_error_box(diagnostics.describe().substr(0, 2000));
    }
#endif
    return std::exchange(diagnostics, {}).errors() > 0;
}

void report(const Error& error) {
    Diagnostics one;
    one.error(error, {"tickyard"});
    report(one);
}

} // namespace tickyard
