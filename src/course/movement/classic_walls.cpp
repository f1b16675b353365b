#include "course/movement/classic_walls.h"

namespace tickyard::course {
namespace {

/// Metres between the feet and the ball, between the ball and a wall it has met, and added to its radius in the air.
constexpr float ball_lift = 0.05f;
constexpr float wall_clearance = 0.01f;
constexpr float air_margin = 0.0146f;

Vec3 centre_of(Vec3 feet, const Tuning& tuning) {
    return feet + up * (tuning.radius + ball_lift);
}

/// The side of a triangle that faces a point, if it has one.
std::optional<Vec3> side_facing(const Triangle& triangle, Vec3 point) {
    if (triangle.height_of(point) >= 0) {
        return triangle.normal;
    }
    return triangle.two_sided() ? std::optional(-triangle.normal) : std::nullopt;
}

struct WallHit {
    Hit hit;
    /// The face's normal made level.
    Vec3 outward;
};

std::optional<WallHit> first_wall(const NearbyTriangles& near, Vec3 centre, Vec3 move, const Tuning& tuning) {
    const float floor_z = tuning.floor_z();
    std::optional<WallHit> first;
    for (const Triangle* triangle : near) {
        const std::optional<Vec3> front = side_facing(*triangle, centre);
        if (!front || std::abs(front->z) > floor_z || dot(move, *front) > -1e-4f * length(move)) {
            continue;
        }
        // Sweeping from that much nearer the wall stops the real ball that much short of it.
        const Vec3 outward = normalised(level(*front));
        const Vec3 ahead = centre - outward * std::min(wall_clearance, std::abs(triangle->height_of(centre)) / 2);
        const std::optional<Hit> hit = sweep(sphere(ahead, tuning.radius), move, *triangle, first ? first->hit.at : 1);
        if (hit && (!first || hit->at < first->hit.at) && !is_skipped_step(*triangle, tuning)) {
            first = WallHit{*hit, outward};
        }
    }
    return first;
}

/// The level push that takes a ball out of a wall.
Vec3 push_out_of(const Triangle& wall, const Capsule& ball) {
    const std::optional<Overlap> contact = overlap(ball, wall);
    if (!contact) {
        return {};
    }
    const Vec3 offset = ball.a - contact->point;
    const bool on_face = std::abs(dot(contact->normal, wall.normal)) > 0.9999f;
    if (on_face) {
        return level(contact->normal) * (contact->depth / length_squared(level(contact->normal)));
    }
    const float wanted = std::sqrt(std::max(ball.radius * ball.radius - offset.z * offset.z, 0.0f));
    return normalised(level(offset)) * (wanted - length(level(offset)));
}

} // namespace

Capsule classic_ball(Vec3 feet, const Tuning& tuning) {
    return sphere(centre_of(feet, tuning), tuning.radius);
}

bool is_skipped_step(const Triangle& triangle, const Tuning& tuning) {
    const std::array edges{triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c};
    const auto uprightness = [](Vec3 edge) { return std::abs(normalised(edge).z); };
    if (std::abs(std::ranges::max(edges, {}, uprightness).z) < tuning.step) {
        return true;
    }
    const Vec3 longest = std::ranges::max(edges, {}, length_squared);
    const float width = length(cross(edges[0], edges[1])) / length(longest);
    return uprightness(longest) < 0.8f && width < tuning.step;
}

const Triangle* slide_along_walls(Motion& motion, Vec3 move, const Tuning& tuning, const Solids& solids) {
    if (move == Vec3{}) {
        return nullptr;
    }
    constexpr int most_passes = 3;
    const float reach = length(move) + 2 * wall_clearance;
    const Bounds ball = classic_ball(motion.position, tuning).bounds();
    const NearbyTriangles near(solids, {ball.low - Vec3{reach, reach, 0}, ball.high + Vec3{reach, reach, 0}});
    const Triangle* met = nullptr;
    for (int pass = 0; pass < most_passes; ++pass) {
        const std::optional<WallHit> wall = first_wall(near, centre_of(motion.position, tuning), move, tuning);
        motion.position += move * (wall ? wall->hit.at : 1);
        if (!wall) {
            return met;
        }
        move = clipped(move * (1 - wall->hit.at), wall->outward);
        motion.velocity = clipped(motion.velocity, wall->outward);
        met = met != nullptr ? met : wall->hit.triangle;
    }
    // A body that is stopped on every pass is in a corner.
    motion.velocity = {};
    return met;
}

void fly_past_walls(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    const float floor_z = tuning.floor_z();
    const float radius = tuning.radius + air_margin;
    // Pushing out only works while the centre is in front of a wall, so no hop may carry it near one.
    const int hops = static_cast<int>(std::min(length(move) / (0.4f * radius), 1e4f)) + 1;
    const float start_z = motion.position.z;
    for (int hop = 1; hop <= hops; ++hop) {
        const Vec3 before = motion.position;
        const Vec3 centre_before = centre_of(body.visible_feet(), tuning);
        motion.position += level(move) / static_cast<float>(hops);
        motion.position.z = start_z + move.z * (static_cast<float>(hop) / static_cast<float>(hops));

        // While the feet are through a floor the ball stays on top of it, or it would pass under the walls there.
        const auto ball = [&] { return sphere(centre_of(body.visible_feet(), tuning), radius); };
        const NearbyTriangles near(solids, ball().bounds().grown(radius));
        for (int pass = 0; pass < 3; ++pass) {
            for (const Triangle* wall : near) {
                if (std::abs(wall->normal.z) > floor_z || !side_facing(*wall, centre_before)) {
                    continue;
                }
                const Vec3 push = push_out_of(*wall, ball());
                if (push == Vec3{}) {
                    continue;
                }
                motion.position += push;
                motion.velocity = clipped(motion.velocity, normalised(push));
            }
        }
        // Two walls that close in on the ball can push the centre through one of them.
        const Vec3 path = ball().a - centre_before;
        const std::optional<Hit> through = solids.cast({centre_before, normalised(path), length(path)});
        if (through && std::abs(through->normal.z) <= floor_z) {
            motion.position = level(before) + up * motion.position.z;
        }

        const Vec3 travel = motion.position - before;
        const std::optional<Hit> floor =
            solids.cast({before + up * 0.001f, normalised(travel), length(travel) + 0.002f});
        if (floor && floor->normal.z > 0.01f && !body.classic.crossed) {
            body.classic.crossed = CrossedFloor{floor->point, floor->normal};
        }
    }
}

} // namespace tickyard::course
