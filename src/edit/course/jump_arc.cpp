#include "edit/course/jump_arc.h"

#include "course/layout/faces.h"
#include "course/movement/mover.h"

namespace tickyard::edit {

JumpArc::JumpArc(const course::Tuning& tuning, bool sprinting) {
    constexpr float run_up_seconds = 3;
    constexpr float longest_seconds = 10;
    const CollisionMesh floor = course::collision_mesh_of(std::array{course::Shape{.at = down, .size = {10, 4000, 1}}});
    const std::array meshes{&floor};
    course::Body body = course::spawn_body({}, 0, tuning, Solids(meshes));
    course::Intent intent{{0, 1, 0}, 1, sprinting};
    for (int tick = 0; tick < tuning.ticks(run_up_seconds); ++tick) {
        body.stamina = course::full_stamina;
        course::move_body(body, intent, tuning, Solids(meshes));
    }
    const Vec3 edge = body.visible_feet();
    intent.jump_pressed = intent.jump_held = true;
    points_.emplace_back();
    for (int tick = 0; tick < tuning.ticks(longest_seconds) && points_.back().y > -greatest_rise; ++tick) {
        course::move_body(body, intent, tuning, Solids(std::span(meshes).first(tick == 0 ? 1 : 0)));
        intent.jump_pressed = false;
        points_.push_back({body.visible_feet().y - edge.y, body.visible_feet().z - edge.z});
    }
}

float JumpArc::apex() const {
    return std::ranges::max(points_, {}, &Vec2::y).y;
}

float JumpArc::reach_at(float height) const {
    for (std::size_t index = points_.size() - 1; index > 0; --index) {
        if (const Vec2 a = points_[index - 1], b = points_[index]; a.y >= height) {
            return b.y >= height ? b.x : mix(a.x, b.x, (a.y - height) / (a.y - b.y));
        }
    }
    return 0;
}

} // namespace tickyard::edit
