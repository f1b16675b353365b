// The same scene of rigid bodies in 2D and in 3D.
#pragma once

#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {

/// The parameter is whether the game is flat. Its Lua works in metres, with x across and a height, through these:
///
///     at(x, height)      a point or a vector
///     block(x, height, half_width, half_height, collider?)     a solid object
///     crate(name, x, height, half_width, half_height, body?, more?)
///     ball(name, x, height, radius, body?, more?)
///     x(name), h(name), vx(name), vh(name)
///     tilt(name), spin(name)      in degrees, the way that a ball rolls towards +x
///
/// `M` is a metre, and gravity is 10 unless given.
class InBothDimensions : public ::testing::TestWithParam<bool> {
protected:
    static LuaRig scene(const std::string& init, const std::string& rest = "", bool sync = false) {
        const char* own = GetParam() ? R"(Game { pixels = { 320, 180 } }
            M = 32
            function at(x, h) return Vector(x * M, -h * M, 0) end
            function size(w, h) return { w * M, h * M } end
            function turned(degrees) return { yaw = degrees } end
            function turning(degrees) return degrees end
            function height(v) return -v.y / M end
            function tilt(n) return Object(n).posori.orientation.yaw end
            function spin(n) return Object(n).body.spin.z end)"
                                     : R"(M = 1
            function at(x, h) return Vector(x, 0, h) end
            function size(w, h) return { w, math.max(w, 0.5), h } end
            function turned(degrees) return { roll = degrees } end
            function turning(degrees) return Vector(0, degrees, 0) end
            function height(v) return v.z end
            function tilt(n) return Object(n).posori.orientation.roll end
            function spin(n) return Object(n).body.spin.y end)";
        const char* shared = R"(
            local function make(name, x, h, collider, body, more)
              local all = more or {}
              all.name, all.body, all.collider = name, body or {}, all.collider or collider
              all.body.gravity = (all.body.gravity or 10) * M
              all.posori = { position = at(x, h), orientation = turned(all.tilt or 0) }
              all.tilt = nil
              return MakeObject(all)
            end
            function block(x, h, w, t, collider, tilt)
              collider = collider or {}
              collider.box, collider.solid = size(w, t), not collider.one_way
              return MakeObject { posori = { position = at(x, h), orientation = turned(tilt or 0) },
                collider = collider }
            end
            function floor(collider) return block(0, -1, 200, 1, collider) end
            function crate(name, x, h, w, t, body, more) return make(name, x, h, { box = size(w, t) }, body, more) end
            function ball(name, x, h, r, body, more) return make(name, x, h, { sphere = r * M }, body, more) end
            function x(n) return Object(n).posori.position.x / M end
            function h(n) return height(Object(n).posori.position) end
            function vx(n) return Object(n).body.velocity.x / M end
            function vh(n) return height(Object(n).body.velocity) end)";
        return LuaRig(
            Folder{{"game.lua", fmt::format("{}\n{}\n{}\nfunction init()\n{}\nend", own, shared, rest, init)}}, "", {},
            sync);
    }

    /// The value of some Lua, before the tick that it costs.
    static double value(LuaRig& rig, const std::string& code) {
        const std::string answer = rig.ask(code);
        char* end = nullptr;
        const double number = std::strtod(answer.c_str(), &end);
        EXPECT_NE(end, answer.c_str()) << code << " gave " << answer;
        return number;
    }
};

inline std::string dimension_name(const ::testing::TestParamInfo<bool>& flat) {
    return flat.param ? "In2D" : "In3D";
}

} // namespace tickyard::testing
