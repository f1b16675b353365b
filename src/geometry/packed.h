// A Vec3 in one register, for the few loops over thousands of boxes. Four lanes need no choice of instructions.
#pragma once

#include "tickyard/core/vector.h"

#include <cstdint>

namespace tickyard::packed {

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;

inline Floats pack(Vec3 v) {
    return Floats{v.x, v.y, v.z, 0};
}

inline Vec3 unpack(Floats v) {
    return {v[0], v[1], v[2]};
}

/// These two give `b` where either is not a number.
inline Floats min(Floats a, Floats b) {
    return a < b ? a : b;
}

inline Floats max(Floats a, Floats b) {
    return a > b ? a : b;
}

inline Floats absolute(Floats v) {
    return max(v, -v);
}

} // namespace tickyard::packed
