#include "support/grid_trial.h"

#include "course/movement/mover.h"
#include "course/world.h"
#include "geometry/walker.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

Vec2 in_plan(Vec3 point) {
    return {point.x, point.y};
}

Vec3 on_any_floor(const course::Course& course, const Solids& solids, Random& random) {
    const course::Tuning& tuning = course.layout().tuning;
    const std::span<const Triangle> triangles = course.mesh().triangles();
    while (true) {
        const Triangle& floor = triangles[random.next() % triangles.size()];
        const Vec3 feet = mix(floor.a, mix(floor.b, floor.c, random.between(0.2f, 0.8f)), random.between(0.2f, 0.8f));
        if (floor.normal.z == 1 && feet.z > course.kill_z(tuning) && !solids.contains(feet + up * 0.02f) &&
            fits(feet + up * 0.01f, {.radius = tuning.radius, .height = tuning.height}, solids)) {
            return feet;
        }
    }
}

std::optional<Vec3> through_a_wall(Vec3 feet, const Solids& solids, Random& random) {
    const Vec3 way = direction_of(random.between(0, 360));
    const std::optional<Hit> near = solids.cast({feet + up * 0.7f, way, 2});
    // A stair's riser can be that high too, but has the stair before it at its foot.
    if (!near || std::abs(near->normal.z) > 0.1f || solids.blocks({near->point - way * 0.02f, down, 0.6f})) {
        return std::nullopt;
    }
    const std::optional<Hit> far = solids.cast({near->point + way * 0.01f, way, 8, 0, true});
    const Vec3 end = far ? far->point + way * 0.5f : near->point;
    return far && !solids.contains(end) && solids.blocks({end, down, 0.9f}) ? std::optional(end) : std::nullopt;
}

} // namespace

GridErrors errors_of(const PassabilityGrid& grid, const course::Course& course, int walks, Reports reports) {
    course::Tuning tuning = course.layout().tuning;
    tuning.climb = false;
    const std::vector<course::Marker>& spawns = course.layout().spawns;
    const std::array meshes{&course.mesh()};
    const Solids solids(meshes);
    const int ticks_a_move = (tuning.rate + 19) / 20;
    Random random{8};
    GridErrors errors;
    for (std::size_t walk = 0; std::cmp_less(walk, walks); ++walk) {
        const Vec3 start = walk % 2 == 0 ? spawns[walk / 2 % spawns.size()].at : on_any_floor(course, solids, random);
        course::Body body = course::spawn_body(start, 0, tuning, solids);
        GridWalker walker = grid.place(in_plan(body.visible_feet()), body.visible_feet().z);
        course::Intent intent;
        for (int tick = 0; tick < 20 * tuning.rate && body.health > 0 && body.visible_feet().z > course.kill_z(tuning);
             ++tick) {
            if (tick % ticks_a_move == 0 && tick > 0) {
                ++errors.honest;
                const auto z = reports == Reports::x_and_y ? std::nullopt : std::optional(body.visible_feet().z);
                if (const std::optional<Vec2> back = grid.move(walker, in_plan(body.visible_feet()), z)) {
                    ++errors.corrected;
                    course::put_body(body, {back->x, back->y, z ? walker.z : body.visible_feet().z}, tuning);
                    body.motion.velocity.z = std::min(body.motion.velocity.z, 0.0f);
                    course::dig_out(body, tuning, solids);
                } else if (const auto end = through_a_wall(body.visible_feet(), solids, random);
                           end && body.motion.grounded) {
                    GridWalker cheat = walker;
                    ++errors.crossing;
                    errors.let_through += grid.move(cheat, in_plan(*end), z) ? 0 : 1;
                }
            }
            if (tick % tuning.rate == 0) {
                intent = {direction_of(random.between(0, 360)), 1};
                intent.sprint = random.whole(0, 3) == 0;
            }
            intent.jump_held = reports == Reports::with_height_and_jumps;
            intent.jump_pressed = intent.jump_held && random.whole(0, tuning.rate) == 0;
            course::move_body(body, intent, tuning, solids);
        }
    }
    return errors;
}

} // namespace tickyard::testing
