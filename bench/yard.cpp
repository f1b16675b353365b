#include "yard.h"

#include "games.h"

#include <fmt/core.h>

#include <stdexcept>

namespace tickyard::bench {
namespace {

std::string yard_text() {
    std::string text =
        "profile modern\nbox at=0,0,-1 size=120,120,1\n"
        "box at=-60,0,0 size=1,120,4 repeat=2 step=120,0,0\nbox at=0,-60,0 size=120,1,4 repeat=2 step=0,120,0\n";
    Random random{2};
    // The order in which arguments are evaluated is open, so the numbers are drawn first.
    const auto draw = [&] {
        return std::array{random.between(-56, 56), random.between(-56, 56), random.between(0, 360),
                          random.between(0, 1),    random.between(0, 1),    random.between(0, 1)};
    };
    for (int i = 0; i < 205; ++i) {
        const auto [x, y, yaw, a, b, c] = draw();
        text += fmt::format("box at={},{},0 yaw={} size={},{},{}\n", x, y, i % 2 == 0 ? 0 : yaw, 1 + 3 * a, 1 + 3 * b,
                            0.5f + 3.5f * c);
    }
    for (int i = 0; i < 70; ++i) {
        const auto [x, y, yaw, a, b, c] = draw();
        text += fmt::format("ramp at={},{},0 yaw={} width={} height={} angle={}\n", x, y, yaw, 2 + 2 * a,
                            0.8f + 1.4f * b, 15 + 20 * c);
    }
    // Each step is a box of its own, so that the peers can have it as a convex piece.
    for (int i = 0; i < 25; ++i) {
        const auto [x, y, yaw, a, b, c] = draw();
        for (const float step : {1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f}) {
            text += fmt::format("box at={},{},0 size={},0.4,{}\n", x, y + 0.4f * step, 2 + a, 0.2f * step);
        }
    }
    return text;
}

} // namespace

std::shared_ptr<const course::Course> course_from(const std::string& layout, const std::string& moves) {
    MemoryFiles files({{"game.layout", layout + "moves moves.yaml\n"}, {"moves.yaml", moves}});
    return load_with(course::load_course, files, "game.layout");
}

Yard::Yard() : text_(yard_text()), course_(course_from(text_)), meshes_{&course_->mesh()} {}

Vec3 Yard::free_point(Random& random, float low, float high, float room) const {
    while (true) {
        const Vec3 point{random.between(-half_width, half_width), random.between(-half_width, half_width),
                         random.between(low, high)};
        if (!solids().contains(point) && mesh().overlaps(sphere(point, room)).empty()) {
            return point;
        }
    }
}

} // namespace tickyard::bench
