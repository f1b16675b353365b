#pragma once

#include "support/random_shapes.h"

#include <fmt/core.h>

#include <array>

namespace tickyard::testing {

/// Layout lines for a closed room 24 m square, with thin walls, full of overlapping shapes of every kind.
inline std::string cluttered_room(std::uint64_t seed, Vec3 centre = {}) {
    Random random{seed};
    const auto at = [&](float x, float y, float z) {
        return fmt::format("at={},{},{}", centre.x + x, centre.y + y, centre.z + z);
    };
    std::string text =
        fmt::format("box {} size=25,25,0.02 repeat=2 step=0,0,12\nbox {} size=0.02,25,12 repeat=2 step=24,0,0\n"
                    "box {} size=25,0.02,12 repeat=2 step=0,24,0\n",
                    at(0, 0, -0.02f), at(-12, 0, 0), at(0, -12, 0));
    for (int i = 0; i < 60; ++i) {
        const Vec3 place = random_point(random, 11);
        const Vec3 size{random.between(0.1f, 4), random.between(0.1f, 4), random.between(0.05f, 2.5f)};
        const float z = i % 4 == 3 ? random.between(0.5f, 3) : 0;
        const float angle = random.between(10, 70);
        const float yaw = random.between(0, 360);
        if (length(level(place)) < 4.5f) {
            continue;
        }
        const std::array<std::string, 6> shapes{
            fmt::format("box size={},{},{}", size.x, size.y, size.z),
            fmt::format("box size={},0.05,{} climb=yes", size.x, size.z),
            fmt::format("ramp width={} height={} length={}", size.x, size.z, size.z * 45 / angle),
            fmt::format("stairs width={} steps=6 rise={} run=0.3", size.x, size.z / 6 + 0.01f),
            fmt::format("cylinder radius={} height={} segments=12", size.x / 3, size.z),
            fmt::format("sphere radius={} segments=12", size.x / 3)};
        text += fmt::format("{} {} yaw={}\n", shapes[static_cast<std::size_t>(random.whole(0, 5))],
                            at(place.x, place.y, z), yaw);
    }
    return text;
}

} // namespace tickyard::testing
