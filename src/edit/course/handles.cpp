#include "edit/course/handles.h"

#include "edit/paint.h"
#include "tickyard/core/maths.h"

namespace tickyard::edit {
namespace {

constexpr std::array<Colour, 3> axis_colours{{{1, 0.35f, 0.3f}, {0.4f, 0.95f, 0.35f}, {0.35f, 0.6f, 1}}};

/// Shares of the screen's height.
constexpr float arrow_length = 0.15f;
constexpr float ring_radius = 0.19f;

/// A drag that nears the horizon would otherwise throw things out of sight, m.
constexpr float farthest_drag = 500;

} // namespace

std::vector<Handle> handles_of(const course::Shape& shape, bool can_turn, bool can_resize, const Lens& lens) {
    const Vec3 centre = shape.centre();
    const float screen_height = 2 * lens.half_size.y * dot(centre - lens.position, lens.forward);
    const float reach = screen_height * arrow_length;
    // One that points at the eye cannot be dragged.
    const auto is_seen = [&](Vec3 at, Vec3 way) { return std::abs(dot(normalised(at - lens.position), way)) < 0.985f; };
    std::vector<Handle> handles;
    for (int side = 0; can_resize && side < 6; ++side) {
        const Vec3 normal = normal_of(shape, side);
        if (const Vec3 middle = centre + normal * (shape.size[side / 2] / 2); is_seen(middle, normal)) {
            handles.push_back({Handle::Kind::side, side, middle, normal, {middle}});
        }
    }
    for (int side = 1; screen_height > 0 && side < 6; side += 2) {
        if (const Vec3 way = normal_of({}, side); is_seen(centre, way)) {
            // Its head stays clear of a square on the same line.
            const float half = shape.size[side / 2] / 2;
            const float tip = can_resize && std::abs(half - reach) < reach * 0.3f ? half + reach * 0.3f : reach;
            handles.push_back(
                {Handle::Kind::arrow, side, centre, way, {centre + way * (reach * 0.2f), centre + way * tip}});
        }
    }
    if (can_turn && screen_height > 0) {
        Handle& ring = handles.emplace_back(Handle{Handle::Kind::ring, 0, centre});
        for (int step = 0; step <= 48; ++step) {
            const float heading = shape.yaw + 7.5f * static_cast<float>(step);
            ring.path.push_back(centre + direction_of(heading) * (screen_height * ring_radius));
        }
    }
    return handles;
}

const Handle* handle_under(const std::vector<Handle>& handles, const Mouse& mouse) {
    const Handle* found = nullptr;
    float nearest = 1;
    for (const Handle& handle : handles) {
        // Where they cross, the smaller sort wins.
        if (found != nullptr && found->kind != handle.kind) {
            break;
        }
        for (std::size_t index = 0; index < handle.path.size(); ++index) {
            const float reach = mouse.reach_to(handle.path[index > 0 ? index - 1 : 0], handle.path[index]);
            found = reach < nearest ? &handle : found;
            nearest = std::min(nearest, reach);
        }
    }
    return found;
}

std::optional<Vec3> point_on(const Handle& handle, const Mouse& mouse) {
    const Vec3 eye = mouse.lens.position;
    const Vec3 sight = mouse.lens.direction_through(mouse.at);
    const bool is_level = handle.kind == Handle::Kind::ring || handle.kind == Handle::Kind::slide;
    // A line is found through the plane that holds it and most nearly faces the eye.
    const Vec3 normal = is_level ? up : normalised(cross(handle.way, cross(eye - handle.origin, handle.way)));
    const float slant = dot(sight, normal);
    const float distance = slant != 0 ? dot(handle.origin - eye, normal) / slant : -1;
    if (distance <= 0 || distance > length(handle.origin - eye) + farthest_drag) {
        return std::nullopt;
    }
    const Vec3 point = eye + sight * distance;
    return is_level ? point : handle.origin + handle.way * dot(point - handle.origin, handle.way);
}

void draw_handle(Scene& scene, const Handle& handle, bool lit) {
    const bool is_ring = handle.kind == Handle::Kind::ring;
    const Colour colour =
        lit ? pointed_colour
            : (is_ring ? Colour{0.85f, 0.55f, 1} : axis_colours[static_cast<std::size_t>(handle.side / 2)]);
    const Vec3 eye = scene.camera.position;
    // Brought near to the eye, it looks the same and nothing hides it.
    const auto in_front = [&](Vec3 point) { return eye + normalised(point - eye) * 0.6f; };
    for (std::size_t index = 1; index < handle.path.size(); ++index) {
        scene.lines.push_back(
            {in_front(handle.path[index - 1]), in_front(handle.path[index]), colour, is_ring ? 2.5f : 4, true});
    }
    if (handle.kind == Handle::Kind::side) {
        draw_knob(scene, handle.origin, colour);
    } else if (handle.kind == Handle::Kind::arrow) {
        const Vec3 tip = handle.path.back();
        const float head = length(tip - eye) * 0.02f;
        const Vec3 across = normalised(cross(handle.way, tip - eye)) * (head * 0.45f);
        for (const float share : {-1.0f, -0.5f, 0.5f, 1.0f}) {
            scene.lines.push_back({in_front(tip), in_front(tip - handle.way * head + across * share), colour, 4, true});
        }
    }
}

} // namespace tickyard::edit
