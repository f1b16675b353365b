#include "geometry/walker.h"
#include "objects/systems/pathfinder.h"
#include "objects/systems/systems.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

/// Seconds between searches for a way.
constexpr double replan_time = 0.5;

void add_with_children(const Store& store, Id id, RecycledVector<Id>& ids) {
    ids.push_back(id);
    for (const Id child : store.find(id)->children) {
        add_with_children(store, child, ids);
    }
}

/// One object's move in one tick.
class Mover {
public:
    Mover(Turn& turn, Id id)
        : turn_(turn), store_(turn.store), id_(id), flat_(turn.rules.is_flat()),
          velocity_(get(Slot::velocity).get<Vector>()) {
        gravity_ = or_else(Slot::gravity, 20, 0);
        if (const std::optional<Collider> collider = collider_of(store_, object(), flat_)) {
            shape_ = collider->shape;
            add_with_children(store_, id, own_);
        }
        rules_ = {.up = gravity_ == 0 ? Vec3{} : (flat_ ? Vec3{0, -1, 0} : up) * (gravity_ > 0 ? 1.0f : -1.0f),
                  .step = static_cast<float>(or_else(Slot::step, 0.3, 0)),
                  .least_floor = sin_cos(get(Slot::slope).narrow()).cos - 2e-4f,
                  .bounce = get(Slot::bounce).narrow(),
                  .filter = {solid_layer, own_}};
        if (const Data mask = get(Slot::stopped_by); !mask.is_nil()) {
            rules_.filter.also = static_cast<std::uint64_t>(mask.get<std::int64_t>());
        }
    }

    /// `platform` is how what it stands on was at the start of the tick.
    void run(const Collider* platform, Flights& flights) {
        if (!get(Slot::goal).is_nil()) {
            head_for_goal();
        } else {
            forget_route();
        }
        // The mean of the speeds before and after traces the true parabola.
        const Vector upward = widen(rules_.up);
        const Vector before = velocity_;
        velocity_ = velocity_ - upward * (std::abs(gravity_) * turn_.dt());
        velocity_ = velocity_ + upward * std::max(-dot(velocity_, upward) - or_else(Slot::max_fall, 50, 1000), 0.0);
        Vector move = (before + velocity_) * (turn_.dt() / 2);
        move.z = flat_ ? 0 : move.z;
        if (shape_) {
            push_what_is_ahead(move.narrow());
            const bool fast = length(move) > shape_->reach(normalised(move.narrow()));
            RecycledVector<Vec3> path;
            move = collide(move, platform, path);
            if (fast) {
                path.insert(path.begin(), Vec3{});
                path.push_back(move.narrow());
                flights.push_back({id_, std::move(path)});
            }
        }
        store_.move_to(id_, position() + move);
        store_.set(id_, Slot::velocity,
                   try_conform(turn_.rules.catalogue[Slot::velocity], velocity_).value_or(Vector{}));
        store_.set(id_, Slot::steered, get(Slot::goal).is_nil() ? Data() : get(Slot::velocity));
        face(level(move.narrow()));
    }

    /// Only for one with a collider.
    void give_way(Vec3 push) const {
        Slider slider(turn_.space, *shape_, rules_);
        slider.move(push, false);
        store_.move_to(id_, position() + widen(slider.moved));
    }

private:
    const Object& object() const { return *store_.find(id_); }
    Data get(Slot slot) const { return store_.get(object(), slot); }
    double or_else(Slot slot, double in_space, double on_flat) const {
        return get(slot).is_nil() ? (flat_ ? on_flat : in_space) : get(slot).number();
    }
    Vector position() const {
        return object().parent == 0 ? get(Slot::position).get<Vector>() : widen(store_.world_pose(object()).position);
    }

    /// The part of a way that does not go up or down.
    Vec3 across(Vec3 way) const { return (flat_ ? level(way) : way) - rules_.up * dot(way, rules_.up); }

    void push_what_is_ahead(Vec3 move) {
        if (rules_.bounce > 0) {
            return;
        }
        const ColliderFilter crates{pushable_layer, own_, rules_.filter.also};
        const std::optional<ColliderHit> first = turn_.space.colliders().sweep(*shape_, across(move), crates);
        const Vec3 way = first ? normalised(across(-first->hit.normal)) : Vec3{};
        if (way == Vec3{} || std::abs(dot(first->hit.normal, rules_.up)) >= rules_.least_floor) {
            return;
        }
        const std::optional<Found> blocker = turn_.space.block(*shape_, across(move), rules_.filter);
        if (blocker && blocker->id == first->id) {
            Mover(turn_, first->id).give_way(way * (dot(move, way) * (1 - first->hit.at)));
        }
    }

    /// Away from neighbours that are too near: no longer than 1.
    Vec3 elbow_room() {
        const float spacing = get(Slot::spacing).narrow();
        if (spacing == 0 || !shape_) {
            return {};
        }
        Vec3 away;
        const Bounds around = Bounds{shape_->centre, shape_->centre}.grown(spacing);
        for (const Collider* other : turn_.space.colliders().near(around, {spaced_layer, own_})) {
            const Vec3 apart = across(shape_->centre - other->shape.centre);
            // Two at one point part along a line that depends on who they are.
            const Vec3 way = apart != Vec3{} ? apart : across(direction_of(static_cast<float>(id_ % 360) * 137.5f, 0));
            away += normalised(way) * std::max(3 - 3 * length(apart) / spacing, 0.0f);
        }
        return away * (1 / std::max(length(away), 1.0f));
    }

    void forget_route() {
        // It stops with its goal, unless the script has given it a velocity of its own.
        if (get(Slot::steered) == get(Slot::velocity)) {
            velocity_ = widen(rules_.up) * dot(velocity_, widen(rules_.up));
        }
        store_.set(id_, Slot::route, Table{});
        store_.set(id_, Slot::replan, 0);
        store_.set(id_, Slot::arrived, false);
    }

    /// The next point that its middle should make for.
    Vec3 next_corner(Vec3 goal, Id goal_id, float reach) {
        RecycledVector<Id> ignored = own_;
        ignored.push_back(goal_id != 0 ? goal_id : id_);
        SliderRules rules = rules_;
        rules.filter = {fixture_layer, ignored, rules_.filter.also};
        const Pathfinder finder(turn_.space, *shape_, rules);
        Table route = get(Slot::route).get<Table>();
        auto wait = get(Slot::replan).get<std::int64_t>() - 1;
        const bool straight_now = route.list.empty() && wait > 0 && rules.up != Vec3{};
        if ((wait <= 0 || route.list.size() <= 1) && (straight_now || finder.is_straight(shape_->centre, goal))) {
            route.list.clear();
            wait = wait > 0 ? wait : turn_.ticks(replan_time / 2);
        } else if (wait <= 0 || route.list.empty()) {
            const RecycledVector<Vec3> corners = finder.find(goal);
            route.list.assign(corners.begin(), corners.end());
            route.list.resize(std::max<std::size_t>(corners.size(), 1), shape_->centre);
            // By id, so that a crowd does not all search on one tick.
            wait = turn_.ticks(replan_time) + id_ % 7;
        }
        while (route.list.size() > 1 &&
               length(level(route.list.front().get<Vector>().narrow() - shape_->centre)) <= reach) {
            route.list.erase(route.list.begin());
        }
        const Vec3 next = route.list.empty() ? goal : route.list.front().get<Vector>().narrow();
        store_.set(id_, Slot::route, std::move(route));
        store_.set(id_, Slot::replan, wait);
        return next;
    }

    void head_for_goal() {
        const Data target = get(Slot::goal);
        const Object* named = store_.find(target);
        const Id goal_id = named != nullptr ? named->id : target.get<Id>();
        const std::optional<Pose> goal =
            target.as<Vector>() != nullptr ? Pose{target.get<Vector>().narrow()} : turn_.pose_of(goal_id);
        const Vec3 here = position().narrow();
        const auto speed = static_cast<float>(or_else(Slot::speed, 3, 60));
        const auto near = static_cast<float>(or_else(Slot::near, 0.01, 0.1));
        const bool same_floor =
            goal && (flat_ || !shape_ || std::abs(goal->position.z - here.z) <= 2 * shape_->reach(up) + near);
        const bool arrived = same_floor && length(across(goal->position - here)) <= near;
        Vec3 way;
        if (goal && !arrived) {
            // One that is seen from the side has only left and right to choose from.
            const bool plans =
                shape_ && !(flat_ && gravity_ != 0) &&
                (gravity_ <= 0 || get(Slot::grounded).is_true() || !get(Slot::route).get<Table>().list.empty());
            const Vec3 offset = shape_ ? shape_->centre - here : Vec3{};
            way = across(
                (plans ? next_corner(goal->position + offset, goal_id, speed * static_cast<float>(turn_.dt()) / 8) -
                             offset
                       : goal->position) -
                here);
        }
        Vec3 going = normalised(way) * std::min(speed, length(way) * static_cast<float>(turn_.rate));
        if (const Vec3 room = elbow_room(); room != Vec3{}) {
            going = going * (1 - length(room)) + room * speed;
        }
        velocity_ = widen(rules_.up) * dot(velocity_, widen(rules_.up)) + widen(going);
        store_.set(id_, Slot::arrived, arrived);
    }

    bool is_walker() const {
        return !flat_ && gravity_ > 0 && rules_.bounce == 0 && shape_->is_round() &&
               (shape_->half.z == 0 || shape_->axes[2].z > 0.9999f);
    }

    /// An upright capsule goes as a course's player does.
    void walk_upright(Slider& result, Vec3 move, bool was_grounded) {
        const Convex shape = shape_->moved(result.moved);
        RecycledVector<Triangle> triangles;
        const Bounds reach = shape.bounds().grown(length(move) * 2 + rules_.step + shape.radius);
        for (const Collider* other : turn_.space.colliders().near(reach, rules_.filter)) {
            add_triangles(other->shape, static_cast<std::uint32_t>(other->id) | 1U << 31, 0, triangles);
        }
        // A one-way platform is its top alone, while the feet are above that.
        const Vec3 feet = shape.centre - up * shape.reach(up);
        for (const Collider* other : turn_.space.colliders().near(reach, {one_way_layer, own_, rules_.filter.also})) {
            if (feet.z + 0.01f >= other->shape.bounds().high.z) {
                add_triangles(other->shape, static_cast<std::uint32_t>(other->id) | 1U << 31, 0, triangles);
            }
        }
        const CollisionMesh objects(triangles);
        const Solids level = turn_.terrain.triangles();
        RecycledVector<const CollisionMesh*> meshes(level.meshes().begin(), level.meshes().end());
        meshes.push_back(&objects);

        Motion motion{.position = feet,
                      .velocity = result.velocity,
                      .grounded = was_grounded && move.z <= 0,
                      .ground_z = feet.z,
                      .peak = feet.z};
        if (const std::optional<Hit> floor =
                motion.grounded ? Solids(meshes).cast({feet + up * 0.05f, down, shape.radius + 0.05f}) : std::nullopt;
            floor && floor->normal.z >= rules_.least_floor) {
            motion.ground_normal = floor->normal;
            motion.ground_z = floor->normal.z < 1 ? floor->point.z : feet.z;
        }
        walk(motion, move, {shape.radius, 2 * shape.reach(up), rules_.step, rules_.least_floor}, Solids(meshes));
        result.moved += motion.position - feet;

        // The walker does not say what it met, so that is asked afterwards.
        const Convex thin{shape_->centre + result.moved, shape.axes, shape.half, shape.radius * 0.97f};
        const Vec3 lost = tickyard::level(result.velocity - motion.velocity);
        const ColliderFilter floors{solid_layer | one_way_layer, own_, rules_.filter.also};
        result.wall = length(lost) > 1e-3f
                          ? turn_.space.block(thin, normalised(lost) * (0.2f * shape.radius), rules_.filter)
                          : std::nullopt;
        result.ground = motion.grounded
                            ? turn_.space.block(thin, down * shape.radius, floors).value_or(Found{.normal = up})
                            : std::optional<Found>();
        result.velocity = motion.grounded ? tickyard::level(motion.velocity) : motion.velocity;
    }

    Vector collide(Vector move, const Collider* platform, RecycledVector<Vec3>& turns) {
        Slider slider(turn_.space, *shape_, rules_);
        const bool was_grounded = get(Slot::grounded).is_true();
        const Collider* now = platform != nullptr ? turn_.space.colliders().find(platform->id) : nullptr;
        if (now != nullptr && now->shape != platform->shape) {
            const Convex before = platform->shape;
            const Convex after = now->shape;
            const Vec3 local = before.to_local(shape_->centre - before.centre);
            own_.push_back(platform->id);
            const SliderRules riding{.filter = {solid_layer, own_, rules_.filter.also}};
            Slider rider(turn_.space, *shape_, riding);
            rider.move(after.centre - before.centre + after.to_world(local) - before.to_world(local), false);
            slider.moved = rider.moved;
            own_.pop_back();
            rules_.filter.exclude = own_;
        }
        slider.velocity = velocity_.narrow();
        if (is_walker()) {
            walk_upright(slider, move.narrow(), was_grounded);
        } else {
            slider.push_out();
            slider.move(move.narrow(), was_grounded);
        }
        if (slider.wall && rules_.bounce == 0) {
            strike(*slider.wall);
        }
        turns = std::move(slider.turns);
        store_.set(id_, Slot::grounded, slider.ground.has_value());
        store_.set(id_, Slot::ground, brief(slider.ground));
        store_.set(id_, Slot::wall, brief(slider.wall));

        // What nothing has changed keeps its full precision.
        const auto keep = [](Vector exact, Vec3 now_is) {
            const Vec3 was = exact.narrow();
            return Vector{now_is.x == was.x ? exact.x : now_is.x + 0.0, now_is.y == was.y ? exact.y : now_is.y + 0.0,
                          now_is.z == was.z ? exact.z : now_is.z + 0.0};
        };
        velocity_ = keep(velocity_, slider.velocity);
        return keep(move, slider.moved);
    }

    /// If it is a ball, it comes away as it would from a wall that moved at this speed.
    void strike(const Found& wall) {
        const Object* ball = store_.find(wall.id);
        const double bounce =
            ball != nullptr && ball->has(Slot::locomotion) ? store_.get(*ball, Slot::bounce).number() : 0;
        if (bounce > 0) {
            const Vector way = widen(-wall.normal);
            const auto own = store_.get(*ball, Slot::velocity).get<Vector>();
            const Vector struck = own + way * (std::max(dot(velocity_ - own, way), 0.0) * (1 + bounce));
            store_.set(wall.id, Slot::velocity,
                       try_conform(turn_.rules.catalogue[Slot::velocity], struck).value_or(own));
        }
    }

    /// Without the point, which would change on every tick.
    static Data brief(const std::optional<Found>& hit) {
        return hit ? record({{"id", hit->id},
                             {"normal", hit->normal},
                             {"tag", hit->surface.tag ? Data(*hit->surface.tag) : Data()}})
                   : Data();
    }

    void face(Vec3 move) {
        const float rate = get(Slot::turn).narrow();
        const Vec3 way = level(velocity_.narrow());
        if (rate > 0 && way != Vec3{} && move != Vec3{}) {
            auto angles = get(Slot::orientation).get<Angles>();
            angles.yaw = turn_towards(wrap_degrees(static_cast<float>(angles.yaw)), heading_of(way),
                                      rate * static_cast<float>(turn_.dt())) +
                         0.0;
            store_.set(id_, Slot::orientation, angles);
        }
    }

    Turn& turn_;
    Store& store_;
    Id id_;
    bool flat_;
    Vector velocity_;
    double gravity_ = 0;
    std::optional<Convex> shape_;
    RecycledVector<Id> own_;
    SliderRules rules_;
};

} // namespace

Platforms note_platforms(const Turn& turn) {
    Platforms platforms;
    turn.store.for_each([&](const Object& object) {
        const Object* ground = object.has(Slot::locomotion) ? turn.store.find(object.raw(Slot::ground)["id"]) : nullptr;
        if (const std::optional<Collider> collider =
                ground != nullptr ? collider_of(turn.store, *ground, turn.rules.is_flat()) : std::nullopt) {
            platforms.emplace(object.id, *collider);
        }
    });
    return platforms;
}

void lean_on(Turn& turn, const Convex& shape, Vec3 move, float reach) {
    const std::optional<ColliderHit> crate =
        turn.space.colliders().sweep(shape, normalised(move) * reach, {pushable_layer});
    if (crate && std::abs(crate->hit.normal.z) < 0.7f) {
        const Vec3 way = normalised(level(-crate->hit.normal));
        Mover(turn, crate->id).give_way(way * std::max(dot(move, way), 0.0f));
    }
}

Flights run_locomotion(Turn& turn, const Platforms& platforms) {
    Flights flights;
    // Riders go last, after whatever they ride.
    for (const Id id : turn.store.ids_with(Slot::locomotion)) {
        if (!platforms.contains(id)) {
            Mover(turn, id).run(nullptr, flights);
        }
    }
    for (const auto& [id, platform] : platforms) {
        if (const Object* rider = turn.store.find(id); rider != nullptr && rider->has(Slot::locomotion)) {
            Mover(turn, id).run(&platform, flights);
        }
    }
    return flights;
}

} // namespace tickyard::objects
