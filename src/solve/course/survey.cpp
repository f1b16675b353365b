#include "solve/course/survey.h"

#include "solve/course/mesh_ledges.h"
#include "solve/facts.h"
#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

constexpr float neighbourhood = 16;
constexpr float most_floor_cells = 400'000;

/// A top that is longer than this is the ground, which needs no aiming at.
constexpr float longest_ledge = 60;

int index_of(float metres, float size) {
    return static_cast<int>(std::floor(std::clamp(metres / size, -1e6f, 1e6f)));
}

Hash key_of(int x, int y, int z) {
    const auto bits = [](int index) { return static_cast<Hash>(index) & 0x1fffff; };
    return bits(x) << 42 | bits(y) << 21 | bits(z);
}

/// Floors are mostly at round heights, which must not be the boundary between two cells.
constexpr float off_round = 0.23f;

bool covers(const Triangle& triangle, Vec3 point) {
    const auto inside = [&](Vec3 from, Vec3 to) { return cross(to - from, point - from).z >= -1e-4f; };
    return inside(triangle.a, triangle.b) && inside(triangle.b, triangle.c) && inside(triangle.c, triangle.a);
}

} // namespace

Hash cell_of(Vec3 point) {
    return key_of(index_of(point.x, 1), index_of(point.y, 1), index_of(point.z + off_round, 0.5f));
}

Hash block_of(Vec3 point) {
    return key_of(index_of(point.x, 3), index_of(point.y, 3), index_of(point.z + off_round, 1));
}

Vec3 Landmark::nearest_to(Vec3 point) const {
    const Vec3 local = turned(point - at, sin_cos(-yaw));
    return at +
           turned({std::clamp(local.x, -half_size.x, half_size.x), std::clamp(local.y, -half_size.y, half_size.y), 0},
                  sin_cos(yaw));
}

Survey::Survey(const course::World& world) {
    const course::Layout& layout = world.layout();
    const float floor_z = world.tuning().floor_z();
    float area = 0;
    for (const Triangle& triangle : world.course().mesh().triangles()) {
        area += triangle.normal.z >= floor_z ? cross(triangle.b - triangle.a, triangle.c - triangle.a).z / 2 : 0;
    }
    spacing_ = std::ceil(std::sqrt(std::max(area / most_floor_cells, 1.0f)));
    for (const Triangle& triangle : world.course().mesh().triangles()) {
        if (triangle.normal.z >= floor_z) {
            add_floor(world, triangle);
        }
    }

    Hash objective = 0;
    for (const course::Goal& goal : layout.goals) {
        add({.kind = Landmark::Kind::goal, .at = goal.at, .which = objective++});
    }
    const auto inset = [](Vec3 size, float by) {
        return Vec2{std::max(size.x / 2 - by, 0.0f), std::max(size.y / 2 - by, 0.0f)};
    };
    for (const auto& [name, box] : layout.forbids) {
        add({Landmark::Kind::forbid, box.at, inset(box.size, 0.5f), box.yaw, objective++});
    }
    for (const course::Shape& shape : layout.shapes) {
        const Vec3 top = shape.at + up * shape.size.z;
        const bool is_flat = shape.kind == course::ShapeKind::box || shape.kind == course::ShapeKind::cylinder;
        if (shape.solid && is_flat && !shape.frame().is_tilted() &&
            std::max(shape.size.x, shape.size.y) <= longest_ledge && !world.level_solids().contains(top + up * 0.3f)) {
            add({Landmark::Kind::ledge, top, inset(shape.size * (shape.kind == course::ShapeKind::box ? 1 : 0.7f), 1),
                 shape.yaw});
        }
    }
    for (const Bounds& ledge : mesh_ledges(world.course())) {
        const Vec3 top = level(ledge.centre()) + up * ledge.high.z;
        if (std::max(ledge.size().x, ledge.size().y) <= longest_ledge &&
            !world.level_solids().blocks({top + up * 0.05f, up, 1})) {
            // Its corners may be cut off, as a cylinder's are.
            add({Landmark::Kind::ledge, top, inset(ledge.size() * 0.7f, 1)});
        }
    }
    if (world.simulation() != nullptr) {
        const objects::Store& store = world.simulation()->store();
        store.for_each([&](const objects::Object& object) {
            if (object.has(objects::Slot::collider) || !object.prototype->placed.empty()) {
                add({.kind = Landmark::Kind::object,
                     .at = store.world_pose(object).position,
                     .which = presence_of(object.name())});
            }
        });
    }
}

void Survey::add_floor(const course::World& world, const Triangle& triangle) {
    const float lowest = world.course().kill_z(world.tuning());
    const auto add_patch = [&](Vec3 point) {
        point.z = triangle.z_at(point);
        std::vector<float>& column = columns_[key_of(index_of(point.x, spacing_), index_of(point.y, spacing_), 0)];
        if (point.z >= lowest && std::ranges::none_of(column, [&](float z) { return std::abs(z - point.z) < 0.45f; }) &&
            !world.level_solids().contains(point + up * 0.05f) &&
            !world.level_solids().blocks({point + up * 0.05f, up, 1})) {
            column.push_back(point.z);
            floor_.push_back(point);
        }
    };
    const Bounds box = triangle.bounds();
    bool any = false;
    for (int y = index_of(box.low.y, spacing_); y <= index_of(box.high.y, spacing_); ++y) {
        for (int x = index_of(box.low.x, spacing_); x <= index_of(box.high.x, spacing_); ++x) {
            if (const Vec3 middle = Vec3{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f, 0} * spacing_;
                covers(triangle, middle)) {
                any = true;
                add_patch(middle);
            }
        }
    }
    constexpr float narrowest = 0.25f;
    if (!any && std::min(box.size().x, box.size().y) >= narrowest) {
        add_patch((triangle.a + triangle.b + triangle.c) / 3);
    }
}

void Survey::add(const Landmark& landmark) {
    const float reach = std::min(length(landmark.half_size), 1000.0f) + neighbourhood;
    for (int y = index_of(landmark.at.y - reach, neighbourhood); y <= index_of(landmark.at.y + reach, neighbourhood);
         ++y) {
        for (int x = index_of(landmark.at.x - reach, neighbourhood);
             x <= index_of(landmark.at.x + reach, neighbourhood); ++x) {
            neighbourhoods_[key_of(x, y, 0)].push_back(static_cast<std::uint32_t>(landmarks_.size()));
        }
    }
    landmarks_.push_back(landmark);
}

std::span<const float> Survey::floors_at(Vec2 point) const {
    const auto found = columns_.find(key_of(index_of(point.x, spacing_), index_of(point.y, spacing_), 0));
    return found != columns_.end() ? std::span(found->second) : std::span<const float>();
}

std::span<const std::uint32_t> Survey::landmarks_near(Vec3 point) const {
    const auto found =
        neighbourhoods_.find(key_of(index_of(point.x, neighbourhood), index_of(point.y, neighbourhood), 0));
    return found != neighbourhoods_.end() ? std::span(found->second) : std::span<const std::uint32_t>();
}

} // namespace tickyard::solve
