#pragma once

#include <cstddef>

namespace tickyard::testing {

/// How often any thread has called `new` so far.
std::size_t allocations();

std::size_t allocations_in(auto&& work) {
    const std::size_t before = allocations();
    work();
    return allocations() - before;
}

} // namespace tickyard::testing
