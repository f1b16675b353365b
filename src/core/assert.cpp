#include "core/assert.h"

#include <cstdio>
#include <cstdlib>

namespace tickyard {

#ifdef NDEBUG
bool asserts_enabled = false;
#else
bool asserts_enabled = true;
#endif

void assertion_failed(const char* file, int line, const char* condition) {
    std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    std::abort();
}

} // namespace tickyard
