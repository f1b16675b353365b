#include "tickyard/core/hash.h"

#include <xxhash.h>

// This makes the same call use the widest vectors that the processor has.
#ifdef __x86_64__
#include <xxh_x86dispatch.h>
#endif

namespace tickyard {

Hash hash_bytes(std::string_view bytes, Hash seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace tickyard
