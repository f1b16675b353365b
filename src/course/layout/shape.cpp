#include "course/layout/shape.h"

#include "objects/model/data.h"

namespace tickyard::course {

Affine Frame::matrix() const {
    const SinCos turn = sin_cos(yaw);
    Affine upright{{turned({1, 0, 0}, turn), turned({0, 1, 0}, turn), up}, at};
    if (!is_tilted()) {
        return upright;
    }
    const SinCos nose = sin_cos(pitch);
    const SinCos bank = sin_cos(roll);
    return upright * Affine{{{{1, 0, 0}, {0, nose.cos, nose.sin}, {0, -nose.sin, nose.cos}}}, {}} *
           Affine{{{{bank.cos, 0, -bank.sin}, {0, 1, 0}, {bank.sin, 0, bank.cos}}}, {}};
}

Rotation Frame::rotation() const {
    return rotation_about(up, yaw) * rotation_about({1, 0, 0}, pitch) * rotation_about({0, 1, 0}, roll);
}

Frame operator*(const Frame& outer, const Frame& inner) {
    const Vec3 at = outer.matrix() * inner.at;
    if (!outer.is_tilted()) {
        return {at, outer.yaw + inner.yaw, inner.pitch, inner.roll};
    }
    if (inner.yaw == 0 && !inner.is_tilted()) {
        return {at, outer.yaw, outer.pitch, outer.roll};
    }
    const objects::Angles angles = objects::angles_of(outer.rotation() * inner.rotation());
    return {at, static_cast<float>(angles.yaw), static_cast<float>(angles.pitch), static_cast<float>(angles.roll)};
}

ShapeMesh::ShapeMesh(std::vector<ModelSurface> of, bool is_convex) : surfaces(std::move(of)), convex(is_convex) {
    for (const ModelSurface& surface : surfaces) {
        bounds.add(surface.mesh->bounds);
        triangles += surface.mesh->indices.size() / 3;
        any_drawn = any_drawn || surface.drawn;
    }
    bounds = bounds.empty() ? Bounds{{}, {}} : bounds;
}

const UnitMesh& ShapeMesh::for_picking() const {
    std::call_once(made_, [this] {
        for_picking_ = unit_mesh_of(surfaces, [&](const ModelSurface& each) { return each.drawn || !any_drawn; });
    });
    return *for_picking_;
}

Bounds Shape::own_bounds() const {
    return mesh ? Affine::of({.scale = size}) * mesh->bounds : Bounds{level(size) * -0.5f, size - level(size) * 0.5f};
}

Convex Shape::box() const {
    const Affine matrix = frame().matrix();
    const Bounds own = own_bounds();
    return {matrix * own.centre(), matrix.axes, own.size() / 2};
}

Shape placed(Shape shape, const Frame& frame) {
    const Frame moved = frame * shape.frame();
    shape.at = moved.at;
    shape.yaw = moved.yaw;
    shape.pitch = moved.pitch;
    shape.roll = moved.roll;
    for (Convex& cut : shape.cuts) {
        const Affine matrix = frame.matrix() * Affine{cut.axes, cut.centre};
        cut = {matrix.origin, matrix.axes, cut.half};
    }
    return shape;
}

} // namespace tickyard::course
