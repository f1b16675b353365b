#include "core/perlin_noise.h"

#include "core/hash_mixing.h"

#include <stb_perlin.h>

#include <algorithm>
#include <cmath>

namespace tickyard {

float PerlinNoise::at(double x, double y, double z) const {
    constexpr double period = 256;
    float sum = 0;
    float strength = 1;
    double frequency = 1;
    for (int octave = 0; octave < octaves; ++octave, strength /= 2, frequency *= 2) {
        // The library has only 256 seeds, and is zero at whole numbers, so the rest of ours shifts it.
        const std::uint64_t bits = mix_bits(mix_bits(seed + 1) + static_cast<std::uint64_t>(octave));
        const auto shifted = [&](double along, int first_bit) {
            const double wanted = along * frequency + static_cast<double>(bits >> first_bit & 0xffff) / period;
            const double place = std::abs(wanted) < 1e18 ? wanted : 0;
            // Whole periods are taken off without std::floor, for which plain x86-64 has no instruction.
            const auto periods = static_cast<std::int64_t>(place / period);
            return static_cast<float>(place - period * static_cast<double>(periods));
        };
        sum += strength * stb_perlin_noise3_seed(shifted(x, 0), shifted(y, 16), shifted(z, 32), 0, 0, 0,
                                                 static_cast<int>(bits >> 56));
    }
    return std::clamp(sum, -1.0f, 1.0f);
}

} // namespace tickyard
