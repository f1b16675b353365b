#include "geometry/trail.h"

namespace tickyard {
namespace {

/// Smaller by more than rounding, so that whatever it touches, the shape itself overlaps.
Convex shrunk(Convex shape, const Convex& other) {
    const float margin = 16 * touching_depth(shape, other);
    if (shape.is_round()) {
        shape.radius = std::max(shape.radius - margin, shape.radius / 2);
    } else {
        shape.half = max(shape.half - Vec3{margin, margin, margin}, shape.mesh != nullptr ? shape.half / 2 : Vec3{});
    }
    return shape;
}

float next_time(const Trail& trail, float after) {
    const auto next = std::ranges::upper_bound(trail.stops, after, {}, &Trail::Stop::time);
    return next != trail.stops.end() ? next->time : 1;
}

/// Half of its least width.
float thickness_of(const Convex& shape) {
    return shape.is_round() ? shape.radius : std::min({shape.half.x, shape.half.y, shape.half.z});
}

class Push {
public:
    Push(PushedBody body, bool only_lifts) : body_(body), only_lifts_(only_lifts) {}

    /// One straight leg of the solid's way.
    void follow(const Convex& from, Vec3 move) {
        // A corner pushes less and less as the body slides off it, so a long leg is taken in pieces.
        constexpr float most_pieces = 16;
        const float pieces =
            std::clamp(std::ceil(length(move) / std::max(thickness_of(body_.shape), 1e-6f)), 1.0f, most_pieces);
        const Vec3 piece = move / pieces;
        for (int done = 0; done < static_cast<int>(pieces) && !stuck_; ++done) {
            const Convex solid = from.moved(piece * static_cast<float>(done));
            const std::optional<Hit> hit =
                only_lifts_ && depth_in(solid) > slack(solid) ? std::nullopt : sweep(body_.shape, -piece, solid);
            if (hit) {
                push(hit->normal, dot(piece, hit->normal) * (1 - hit->at), slack(solid));
            }
        }
    }

    /// Pushes the body out of any overlap that the solid's rotation has added.
    void leave(const Convex& solid) {
        const std::optional<Contact> inside =
            stuck_ || (only_lifts_ && !lifted_) ? std::nullopt : contact(solid, body_.shape);
        if (inside && inside->depth > 8 * touching_depth(solid, body_.shape)) {
            push(inside->normal, inside->depth, slack(solid));
        }
    }

    bool is_inside(const Convex& solid) const { return !only_lifts_ && depth_in(solid) > slack(solid); }

private:
    float depth_in(const Convex& solid) const { return contact(solid, body_.shape).value_or(Contact{}).depth; }

    /// An overlap that is no worse than the movers' own margins leave.
    float slack(const Convex& solid) const {
        return std::max(8 * touching_depth(solid, body_.shape), 0.03f * thickness_of(body_.shape));
    }

    /// Until it has gone `depth` along the normal. If something turns it aside, it goes on that way, unless that is a
    /// wedge.
    void push(Vec3 normal, float depth, float slack) {
        constexpr int most_tries = 4;
        constexpr float narrowest_wedge = 0.2f;
        const bool is_floor = body_.up != Vec3{} && dot(normal, body_.up) >= body_.least_floor;
        if (only_lifts_ && !is_floor) {
            return;
        }
        lifted_ = true;
        Vec3 way = is_floor ? body_.up : normal;
        for (int tries = 0;
             tries < most_tries && depth > (tries > 0 ? slack / 8 : 0) && dot(way, normal) > narrowest_wedge; ++tries) {
            const Vec3 went = body_.move(way * (depth / dot(way, normal)));
            body_.shape = body_.shape.moved(went);
            depth -= dot(went, normal);
            way = normalised(went);
        }
        stuck_ = depth > slack;
    }

    PushedBody body_;
    bool only_lifts_;
    bool lifted_ = false;
    /// It has met a wall. To push on would be to push it out through the solid's other side.
    bool stuck_ = false;
};

} // namespace

Convex Trail::at(float time) const {
    const auto next = std::ranges::upper_bound(stops, time, {}, &Stop::time);
    if (next == stops.end() || next == stops.begin()) {
        return next == stops.end() ? last() : first();
    }
    const Stop& before = next[-1];
    return before.shape.moved((next->shape.centre - before.shape.centre) *
                              ((time - before.time) / (next->time - before.time)));
}

Bounds Trail::bounds() const {
    Bounds all;
    for (const Stop& stop : stops) {
        all.add(stop.shape.bounds());
    }
    return all;
}

std::optional<FirstOverlap> first_overlap(const Trail& a, const Trail& b) {
    for (float time = 0;;) {
        const Convex other = b.at(time);
        const Convex own = shrunk(a.at(time), other);
        if (const std::optional<Contact> inside = contact(own, other)) {
            return FirstOverlap{time, inside->normal};
        }
        if (time >= 1) {
            return std::nullopt;
        }
        const float next = std::min(next_time(a, time), next_time(b, time));
        const Vec3 move = (a.at(next).centre - own.centre) - (b.at(next).centre - other.centre);
        if (const std::optional<Hit> hit = move != Vec3{} ? sweep(own, move, other) : std::nullopt) {
            return FirstOverlap{time + (next - time) * hit->at, -hit->normal};
        }
        time = next;
    }
}

bool push_ahead(const Trail& solid, bool only_lifts, PushedBody body) {
    Push push(body, only_lifts);
    for (std::size_t leg = 1; leg < solid.stops.size(); ++leg) {
        const Convex& from = solid.stops[leg - 1].shape;
        const Convex& to = solid.stops[leg].shape;
        if (to.centre != from.centre) {
            push.follow(from, to.centre - from.centre);
        }
        if (to.axes != from.axes) {
            push.leave(to);
        }
    }
    push.leave(solid.last());
    return !push.is_inside(solid.last());
}

} // namespace tickyard
