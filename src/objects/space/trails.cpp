#include "objects/space/trails.h"

#include "objects/space/collider.h"

#include <ranges>

namespace tickyard::objects {
namespace {

/// Degrees. A script that turns something by more in one tick has made it face another way, not swung it round.
constexpr double widest_swing = 80;

/// Degrees between the stops of a trail that turns. The end of an arm then strays a thousandth of its length from its
/// arc.
constexpr double turn_between_stops = 4;
constexpr int most_turning_stops = 90;

bool is_followed(const Object& object) {
    return object.has(Slot::collider) || !object.children().empty();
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

Trails::LocalPose Trails::pose_in(const Store& store, const Object& object) {
    return {store.vector(object, Slot::position), store.angles(object, Slot::orientation)};
}

std::optional<Trails::Origin> Trails::origin_of(Id id) const {
    if (const auto found = records_.find(id); found != records_.end()) {
        return found->second;
    }
    const Object* before = start_ ? start_->find(id) : nullptr;
    if (before == nullptr || !is_followed(*before)) {
        return std::nullopt;
    }
    const LocalPose pose = pose_in(*start_, *before);
    return Origin{before->parent, pose, pose, all_appeared_};
}

Trails::Origin* Trails::record_for(Id id) {
    const std::optional<Origin> origin = origin_of(id);
    return origin ? &records_.try_emplace(records_.end(), id, *origin)->second : nullptr;
}

std::vector<Id> Trails::changed_ids() const {
    if (!start_) {
        return {};
    }
    std::vector<Id> ids = store_.differences_from(*start_);
    const std::ptrdiff_t in_order = std::ssize(ids);
    std::ranges::copy(store_.bound_ids(), std::back_inserter(ids));
    std::ranges::copy(std::views::keys(records_), std::back_inserter(ids));
    std::sort(ids.begin() + in_order, ids.end());
    std::inplace_merge(ids.begin(), ids.begin() + in_order, ids.end());
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

void Trails::begin(bool appeared) {
    start_ = store_;
    all_appeared_ = appeared;
}

void Trails::note_scripts(float longest_step, std::vector<LongMove>& long_moves) {
    const std::vector<LongMove> earlier = std::exchange(long_moves, {});
    const auto goes_on = [&](const LongMove& long_move) {
        const auto last = std::ranges::lower_bound(earlier, long_move.object, {}, &LongMove::object);
        return last != earlier.end() && last->object == long_move.object &&
               length(long_move.move - last->move) < length(last->move) / 2;
    };
    for (const Id id : changed_ids()) {
        const Object* object = store_.find(id);
        if (object == nullptr || !is_followed(*object)) {
            continue;
        }
        const LocalPose pose = pose_of(*object);
        const std::optional<Origin> origin = origin_of(id);
        if (!origin || origin->parent != object->parent) {
            records_[id] = {object->parent, pose, pose, true};
            continue;
        }
        if (const LongMove long_move{id, (pose.position - origin->from.position).narrow()};
            length(long_move.move) > longest_step) {
            long_moves.push_back(long_move);
            if (!goes_on(long_move)) {
                note_jump(id);
            }
        }
        if (size_of(turn_between(origin->from.angles, pose.angles)) > widest_swing) {
            record_for(id)->from.angles = pose.angles;
        }
    }
}

void Trails::note_jump(Id id) {
    if (Origin* origin = record_for(id)) {
        origin->from = pose_of(*store_.find(id));
        origin->appeared = true;
    }
}

void Trails::note_path(Id id, std::vector<Waypoint> path) {
    if (Origin* origin = record_for(id)) {
        origin->path = paths_.emplace_back(std::move(path));
    }
}

bool Trails::has_moved(const Object& object) const {
    const std::optional<Origin> origin = origin_of(object.id);
    return origin && (origin->start != pose_of(object) || !origin->path.empty() ||
                      (object.parent != 0 && has_moved(*store_.find(object.parent))));
}

Pose Trails::pose_at(const Object& object, float time) const {
    const std::optional<Origin> origin = origin_of(object.id);
    if (!origin) {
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
    const std::optional<Origin> origin = origin_of(object.id);
    const LocalPose local = origin ? origin->start : pose_of(object);
    const Pose pose{local.position.narrow(), rotation_of(local.angles)};
    return object.parent != 0 ? pose_at_start(*store_.find(object.parent)) * pose : pose;
}

Convex Trails::shape_at(const Object& object, Pose pose) const {
    pose.position = pose * store_.point(object, Slot::collider_offset);
    return *own_shape(store_, object, pose, flat_);
}

Trail Trails::trail_of(const Object& object, const Collider& now) const {
    Trail trail{now.id, now.layers};
    // Besides 0.
    std::vector<float> times;
    double turn = 0;
    for (const Object* each = &object; each != nullptr;
         each = each->parent != 0 ? store_.find(each->parent) : nullptr) {
        if (const std::optional<Origin> origin = origin_of(each->id)) {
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
    trail.stops.reserve(times.size() + 2);
    trail.stops.push_back({0, shape_at(object, pose_at(object, 0))});
    for (const float time : times) {
        if (time < 1 && time > trail.stops.back().time) {
            trail.stops.push_back({time, shape_at(object, pose_at(object, time))});
        }
    }
    trail.stops.push_back({1, now.shape});
    return trail;
}

std::vector<Trail> Trails::so_far(std::uint64_t layers) const {
    const bool only_solids = (layers & object_layer) == 0;
    std::vector<Trail> trails;
    const auto gather = [&](const auto& self, const Object& object) -> void {
        const bool wanted = !only_solids || may_block(store_, object);
        const std::optional<Collider> now =
            wanted && has_moved(object) ? collider_of(store_, object, flat_) : std::nullopt;
        if (now && (now->layers & layers) != 0) {
            trails.push_back(trail_of(object, *now));
        }
        for (const Id child : object.children()) {
            self(self, *store_.find(child));
        }
    };
    // Each group is gone through once, from the topmost of it that has changed.
    const std::vector<Id> changed = changed_ids();
    for (const Id id : changed) {
        const Object* object = store_.find(id);
        const Object* above = object != nullptr && object->parent != 0 ? store_.find(object->parent) : nullptr;
        while (above != nullptr && !std::ranges::binary_search(changed, above->id)) {
            above = store_.find(above->parent);
        }
        if (object != nullptr && above == nullptr) {
            gather(gather, *object);
        }
    }
    if (!std::ranges::is_sorted(trails, {}, &Trail::id)) {
        std::ranges::sort(trails, {}, &Trail::id);
    }
    return trails;
}

std::optional<Convex> Trails::shape_at_start(Id id) const {
    const Object* object = store_.find(id);
    return object != nullptr && origin_of(id) && collider_of(store_, *object, flat_)
               ? std::optional(shape_at(*object, pose_at_start(*object)))
               : std::nullopt;
}

} // namespace tickyard::objects
