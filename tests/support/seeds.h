#pragma once

#include <cstdlib>
#include <string>

namespace tickyard::testing {

/// How many seeds a random test tries. The environment's TICKYARD_SEEDS can ask for more.
inline int seed_count(int usual) {
    const char* wanted = std::getenv("TICKYARD_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    return wanted != nullptr ? std::stoi(wanted) : usual;
}

} // namespace tickyard::testing
