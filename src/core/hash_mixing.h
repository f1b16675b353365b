// Quick hashes of one or two numbers.
#pragma once

#include "tickyard/core/hash.h"

namespace tickyard {

/// SplitMix64's last step. Each bit of the result depends on every bit given.
constexpr Hash mix_bits(Hash bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

constexpr Hash hash_combine(Hash a, Hash b) {
    const Hash sum = (a ^ (a >> 31)) * 0x9e3779b97f4a7c15 + b;
    return (sum ^ (sum >> 29)) * 0xbf58476d1ce4e5b9;
}

} // namespace tickyard
