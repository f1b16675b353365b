#include "sim/lens.h"

#include "tickyard/core/maths.h"

#include <array>

namespace tickyard {

Lens::Lens(const Camera& camera, Vec2 screen_size)
    : position(camera.position), right(direction_of(camera.heading - 90)),
      top(direction_of(camera.heading, camera.pitch + 90)), forward(direction_of(camera.heading, camera.pitch)),
      screen(screen_size), pointer_origin(camera.pointer_origin) {
    const SinCos half = sin_cos(camera.field_of_view / 2);
    half_size = Vec2{screen.x / screen.y, 1} * (half.sin / half.cos);
    if (camera.pixels == Vec2{}) {
        return;
    }
    // A whole number keeps all pixels the same size. Below 2 that would waste too much of the window.
    const float fitting = std::min(screen.x / camera.pixels.x, screen.y / camera.pixels.y);
    picture_scale = fitting >= 2 && !camera.scales_to_fit ? std::floor(fitting) : fitting;
    world_scale = picture_scale * camera.zoom;
    picture_size = {std::round(camera.pixels.x * picture_scale), std::round(camera.pixels.y * picture_scale)};
    picture_corner = {std::floor((screen.x - picture_size.x) / 2), std::floor((screen.y - picture_size.y) / 2)};
}

Vec2 Lens::world_corner() const {
    const Vec2 exact = picture_corner + picture_size * 0.5f - Vec2{position.x, position.y} * world_scale;
    return {std::round(exact.x), std::round(exact.y)};
}

Vec2 Lens::pointer_at(Vec2 point) const {
    const Vec2 pixel{point.x * screen.x, point.y * screen.y};
    return is_flat() ? (pixel - picture_corner) * (1 / picture_scale) - pointer_origin
                     : (pixel - screen * 0.5f) * (720 / screen.y) + Vec2{640, 360};
}

Vec3 Lens::origin_through(Vec2 point) const {
    constexpr float above_everything = 1e5f;
    const Vec2 place =
        is_flat() ? (Vec2{point.x * screen.x, point.y * screen.y} - world_corner()) * (1 / world_scale) : Vec2{};
    return is_flat() ? Vec3{place.x, place.y, above_everything} : position;
}

Vec3 Lens::direction_through(Vec2 point) const {
    return is_flat() ? down
                     : normalised(forward + right * ((2 * point.x - 1) * half_size.x) +
                                  top * ((1 - 2 * point.y) * half_size.y));
}

std::optional<Vec2> Lens::project(Vec3 point) const {
    if (is_flat()) {
        const Vec2 pixel = world_corner() + Vec2{point.x, point.y} * world_scale;
        return Vec2{pixel.x / screen.x, pixel.y / screen.y};
    }
    const Vec3 offset = point - position;
    const float ahead = dot(offset, forward);
    if (ahead < 0.01f) {
        return std::nullopt;
    }
    return Vec2{0.5f + dot(offset, right) / (2 * ahead * half_size.x),
                0.5f - dot(offset, top) / (2 * ahead * half_size.y)};
}

bool Lens::sees(const Bounds& box, float far) const {
    const auto furthest_along = [&](Vec3 way) {
        return dot(box.centre() - position, way) + dot(box.size() / 2, max(way, -way));
    };
    const std::array sides{forward * half_size.x + right, forward * half_size.x - right, forward * half_size.y + top,
                           forward * half_size.y - top};
    return furthest_along(-forward) > -far &&
           std::ranges::all_of(sides, [&](Vec3 inward) { return furthest_along(inward) > 0; });
}

} // namespace tickyard
