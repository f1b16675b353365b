// Where the course editor looks from, and what it leaves out of sight.
#include "core/point.h"
#include "core/text.h"
#include "edit/course/course_editor.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

/// Degrees. From far away through so narrow a lens, walls hide little of the floor.
constexpr float top_field_of_view = 25;
constexpr float first_top_height = 70;

/// Metres above the floor. It is under most ceilings and lintels, and over most furniture.
constexpr float first_cutaway = 2;

} // namespace

Camera CourseEditor::camera(Vec2 /*screen*/, Vec2 /*covered*/) const {
    Camera lens = camera_.lens();
    lens.field_of_view = before_top_ ? top_field_of_view : lens.field_of_view;
    return lens;
}

Vec3 CourseEditor::point_in_view() const {
    const Vec3 sight = direction_of(camera_.heading, camera_.pitch);
    const std::optional<LayoutDraft::Hit> hit = draft_.cast_at_solids(camera_.position, sight);
    return hit ? hit->point : camera_.position + sight * (before_top_ ? camera_.position.z : 10);
}

bool CourseEditor::change_view(std::string_view verb, std::string_view rest) {
    const auto switched_on = [&](bool now) { return parse_yes_or_no(rest).value_or(!now); };
    if (verb == "top" && switched_on(before_top_.has_value()) != before_top_.has_value()) {
        if (before_top_) {
            camera_ = *std::exchange(before_top_, std::nullopt);
        } else {
            const Vec3 middle = selection_.empty() ? point_in_view() : lead_shape().centre();
            before_top_ = std::exchange(camera_, {middle + up * first_top_height, 0, -90});
        }
    } else if (verb == "cutaway" && !is_busy()) {
        // The floor that matters is under what is selected, or else under the player.
        const float floor = selection_.empty() ? player_height_ : lead_shape().at.z;
        draft_.hidden.above =
            switched_on(draft_.hidden.above.has_value()) ? std::optional(floor + first_cutaway) : std::nullopt;
    } else if (verb == "cutaway_at" && !is_busy()) {
        draft_.hidden.above =
            static_cast<float>(std::round(std::clamp(parse_number(rest).value_or(0), -1e4, 1e4) * 10) / 10);
    } else if (verb == "show" && !is_busy()) {
        draft_.hidden.lines.clear();
    } else {
        return false;
    }
    return true;
}

void CourseEditor::fly(const Flight& flight) {
    constexpr float speed = 9;
    constexpr float metres_a_notch = 1.5f;
    constexpr float degrees_a_screen = 120;
    if (before_top_) {
        const float height = std::max(camera_.position.z - player_height_, 10.0f);
        const float screen = 0.44f * height;
        camera_.position += Vec3{flight.keys.x - flight.drag.x, flight.keys.y + flight.drag.y, 0} * screen +
                            up * ((flight.keys.z - 0.1f * flight.wheel) * height);
        camera_.position.z = std::clamp(camera_.position.z, player_height_ + 8, player_height_ + 3000);
        return;
    }
    tickyard::turn(camera_, Vec2{flight.drag.x, -flight.drag.y} * degrees_a_screen);
    camera_.position +=
        direction_of(camera_.heading - 90) * (flight.keys.x * speed) + up * (flight.keys.z * speed) +
        direction_of(camera_.heading, camera_.pitch) * (flight.keys.y * speed + flight.wheel * metres_a_notch);
}

std::string CourseEditor::parting_command() const {
    // From above, the ground under the camera is likely a roof.
    const FreeCamera& eye = before_top_ ? *before_top_ : camera_;
    if (!has_player_ || eye.position == first_eye_) {
        return {};
    }
    LayoutDraft whole = draft_;
    whole.hidden.lines.clear();
    std::optional<LayoutDraft::Hit> ground = whole.cast_at_solids(eye.position, down);
    if (!ground) {
        ground = whole.cast_at_solids(eye.position, direction_of(eye.heading, eye.pitch));
    }
    return ground ? fmt::format("teleport {} {}", point_text(ground->point), short_number(eye.heading)) : "";
}

} // namespace tickyard::edit
