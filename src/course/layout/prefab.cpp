#include "course/layout/prefab.h"

namespace tickyard::course {
namespace {

void move_places(Prefab& prefab, const Affine& matrix) {
    const auto move = [&](auto& marked) {
        marked.at = matrix * marked.at;
        if constexpr (requires { marked.heading; }) {
            marked.heading += matrix.axes[1].x == 0 && matrix.axes[1].y > 0 ? 0 : heading_of(matrix.axes[1]);
        }
    };
    std::ranges::for_each(prefab.spawns, move);
    std::ranges::for_each(prefab.goals, move);
    std::ranges::for_each(prefab.objects, move);
    for (Lamp& lamp : prefab.lamps) {
        lamp.light.position = matrix * lamp.light.position;
        lamp.light.direction = normalised(matrix.direction(lamp.light.direction));
    }
}

} // namespace

Bounds Prefab::bounds() const {
    Bounds all;
    for (const Shape& shape : shapes) {
        all.add(shape.box().bounds());
    }
    for (const Lamp& lamp : lamps) {
        all.add(lamp.light.position);
    }
    return all.empty() ? Bounds{{}, {}} : all;
}

Prefab placed(Prefab prefab, const Frame& frame) {
    for (Shape& shape : prefab.shapes) {
        shape = placed(std::move(shape), frame);
    }
    move_places(prefab, frame.matrix());
    return prefab;
}

Prefab scaled(Prefab prefab, Vec3 scale) {
    const float most = std::max({scale.x, scale.y, scale.z});
    for (Shape& shape : prefab.shapes) {
        shape.at = shape.at * scale;
        shape.size = shape.size * scale;
    }
    for (Lamp& lamp : prefab.lamps) {
        lamp.light.range *= most;
    }
    for (Goal& goal : prefab.goals) {
        goal.radius *= most;
    }
    for (objects::Placement& object : prefab.objects) {
        object.half_size = object.half_size * scale;
    }
    move_places(prefab, Affine::of({.scale = scale}));
    return prefab;
}

} // namespace tickyard::course
