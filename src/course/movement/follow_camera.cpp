#include "course/movement/follow_camera.h"

#include "course/layout/layout.h"
#include "course/movement/mover.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

constexpr float starting_pitch = -13;

/// The classic camera: the slack in its leash (m), the share of the way it covers in a tick, and what a full sprint
/// does to its distance and its pitch.
constexpr float leash_slack = 0.5f;
constexpr float catch_up = 0.22f;
constexpr float sprint_scale = 3.0f / 4.8f;
constexpr float sprint_pitch = 6;

/// The camera swings behind a player who moves between these angles off the view, at these degrees a second.
constexpr float least_swing_angle = 22.5f;
constexpr float most_swing_angle = 135;
constexpr float slowest_swing = 45;
constexpr float fastest_swing = 200;

bool first_person(const Tuning& tuning) {
    return tuning.camera_distance == 0;
}

Vec3 focus_above(Vec3 feet, const Tuning& tuning) {
    return feet + up * ((first_person(tuning) ? 1.66f : 1.4f) * (tuning.height / 1.8f) + tuning.camera_height);
}

/// The way a classic camera looks, and a modern one, whose `sprint` stays 0.
Vec3 view_direction(const FollowCamera& camera) {
    return direction_of(camera.heading, camera.pitch + sprint_pitch * camera.sprint);
}

void follow_on_leash(FollowCamera& camera, const Body& body, const Intent& intent, const Tuning& tuning) {
    // Dragged along by its leash, it turns a little as the player passes.
    const Vec3 leash = camera.focus - camera.wanted;
    const Vec3 looking = view_direction(camera);
    if (dot(level(leash), looking) > 0) {
        camera.heading = heading_of(leash);
    }

    const float off = std::abs(wrap_degrees(body.heading - camera.heading));
    // The stick shows that the player is coming back before the body has finished turning round.
    const bool coming_back = off >= most_swing_angle || dot(intent.direction, direction_of(camera.heading)) < -0.75f;
    if (camera.manual_ticks_left > 0) {
        --camera.manual_ticks_left;
    } else if (body.speed() > 0.1f && off > least_swing_angle && !coming_back) {
        const float rate = mix(slowest_swing, fastest_swing, progress(off, least_swing_angle, most_swing_angle));
        camera.heading = turn_towards(camera.heading, body.heading, rate * tuning.dt());
    }

    camera.sprint = approach(camera.sprint, is_sprinting(body, tuning) ? 1.0f : 0.0f, 1.5f * tuning.dt());
    const float shortest = tuning.camera_distance * mix(1.0f, sprint_scale, camera.sprint);
    const float stretched = length(level(leash)) / length(level(looking));
    camera.wanted = camera.focus - view_direction(camera) *
                                       std::clamp(stretched, shortest, shortest + leash_slack * (1 - camera.sprint));
    camera.position = objects::follow(camera.position, camera.wanted, {catch_up});
}

/// The share of a move that the camera has room for.
float clearance(Vec3 from, Vec3 move, const Tuning& tuning, const Solids& solids) {
    if (tuning.profile == Profile::classic) {
        const std::optional<Hit> hit = solids.cast({from, normalised(move), length(move), camera_ignores_flag});
        return hit ? std::min(std::max(hit->at - 0.2f, 0.5f) / length(move), 1.0f) : 1;
    }
    // A ball, not a ray, keeps the corners of the picture out of the walls as well.
    const std::optional<Hit> hit =
        solids.sweep(sphere(from, std::min(0.2f, 0.7f * tuning.radius)), move, camera_ignores_flag);
    return hit ? hit->at : 1;
}

/// Where its arm begins.
Vec3 shoulder_of(const FollowCamera& camera, const Tuning& tuning, const Solids& solids) {
    const Vec3 aside = direction_of(camera.heading - 90) * tuning.camera_side;
    return aside != Vec3{} ? camera.focus + aside * clearance(camera.focus, aside, tuning, solids) : camera.focus;
}

} // namespace

FollowCamera camera_behind(Vec3 feet, float heading, const Tuning& tuning) {
    FollowCamera camera{.heading = wrap_degrees(heading),
                        .pitch = (first_person(tuning) ? 0 : starting_pitch) - tuning.camera_tilt,
                        .focus = focus_above(feet, tuning)};
    camera.wanted = camera.position = camera.focus - view_direction(camera) * tuning.camera_distance;
    return camera;
}

void orbit(FollowCamera& camera, Vec2 look, const Tuning& tuning) {
    if (look == Vec2{}) {
        return;
    }
    const float pitch = first_person(tuning) ? std::clamp(camera.pitch + look.y, -85.0f, 85.0f)
                                             : std::clamp(camera.pitch + look.y, -75.0f, 50.0f);
    const Rotation turn =
        rotation_about(up, -look.x) * rotation_about(direction_of(camera.heading - 90), pitch - camera.pitch);
    camera.wanted = camera.focus + turn * (camera.wanted - camera.focus);
    camera.position = camera.focus + turn * (camera.position - camera.focus);
    camera.heading = wrap_degrees(camera.heading - look.x);
    camera.pitch = pitch;
    camera.manual_ticks_left = tuning.ticks(1);
}

void follow(FollowCamera& camera, const Body& body, const Intent& intent, Vec3 feet, const Tuning& tuning) {
    const Vec3 focus = focus_above(feet, tuning);
    if (tuning.profile == Profile::classic && !first_person(tuning)) {
        camera.focus = focus;
        follow_on_leash(camera, body, intent, tuning);
        return;
    }
    // Lagging in height lets a jump be seen as a jump. The lag is bounded so that a long fall stays in the picture.
    const float most_lag = first_person(tuning) ? 0 : tuning.height / 3;
    const float lag = (camera.focus.z - focus.z) * std::max(1 - 10 * tuning.dt(), 0.0f);
    camera.focus = focus + up * (std::abs(lag) < 1e-4f ? 0 : std::clamp(lag, -most_lag, most_lag / 2));
    camera.wanted = camera.position = camera.focus - view_direction(camera) * tuning.camera_distance;
}

void avoid_walls(FollowCamera& camera, Vec3 velocity, const Tuning& tuning, const Solids& solids) {
    if (!first_person(tuning)) {
        camera.arm.value.advance(shoulder_of(camera, tuning, solids), camera.position - camera.focus, velocity,
                                 tuning.dt(),
                                 [&](Vec3 from, Vec3 move) { return clearance(from, move, tuning, solids); });
    }
}

Camera lens_of(const FollowCamera& camera, const Tuning& tuning, const Solids& solids) {
    if (first_person(tuning)) {
        return {camera.focus, camera.heading, camera.pitch, 70 / tuning.camera_zoom};
    }
    const Vec3 shoulder = shoulder_of(camera, tuning, solids);
    const Vec3 arm = camera.position - camera.focus;
    const Vec3 back = normalised(arm);
    // The mouse may have turned it since the last tick.
    const float distance =
        std::clamp(length(arm) - camera.arm.value.pulled, 0.0f, length(arm) * clearance(shoulder, arm, tuning, solids));
    return {shoulder + back * distance, heading_of(-back), atan2_degrees(-back.z, length(level(back))),
            55 / tuning.camera_zoom};
}

} // namespace tickyard::course
