// A mover's own move: gravity, and sliding or walking along whatever it meets.
#include "geometry/walker.h"
#include "objects/bodies/forces.h"
#include "objects/caches.h"
#include "objects/components/pushing.h"
#include "objects/components/systems.h"
#include "objects/paths/steering.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

void give_way(ScriptContext& context, Id crate, Vec3 push) {
    const Mover mover(context, crate);
    Slider slider(context.space, *mover.shape, mover.rules);
    slider.move(push, false);
    Pushing(context).finish_move(mover, widen(slider.moved));
}

/// The corners of a move, each at the time that it was reached. What was stopped has then stood still.
std::vector<Trails::Waypoint> timed_path(std::span<const Vec3> corners, Vec3 end, float wanted) {
    std::vector<Trails::Waypoint> path;
    float gone = 0;
    for (const Vec3 corner : corners) {
        gone += length(corner - (path.empty() ? Vec3{} : path.back().offset));
        path.push_back({gone, corner});
    }
    const float whole = std::max({wanted, gone + length(end - path.back().offset), 1e-9f});
    for (Trails::Waypoint& each : path) {
        each.time /= whole;
    }
    path.push_back({1, end});
    return path;
}

/// One object's move in one tick.
class Move {
public:
    explicit Move(const Mover& mover) : mover_(mover), context_(mover.context) {}

    /// If it went nowhere and met no wall, returns how far it had meant to go.
    std::optional<float> run(Crowds& crowds) {
        const Vector before = steer(mover_, mover_.get(Slot::velocity).get<Vector>(), crowds);
        const Vector upward = widen(mover_.rules.up);
        velocity_ = before - upward * (std::abs(mover_.gravity) * mover_.dt);
        velocity_ =
            velocity_ + upward * std::max(-dot(velocity_, upward) - mover_.or_else(Slot::max_fall, 50, 1000), 0.0);
        // The mean of the speeds before and after traces the true parabola.
        Vector move = (before + velocity_) * (mover_.dt / 2);
        move.z = mover_.flat ? 0 : move.z;
        Pushing pushing(context_);
        std::vector<Vec3> corners;
        const Vec3 wanted = move.narrow();
        if (mover_.shape) {
            push_what_is_ahead(wanted);
            pushing.make_headroom(mover_, wanted);
            move = collide(move, corners);
            if (!corners.empty()) {
                context_.trails.note_path(mover_.id, timed_path(corners, move.narrow(), length(wanted)));
            }
        }
        pushing.finish_move(mover_, move, corners);
        mover_.set(Slot::velocity,
                   is_within_range(context_.scripts.catalogue[Slot::velocity], velocity_) ? velocity_ : Vector{});
        mover_.set(Slot::steered, mover_.get(Slot::goal).is_nil() ? Data() : mover_.get(Slot::velocity));
        face(level(move.narrow()));
        const bool rests = move == Vector{} && corners.empty() && mover_.object.raw(Slot::wall).is_nil();
        return rests ? std::optional(length(wanted)) : std::nullopt;
    }

private:
    void push_what_is_ahead(Vec3 move) {
        if (mover_.rules.bounce > 0) {
            return;
        }
        const ColliderFilter crates{pushable_layer, mover_.family, mover_.rules.filter.also};
        const std::optional<ColliderHit> first =
            context_.space.colliders(pushable_layer).sweep(*mover_.shape, mover_.across(move), crates);
        const Vec3 way = first ? normalised(mover_.across(-first->hit.normal)) : Vec3{};
        if (way == Vec3{} || std::abs(dot(first->hit.normal, mover_.rules.up)) >= mover_.rules.least_floor) {
            return;
        }
        const std::optional<CastHit> blocker =
            context_.space.block(*mover_.shape, mover_.across(move), mover_.rules.filter);
        if (blocker && blocker->id == first->id) {
            give_way(context_, first->id, way * (dot(move, way) * (1 - first->hit.at)));
        }
    }

    bool is_walker() const {
        return !mover_.flat && mover_.gravity > 0 && mover_.rules.bounce == 0 && mover_.shape->is_round() &&
               (mover_.shape->half.z == 0 || mover_.shape->axes[2].z > 0.9999f);
    }

    /// An upright capsule goes as a course's player does.
    void walk_upright(Slider& result, Vec3 move, bool was_grounded) {
        const Convex shape = mover_.shape->moved(result.moved);
        std::vector<Triangle> triangles;
        const Bounds reach = shape.bounds().grown(length(move) * 2 + mover_.rules.step + shape.radius);
        for (const Collider* other : context_.space.near(reach, mover_.rules.filter)) {
            if (std::ranges::count(mover_.squeezers, other->id) == 0 || !has_swallowed(other->shape, shape)) {
                add_triangles(other->shape, static_cast<std::uint32_t>(other->id) | 1U << 31, 0, triangles);
            }
        }
        // A one-way platform is its top alone, while the feet are above that.
        const Vec3 feet = shape.centre - up * shape.reach(up);
        for (const Collider* other :
             context_.space.near(reach, {one_way_layer, mover_.family, mover_.rules.filter.also})) {
            if (feet.z + 0.01f >= other->shape.bounds().high.z) {
                add_triangles(other->shape, static_cast<std::uint32_t>(other->id) | 1U << 31, 0, triangles);
            }
        }
        const CollisionMesh objects(triangles);
        const Solids level = context_.terrain.triangles();
        std::vector<const CollisionMesh*> meshes(level.meshes().begin(), level.meshes().end());
        meshes.push_back(&objects);

        Motion motion{.position = feet,
                      .velocity = result.velocity,
                      .grounded = was_grounded && move.z <= 0,
                      .ground_z = feet.z,
                      .peak = feet.z};
        // Its own position is a double, and keeps what a float far from the origin cannot.
        const Vec3 rounding = tickyard::level((mover_.position() - widen(mover_.position().narrow())).narrow());
        motion.rounding = {rounding};
        if (const std::optional<Hit> floor =
                motion.grounded ? Solids(meshes).cast({feet + up * 0.05f, down, shape.radius + 0.05f}) : std::nullopt;
            floor && floor->normal.z >= mover_.rules.least_floor) {
            motion.ground_normal = floor->normal;
            motion.ground_z = floor->normal.z < 1 ? floor->point.z : feet.z;
        }
        walk(motion, move, {shape.radius, 2 * shape.reach(up), mover_.rules.step, mover_.rules.least_floor},
             Solids(meshes));
        result.moved += motion.position - feet;
        for (float Vec3::* axis : {&Vec3::x, &Vec3::y}) {
            if (std::abs(feet.*axis) >= rounding_matters_from) {
                result.moved.*axis += motion.rounding.value.*axis - rounding.*axis;
            }
        }

        // The walker does not say what it met, so that is asked afterwards.
        const Convex thin{mover_.shape->centre + result.moved, shape.axes, shape.half, shape.radius * 0.97f};
        const Vec3 lost = tickyard::level(result.velocity - motion.velocity);
        const ColliderFilter floors{solid_layer | one_way_layer, mover_.family, mover_.rules.filter.also};
        result.wall = length(lost) > 1e-3f
                          ? context_.space.block(thin, normalised(lost) * (0.2f * shape.radius), mover_.rules.filter)
                          : std::nullopt;
        result.ground = motion.grounded
                            ? context_.space.block(thin, down * shape.radius, floors).value_or(CastHit{.normal = up})
                            : std::optional<CastHit>();
        result.velocity = motion.grounded ? tickyard::level(motion.velocity) : motion.velocity;
    }

    Vector collide(Vector move, std::vector<Vec3>& corners) {
        Slider slider(context_.space, *mover_.shape, mover_.rules);
        const bool was_grounded = mover_.get(Slot::grounded).is_true();
        slider.velocity = velocity_.narrow();
        if (is_walker()) {
            walk_upright(slider, move.narrow(), was_grounded);
        } else {
            slider.look_ahead(move.narrow(), was_grounded);
            slider.push_out();
            slider.move(move.narrow(), was_grounded);
        }
        if (slider.wall && mover_.rules.bounce == 0) {
            strike(*slider.wall);
        }
        if (slider.wall) {
            lean_on(*slider.wall, mover_.shape->centre + slider.moved);
        }
        corners = std::move(slider.turns);
        mover_.set(Slot::grounded, slider.ground.has_value());
        report(Slot::ground, slider.ground);
        report(Slot::wall, slider.wall);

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
    void strike(const CastHit& wall) {
        const Object* ball = context_.store.find(wall.id);
        const double bounce =
            ball != nullptr && ball->has(Slot::locomotion) ? context_.store.get(*ball, Slot::bounce).number() : 0;
        if (bounce > 0) {
            const Vector way = widen(-wall.normal);
            const auto own = context_.store.get(*ball, Slot::velocity).get<Vector>();
            const Vector struck = own + way * (std::max(dot(velocity_ - own, way), 0.0) * (1 + bounce));
            context_.store.set(wall.id, Slot::velocity,
                               is_within_range(context_.scripts.catalogue[Slot::velocity], struck) ? struck : own);
        }
    }

    void lean_on(const CastHit& wall, Vec3 from) const {
        const Object* part = context_.store.find(wall.id);
        if (part != nullptr && body_of(context_.store, *part) != nullptr) {
            context_.leans.push_back({wall.id, from, -wall.normal, dot(velocity_.narrow(), -wall.normal),
                                      walker_mass(context_.store, mover_.object)});
        }
    }

    /// Without the point, which would change on every tick.
    void report(Slot slot, const std::optional<CastHit>& hit) const {
        if (!hit) {
            mover_.set(slot, {});
            return;
        }
        const Data tag = hit->surface.tag ? Data(*hit->surface.tag) : Data();
        if (const Data& last = mover_.object.raw(slot);
            last["id"] != Data(hit->id) || last["normal"] != Data(hit->normal) || last["tag"] != tag) {
            mover_.set(slot, record({{"id", hit->id}, {"normal", hit->normal}, {"tag", tag}}));
        }
    }

    void face(Vec3 move) {
        const float rate = mover_.get(Slot::turn_rate).narrow();
        const Vec3 way = level(velocity_.narrow());
        if (rate > 0 && way != Vec3{} && move != Vec3{}) {
            auto angles = mover_.get(Slot::orientation).get<Angles>();
            angles.yaw = turn_towards(wrap_degrees(static_cast<float>(angles.yaw)), heading_of(way),
                                      rate * static_cast<float>(mover_.dt)) +
                         0.0;
            mover_.set(Slot::orientation, angles);
        }
    }

    const Mover& mover_;
    ScriptContext& context_;
    Vector velocity_;
};

/// Routes lie all over the memory, and a crowd would wait for each. A route is two pointers away, so each is fetched in
/// two steps, while the movers before it have their turns.
void prefetch_routes(const Store& store, std::span<const Id> movers) {
    const auto route = [&](std::size_t turn) {
        const Object* mover = turn < movers.size() ? store.find(movers[turn]) : nullptr;
        return mover != nullptr ? mover->raw(Slot::route).as<Table>() : nullptr;
    };
    __builtin_prefetch(route(2));
    if (const Table* next = route(1)) {
        __builtin_prefetch(next->list.data());
    }
}

} // namespace

void push_ahead(ScriptContext& context, const Convex& shape, Vec3 move, float reach) {
    const std::optional<ColliderHit> crate =
        context.space.colliders(pushable_layer).sweep(shape, normalised(move) * reach, {pushable_layer});
    if (crate && std::abs(crate->hit.normal.z) < 0.7f) {
        const Vec3 way = normalised(level(-crate->hit.normal));
        give_way(context, crate->id, way * std::max(dot(move, way), 0.0f));
    }
}

void run_locomotion(ScriptContext& context) {
    const std::vector<Id> movers = context.store.ids_with(Slot::locomotion);
    if (!movers.empty()) {
        Pushing(context).follow_moved_solids();
    }
    end_squeezes(context, [&](Id id) {
        const Collider* body = id > 0 ? context.space.colliders().find(id) : nullptr;
        return body != nullptr ? std::optional(body->shape) : std::nullopt;
    });
    Sleepers sleepers(context, context.caches.sleepers);
    Crowds crowds(context);
    for (std::size_t index = 0; index < movers.size(); ++index) {
        const Id id = movers[index];
        prefetch_routes(context.store, std::span(movers).subspan(index));
        if ((context.scale == 0 && context.scale_of(*context.store.find(id)) == 0) || sleepers.stays_asleep(id)) {
            continue;
        }
        const Hash before = context.store.hash();
        const Mover mover(context, id);
        if (const std::optional<float> wanted = Move(mover).run(crowds); wanted && context.store.hash() == before) {
            sleepers.put_to_sleep(mover, *wanted);
        }
    }
}

} // namespace tickyard::objects
