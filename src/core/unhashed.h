#pragma once

#include "core/state_ranges.h"

namespace tickyard {

/// A field that is cloned and saved, but left out of the hash. It is for small bookkeeping, such as a rounding error
/// that is carried to the next tick, whose every effect soon shows in fields that are hashed. Adding one therefore
/// leaves the hashes in stored replays true.
template <class T>
struct Unhashed {
    T value{};

    Value to_value() const { return tickyard::to_value(value); }
    void hash_into(Hasher& /*hasher*/) const {}

    void read(const Value& saved) {
        detail::read(saved, value);
        if (!is_in_safe_range(value)) {
            throw Error(" is out of range");
        }
    }
};

} // namespace tickyard
