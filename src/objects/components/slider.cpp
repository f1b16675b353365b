#include "objects/components/slider.h"

namespace tickyard::objects {

void Slider::look_ahead(Vec3 by, bool was_grounded) {
    // What stands on something is not alone.
    if (was_grounded) {
        return;
    }
    Bounds reach = start_.bounds();
    reach.add(Bounds{reach.low + by, reach.high + by});
    const ColliderFilter filter{rules_.filter.mask | one_way_layer, rules_.filter.exclude, rules_.filter.also};
    is_alone_ = space_.is_empty(reach.grown(32 * touching_depth(start_, start_) + length(by) / 100), filter);
}

void Slider::push_out() {
    constexpr int most_pushes = 4;
    for (int push = 0; push < most_pushes && !is_alone_; ++push) {
        const Convex shape = start_.moved(moved);
        const std::optional<Touch> level = space_.level_contact(shape, rules_.filter.mask);
        Contact deepest = level ? Contact{level->normal, level->depth} : Contact{};
        for (const Collider* other : space_.near(shape.bounds(), rules_.filter)) {
            const std::optional<Contact> found =
                std::ranges::count(rules_.squeezers, other->id) > 0 ? std::nullopt : contact(other->shape, shape);
            deepest = found && found->depth > deepest.depth ? *found : deepest;
        }
        // What a sweep calls touching is left alone.
        if (deepest.depth <= 8 * touching_depth(shape, shape)) {
            return;
        }
        // Flat balls with one centre would part along z.
        Vec3 way = (space_.is_flat() && deepest.normal.z != 0 ? Vec3{1, 0, 0} : deepest.normal) * deepest.depth;
        advance(way);
    }
}

std::optional<CastHit> Slider::land_on_one_way(const Convex& shape, Vec3 by) {
    std::optional<CastHit> first;
    Bounds swept = shape.bounds();
    swept.add(shape.moved(by).bounds());
    const auto consider = [&](const Collider& platform, Id id, const Surface& surface) {
        const std::optional<Contact> inside = contact(platform.shape, shape);
        // A rider keeps the rounding errors of wherever its platform has been, and nothing pushes it out again.
        const float slop = std::max(8 * touching_depth(shape, platform.shape), shape.reach(rules_.up) / 1000);
        const std::optional<Hit> hit = inside && inside->depth > slop ? std::nullopt : sweep(shape, by, platform.shape);
        if (hit && (!first || hit->at * length(by) < first->distance) &&
            dot(hit->normal, rules_.up) >= rules_.least_floor) {
            first = CastHit{id, hit->point, hit->normal, hit->at * length(by), shape.centre + by * hit->at, surface};
        }
    };
    const ColliderSet* blocks = space_.terrain().blocks();
    for (const Collider* block :
         blocks != nullptr ? blocks->near(swept, {one_way_layer}) : std::vector<const Collider*>()) {
        consider(*block, 0, space_.terrain().surface_of_block(block->id));
    }
    for (const Collider* other : space_.near(swept, {one_way_layer, rules_.filter.exclude, rules_.filter.also})) {
        consider(*other, other->id, space_.surface_of(other->id));
    }
    return first;
}

std::optional<CastHit> Slider::advance(Vec3& by) {
    if (length_squared(by) < 1e-14f) {
        return std::nullopt;
    }
    if (is_alone_) {
        moved += std::exchange(by, {});
        return std::nullopt;
    }
    const Convex shape = start_.moved(moved);
    std::optional<CastHit> hit = space_.block(shape, by, rules_.filter);
    if (const auto ledge = dot(by, rules_.up) < 0 ? land_on_one_way(shape, by) : std::nullopt;
        ledge && (!hit || ledge->distance < hit->distance)) {
        hit = ledge;
    }
    const Vec3 done = hit ? by * (hit->distance / length(by)) : by;
    moved += done;
    by -= done;
    return hit;
}

void Slider::slide(Vec3 by, bool level_part) {
    constexpr int most_passes = 5;
    Vec3 last_normal;
    for (int pass = 0; pass < most_passes; ++pass) {
        const std::optional<CastHit> hit = advance(by);
        if (!hit) {
            return;
        }
        if (moved != (turns.empty() ? Vec3{} : turns.back())) {
            turns.push_back(moved);
        }
        Vec3 normal = hit->normal;
        if (is_floor(*hit) && level_part) {
            // Up the slope, at the same speed over the ground.
            by -= rules_.up * (dot(by, normal) / dot(rules_.up, normal));
            continue;
        }
        (is_floor(*hit) ? ground : wall) = hit;
        // Nothing steep helps it up, and no floor lets it slip.
        const Vec3 sideways = normalised(normal - rules_.up * dot(normal, rules_.up));
        normal = level_part ? sideways : (is_floor(*hit) && rules_.bounce == 0 ? rules_.up : normal);
        const float give = 1 + rules_.bounce;
        velocity -= normal * (std::min(dot(velocity, normal), 0.0f) * give);
        by -= normal * (std::min(dot(by, normal), 0.0f) * give);
        if (dot(by, last_normal) < 0 && rules_.bounce == 0) {
            const Vec3 crease = normalised(cross(normal, last_normal));
            by = crease * dot(by, crease);
        }
        last_normal = normal;
    }
}

bool Slider::settle(float depth) {
    const Vec3 before = moved;
    Vec3 drop = rules_.up * -depth;
    const std::optional<CastHit> floor = advance(drop);
    if (floor && is_floor(*floor)) {
        ground = floor;
        return true;
    }
    moved = before;
    return false;
}

void Slider::step_up(Vec3 from, Vec3 by, Vec3 velocity_before) {
    Slider high = *this;
    high.moved = from;
    high.velocity = velocity_before;
    high.wall.reset();
    high.turns.clear();
    Vec3 rise = rules_.up * (rules_.step * 1.01f);
    high.advance(rise);
    high.slide(by, true);
    if (high.settle(dot(high.moved - from, rules_.up) + rules_.step / 100) &&
        dot(high.moved - moved, by) > 1e-3f * length_squared(by)) {
        moved = high.moved;
        turns = high.turns;
        velocity = high.velocity;
        wall = high.wall;
    }
}

void Slider::move(Vec3 by, bool was_grounded) {
    if (rules_.up == Vec3{}) {
        slide(by, false);
        return;
    }
    const float rise = dot(by, rules_.up);
    const Vec3 across = by - rules_.up * rise;
    const Vec3 from = moved;
    const Vec3 velocity_before = velocity;
    slide(across, true);
    if (wall && was_grounded && rules_.step > 0) {
        step_up(from, across, velocity_before);
    }
    slide(rules_.up * rise, false);
    if (!ground && was_grounded && rise <= 0 && rules_.bounce == 0 &&
        settle(rules_.step + length(across) / rules_.least_floor)) {
        velocity = clipped(velocity, rules_.up);
    }
}

} // namespace tickyard::objects
