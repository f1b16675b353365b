#include "objects/space/trails.h"

#include "objects/space/space.h"

namespace tickyard::objects {
namespace {

/// Degrees. A script that turns something by more in one tick has made it face another way, not swung it round.
constexpr double widest_swing = 80;

/// Degrees between the stops of a trail that turns. The end of an arm then strays a thousandth of its length from its
/// arc.
constexpr double turn_between_stops = 4;
constexpr int most_turning_stops = 90;

bool is_followed(const Object& object) {
    return object.has(Slot::collider) || !object.children.empty();
}

/// The short way round.
Angles turn_between(Angles from, Angles to) {
    const auto part = [](double a, double b) { return a == b ? 0 : std::remainder(b - a, 360); };
    return {part(from.yaw, to.yaw), part(from.pitch, to.pitch), part(from.roll, to.roll)};
}

double size_of(Angles turn) {
    return std::abs(turn.yaw) + std::abs(turn.pitch) + std::abs(turn.roll);
}

Vec3 offset_at(std::span<const Trails::Waypoint> path, float time) {
    Trails::Waypoint before;
    for (const Trails::Waypoint& next : path) {
        if (next.time > time) {
            return mix(before.offset, next.offset, (time - before.time) / (next.time - before.time));
        }
        before = next;
    }
    return before.offset;
}

} // namespace

Trails::LocalPose Trails::pose_of(const Object& object) const {
    return {store_.vector(object, Slot::position), store_.angles(object, Slot::orientation)};
}

const Trails::Origin* Trails::origin_of(Id id) const {
    const auto found = std::ranges::lower_bound(origins_, id, {}, &Origin::id);
    return found != origins_.end() && found->id == id ? &*found : nullptr;
}

void Trails::begin(bool appeared) {
    store_.for_each([&](const Object& object) {
        if (is_followed(object)) {
            const LocalPose pose = pose_of(object);
            origins_.push_back({object.id, object.parent, pose, pose, appeared});
        }
    });
}

void Trails::note_scripts(float longest_step, std::vector<LongMove>& long_moves) {
    const std::vector<LongMove> earlier = std::exchange(long_moves, {});
    const auto goes_on = [&](const LongMove& long_move) {
        const auto last = std::ranges::lower_bound(earlier, long_move.object, {}, &LongMove::object);
        return last != earlier.end() && last->object == long_move.object &&
               length(long_move.move - last->move) < length(last->move) / 2;
    };
    const std::size_t known = origins_.size();
    std::size_t next = 0;
    store_.for_each([&](const Object& object) {
        while (next < known && origins_[next].id < object.id) {
            ++next;
        }
        if (!is_followed(object)) {
            return;
        }
        const LocalPose pose = pose_of(object);
        if (next == known || origins_[next].id != object.id) {
            origins_.push_back({object.id, object.parent, pose, pose, true});
            return;
        }
        Origin& origin = origins_[next];
        if (origin.parent != object.parent) {
            origin = {object.id, object.parent, pose, pose, true};
        }
        if (const LongMove long_move{object.id, (pose.position - origin.from.position).narrow()};
            length(long_move.move) > longest_step) {
            long_moves.push_back(long_move);
            if (!goes_on(long_move)) {
                origin.from = pose;
                origin.appeared = true;
            }
        }
        if (size_of(turn_between(origin.from.angles, pose.angles)) > widest_swing) {
            origin.from.angles = pose.angles;
        }
    });
    if (!std::ranges::is_sorted(origins_, {}, &Origin::id)) {
        std::ranges::sort(origins_, {}, &Origin::id);
    }
}

void Trails::note_jump(Id id) {
    if (Origin* origin = origin_of(id)) {
        origin->from = pose_of(*store_.find(id));
        origin->appeared = true;
    }
}

void Trails::note_path(Id id, std::vector<Waypoint> path) {
    if (Origin* origin = origin_of(id)) {
        origin->path = std::move(path);
    }
}

bool Trails::has_moved(const Object& object) const {
    const Origin* origin = origin_of(object.id);
    return origin != nullptr && (origin->start != pose_of(object) || !origin->path.empty() ||
                                 (object.parent != 0 && has_moved(*store_.find(object.parent))));
}

Pose Trails::pose_at(const Object& object, float time) const {
    const Origin* origin = origin_of(object.id);
    if (origin == nullptr) {
        return store_.world_pose(object);
    }
    const LocalPose& from = origin->from;
    const LocalPose to = pose_of(object);
    const Angles turn = turn_between(from.angles, to.angles);
    Pose pose{(from.position + (to.position - from.position) * time).narrow(),
              rotation_of(size_of(turn) == 0
                              ? to.angles
                              : Angles{from.angles.yaw + turn.yaw * time, from.angles.pitch + turn.pitch * time,
                                       from.angles.roll + turn.roll * time})};
    pose = object.parent != 0 ? pose_at(*store_.find(object.parent), time) * pose : pose;
    // All else that has moved it is spread evenly over the tick.
    if (!origin->path.empty()) {
        pose.position += offset_at(origin->path, time) - origin->path.back().offset * time;
    }
    return pose;
}

Pose Trails::pose_at_start(const Object& object) const {
    const Origin* origin = origin_of(object.id);
    const LocalPose local = origin != nullptr ? origin->start : pose_of(object);
    const Pose pose{local.position.narrow(), rotation_of(local.angles)};
    return object.parent != 0 ? pose_at_start(*store_.find(object.parent)) * pose : pose;
}

Convex Trails::shape_at(const Object& object, Pose pose) const {
    pose.position = pose * store_.point(object, Slot::collider_offset);
    return *own_shape(store_, object, pose, flat_);
}

Trail Trails::trail_of(const Object& object, const Collider& now) const {
    Trail trail{now.id, now.layers};
    std::vector<float> times{0};
    double turn = 0;
    for (const Object* each = &object; each != nullptr; each = store_.find(each->parent)) {
        if (const Origin* origin = origin_of(each->id)) {
            trail.appeared = trail.appeared || origin->appeared;
            turn += size_of(turn_between(origin->from.angles, pose_of(*each).angles));
            std::ranges::transform(origin->path, std::back_inserter(times), &Waypoint::time);
        }
    }
    const int pieces = std::min(static_cast<int>(std::ceil(turn / turn_between_stops)), most_turning_stops);
    for (int piece = 1; piece < pieces; ++piece) {
        times.push_back(static_cast<float>(piece) / static_cast<float>(pieces));
    }
    std::ranges::sort(times);
    for (const float time : times) {
        if (time < 1 && (trail.stops.empty() || time > trail.stops.back().time)) {
            trail.stops.push_back({time, shape_at(object, pose_at(object, time))});
        }
    }
    trail.stops.push_back({1, now.shape});
    return trail;
}

std::vector<Trail> Trails::so_far(std::uint64_t layers) const {
    const bool only_solids = (layers & object_layer) == 0;
    std::vector<Trail> trails;
    for (const Origin& origin : origins_) {
        const Object* object = store_.find(origin.id);
        if (object == nullptr ||
            (only_solids && !store_.flag(*object, Slot::solid) && !store_.flag(*object, Slot::one_way))) {
            continue;
        }
        const std::optional<Collider> now = has_moved(*object) ? collider_of(store_, *object, flat_) : std::nullopt;
        if (now && (now->layers & layers) != 0) {
            trails.push_back(trail_of(*object, *now));
        }
    }
    return trails;
}

std::optional<Convex> Trails::shape_at_start(Id id) const {
    const Object* object = store_.find(id);
    return object != nullptr && origin_of(id) != nullptr && collider_of(store_, *object, flat_)
               ? std::optional(shape_at(*object, pose_at_start(*object)))
               : std::nullopt;
}

} // namespace tickyard::objects
