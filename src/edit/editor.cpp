#include "edit/editor.h"

#include "adventure/world.h"
#include "edit/course/course_editor.h"
#include "edit/room/room_editor.h"
#include "geometry/capsule.h"

namespace tickyard::edit {
namespace {

/// In pixels, on a screen 720 high.
constexpr float hand_reach = 10;
constexpr float shortest_drag = 4;

Vec3 in_hand_pixels(Vec2 share, const Lens& lens) {
    return Vec3{share.x * lens.screen.x, share.y * lens.screen.y, 0} * std::min(720 / lens.screen.y, 1.0f);
}

} // namespace

float Mouse::reach_to(Vec3 from, Vec3 to) const {
    const std::optional<Vec2> a = lens.project(from);
    const std::optional<Vec2> b = lens.project(to);
    if (!a || !b) {
        return infinity;
    }
    const Vec3 point = in_hand_pixels(at - *a, lens);
    return length(point - nearest_on_segment(point, {}, in_hand_pixels(*b - *a, lens))) / hand_reach;
}

bool Mouse::has_left(Vec2 start) const {
    return length(in_hand_pixels(at - start, lens)) > shortest_drag;
}

std::filesystem::path file_to_edit(const Game& game) {
    if (const adventure::World* world = adventure::World::in(game)) {
        return world->story->place(world->room().spot).file;
    }
    const course::Course* course = course_in(game);
    return course != nullptr ? course->layout().source.name() : "";
}

std::unique_ptr<Editor> make_editor(const Game& game, const LoadedGame& loaded, const std::string& text,
                                    const Camera& camera) {
    if (adventure::World::in(game) != nullptr) {
        return std::make_unique<RoomEditor>(game, loaded, text);
    }
    return std::make_unique<CourseEditor>(game, text, camera);
}

} // namespace tickyard::edit
