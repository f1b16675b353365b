#pragma once

#include <atomic>
#include <cstdint>

namespace tickyard {

/// A number that no other call returns, and never 0. A cache can tell by it whether it has seen a thing before, which
/// an address cannot promise. It differs from run to run, so no result may depend on it.
inline std::uint64_t serial_number() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace tickyard
