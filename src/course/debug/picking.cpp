#include "course/debug/picking.h"

#include "core/point.h"
#include "core/text.h"
#include "course/layout/faces.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

Vec3 snapped(Vec3 point, const Face& face, float reach) {
    const Vec3 corner = std::ranges::min(face.corners, {}, [&](Vec3 each) { return length(each - point); });
    if (length(corner - point) < reach) {
        return corner;
    }
    std::array<Vec3, 4> on_edges;
    for (std::size_t i = 0; i < 4; ++i) {
        on_edges[i] = nearest_on_segment(point, face.corners[i], face.corners[(i + 1) % 4]);
    }
    const Vec3 edge = std::ranges::min(on_edges, {}, [&](Vec3 each) { return length(each - point); });
    return length(edge - point) < reach ? edge : point;
}

} // namespace

std::optional<Pick> pick_shape(Vec3 origin, Vec3 direction, const Layout& layout, std::span<const Shape> props) {
    FaceHit nearest;
    const Shape* picked = nullptr;
    for (const std::span<const Shape> shapes : {std::span(layout.shapes), props}) {
        for (const Shape& shape : shapes) {
            if (const FaceHit hit = first_face(shape, {origin, direction}); hit.distance < nearest.distance) {
                nearest = hit;
                picked = &shape;
            }
        }
    }
    if (picked == nullptr) {
        return std::nullopt;
    }

    const Shape& shape = *picked;
    const bool written = shape.line > 0;
    const Place place = layout.place(shape.line);
    const Vec3 size = shape.own_bounds().size();
    Pick pick{.point = snapped(origin + direction * nearest.distance, nearest.face, 0.02f * nearest.distance),
              .place = written ? fmt::format("{}:{}", place.file, place.line) : "a prop from the spawner",
              .source = written ? layout.statement(shape.line) : "",
              .description = fmt::format("{}, {} x {} x {} m, at {}", name_of(shape.kind), short_number(size.x),
                                         short_number(size.y), short_number(size.z), point_text(shape.at))};
    add_outline(pick.outline, shape, {1, 0.9f, 0.2f}, 2.5f);
    return pick;
}

} // namespace tickyard::course
