#pragma once

#include "adventure/world.h"
#include "core/png.h"
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {

/// A room whose `lever` has these steps for `use`. They are on line 2, and `more` starts on line 4.
inline std::string lever_room(const std::string& steps, const std::string& more = "", const std::string& keys = "") {
    return fmt::format("content:\n"
                       "  - {{id: lever, type: object, coordinates: [900, 700], view: [800, 900], states: [up, down, "
                       "inventory], actions: [{{id: use, effect: [{}]}}]}}\n"
                       "  - {{id: start, type: origin, coordinates: [200, 900]}}\n{}\n{}\n",
                       steps, more, keys);
}

inline const adventure::World& world_in(LuaRig& rig) {
    return *adventure::World::in(rig.run().game());
}

/// Plays until the game waits for the player, and returns how many ticks that took.
inline int settle(LuaRig& rig) {
    int ticks = 0;
    for (; !rig.run().game().scriptable()->waits_for_player() && ticks < 5000; ++ticks) {
        rig.play(1);
    }
    EXPECT_LT(ticks, 5000);
    return ticks;
}

template <class Paint>
Image painted(int width, int height, const Paint& paint) {
    Image image{width, height};
    for (int at = 0; at < width * height; ++at) {
        const std::array<std::uint8_t, 4> pixel = paint(at % width, at / width);
        image.pixels.insert(image.pixels.end(), pixel.begin(), pixel.end());
    }
    return image;
}

/// A PNG whose left half is clear.
inline std::string half_picture(int side) {
    return encode_png(painted(side, side, [&](int x, int /*y*/) {
        return std::array<std::uint8_t, 4>{255, 0, 0, static_cast<std::uint8_t>(x < side / 2 ? 0 : 255)};
    }));
}

} // namespace tickyard::testing
