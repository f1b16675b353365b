#include "course/landing_check.h"

#include "core/text.h"
#include "course/movement/classic.h"
#include "course/movement/classic_walls.h"
#include "course/movement/mover.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::course {
namespace {

struct Obstruction {
    const Triangle* face;
    /// How far before the flight's end the test walker stops.
    float shortfall;
};

/// Walks the top of a flight. Returns nothing if the walker gets to its end, or could not have got this far.
std::optional<Obstruction> walk_up(const Shape& flight, std::uint32_t index, const Tuning& tuning,
                                   const Solids& solids) {
    const Vec3 ahead = direction_of(flight.yaw);
    const Vec3 end = flight.at + ahead * (flight.size.y / 2);
    const float run_up = std::min(2 * tuning.radius + 0.6f, flight.size.y + tuning.radius + 0.1f);
    const Vec3 start = end - ahead * run_up + up * (flight.size.z * std::max(1 - run_up / flight.size.y, 0.0f));
    Body body{.motion = {.position = start, .grounded = true}, .heading = wrap_degrees(flight.yaw)};
    // Time enough at a quarter of walking speed, which allows for the start and the slope.
    const int ticks = classic_start_ticks + tuning.ticks(4 * run_up / tuning.walk);
    for (int tick = 0; tick < ticks; ++tick) {
        move_body(body, {.direction = ahead, .strength = 0.5f}, tuning, solids);
        if (!body.motion.grounded || dot(end - body.motion.position, ahead) < 0) {
            return std::nullopt;
        }
    }
    const Triangle* wall = slide_along_walls(body.motion, ahead * 0.02f, tuning, solids);
    if (wall == nullptr || wall->shape == index) {
        return std::nullopt;
    }
    return Obstruction{wall, dot(end - body.motion.position, ahead)};
}

std::string two_box_fix(const Layout& layout, const Shape& landing, float depth) {
    const auto line = [&](float bottom, float height) {
        std::string text = fmt::format("box at={},{},{} size={},{},{}", short_number(landing.at.x),
                                       short_number(landing.at.y), short_number(bottom), short_number(landing.size.x),
                                       short_number(landing.size.y), short_number(height));
        if (landing.yaw != 0) {
            text += " yaw=" + short_number(landing.yaw);
        }
        if (landing.texture != 0) {
            text += " texture=" +
                    (landing.texture < 0 ? "none" : layout.textures[static_cast<std::size_t>(landing.texture)].name);
        }
        return text;
    };
    const float lower = landing.size.z - depth;
    return fmt::format("make the landing on line {} two boxes, the upper one only a step deep:\n{}\n{}",
                       layout.place(landing.line).line, line(landing.at.z, lower), line(landing.at.z + lower, depth));
}

} // namespace

void check_landings(const Layout& layout, const CollisionMesh& mesh, Diagnostics& diagnostics) {
    const Tuning& tuning = layout.tuning;
    if (tuning.profile != Profile::classic) {
        return;
    }
    const std::array meshes{&mesh};
    std::set<int> warned;
    for (std::uint32_t index = 0; index < layout.shapes.size(); ++index) {
        const Shape& flight = layout.shapes[index];
        const bool stairs = flight.kind == ShapeKind::stairs;
        if (!flight.solid || flight.frame().is_tilted() || !flight.cuts.empty() ||
            !(stairs || flight.kind == ShapeKind::ramp) || warned.contains(flight.line)) {
            continue;
        }
        const std::optional<Obstruction> stop = walk_up(flight, index, tuning, Solids(meshes));
        if (!stop) {
            continue;
        }

        // A wall that stands higher than a step above the flight is meant to stop the player.
        const Shape& landing = layout.shapes[stop->face->shape];
        const float above = landing.box().bounds().high.z - (flight.at.z + flight.size.z);
        if (above >= tuning.step) {
            continue;
        }

        const float rise = stairs ? flight.size.z / static_cast<float>(flight.divisions) : tuning.step - 0.01f;
        const float depth = std::min({rise + std::max(above, 0.0f), tuning.step, landing.size.z - 0.01f});
        warned.insert(flight.line);
        diagnostics.warning(
            layout.place(flight.line),
            fmt::format("a classic body stops {:.2f} m short of the top of {}, at the face of the landing on line {}",
                        std::max(stop->shortfall, 0.0f), stairs ? "these stairs" : "this ramp",
                        layout.place(landing.line).line),
            landing.kind == ShapeKind::box && landing.is_plain()
                ? two_box_fix(layout, landing, depth)
                : "build the landing from two boxes, the upper one only a step deep");
    }
}

} // namespace tickyard::course
