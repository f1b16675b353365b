#include "objects/bodies/ground.h"

#include "core/hash_mixing.h"
#include "geometry/mesh_shape.h"
#include "objects/bodies/forces.h"
#include "objects/caches.h"
#include "objects/components/systems.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

constexpr std::uint64_t ground_layers = solid_layer | one_way_layer;

/// In metres. Whatever is this near to a body may be holding it up.
constexpr float support_reach = 0.03f;

Hash hash_of_corners(const Triangle& triangle) {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    return hash_bytes({reinterpret_cast<const char*>(corners.data()), sizeof corners});
}

} // namespace

physics::Body moving_between(const Convex& from, const Convex& to, float seconds) {
    // The first is twice the axis times the sine of the angle, and the second one more than twice its cosine.
    Vec3 turn;
    float trace = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        turn += cross(from.axes[axis], to.axes[axis]);
        trace += dot(from.axes[axis], to.axes[axis]);
    }
    const float angle = atan2_degrees(length(turn), trace - 1) * physics::radians_a_degree;
    return {.pose = {from.centre},
            .velocity = (to.centre - from.centre) / seconds,
            .spin = normalised(turn) * (angle / seconds)};
}

Ground::Ground(ScriptContext& context)
    : context_(context), flat_(context.scripts.is_flat()), solids_(context.space.ground()),
      blocks_(context.terrain.blocks()), triangles_(context.terrain.triangles()),
      level_revision_(context.space.level_revision()), moved_(context.trails.so_far(ground_layers)) {
    std::erase_if(moved_, [](const Trail& solid) { return (solid.layers & body_layer) != 0; });
}

Hash Ground::hash_round(RigidBody& body) const {
    const ColliderIndex& index = context_.caches.colliders.ground;
    auto& known = body.ground;
    const auto box = [&] { return body.bounds.grown(support_reach * metre_of(flat_)); };
    if (known.of_body != body.hash || known.level_revision != level_revision_ ||
        (known.index_revision != index.revision() && index.may_have_changed(box(), known.index_revision))) {
        Hash sum = 0;
        solids_.visit_near(box(), {ground_layers}, [&](const Collider& solid) {
            const Data friction = context_.store.get(*context_.store.find(solid.id), Slot::surface_friction);
            sum += hash_at(hash_combine(hash_of_shape(solid.shape), solid.layers), friction);
        });
        if (blocks_ != nullptr) {
            blocks_->visit_near(box(), {ground_layers}, [&](const Collider& block) {
                sum += hash_combine(hash_of_shape(block.shape), block.layers);
            });
        }
        for (const Triangle* triangle : NearbyTriangles(triangles_, box())) {
            sum += hash_of_corners(*triangle);
        }
        known = {sum, body.hash, level_revision_};
    }
    known.index_revision = index.revision();
    return known.hash;
}

void Ground::add(physics::Shape shape, const ShapeRole& role, Hash key) {
    shape.body = static_cast<std::uint32_t>(world_->bodies.size() - 1);
    shape.owner = role.root;
    shape.key = key;
    if (role.of == ShapeRole::Of::walker) {
        shape.friction = 0;
    } else if (const Object* solid = context_.store.find(role.root)) {
        const Data friction = context_.store.get(*solid, Slot::surface_friction);
        shape.friction = friction.is_nil() ? std::nullopt : std::optional(friction.narrow());
        shape.bounce = context_.store.number(*solid, Slot::surface_bounce);
    }
    world_->shapes.push_back(std::move(shape));
    roles_->push_back(role);
}

void Ground::add_triangle(const Triangle& triangle, const Vec3& origin, const ShapeRole& role, Hash key) {
    if (triangle.normal == Vec3{} || !added_.insert(key).second) {
        return;
    }
    const Triangle own{triangle.a - origin, triangle.b - origin, triangle.c - origin, triangle.normal};
    add(physics::triangle_shape(own), role, key);
    if (triangle.two_sided()) {
        add(physics::triangle_shape({own.c, own.b, own.a, -own.normal}), role, key + 1);
    }
}

/// A mesh gives only its triangles in `box`.
void Ground::add_collider(const Collider& collider, const ShapeRole& role, const Vec3& origin, const Bounds& box) {
    const Convex& shape = collider.shape;
    const Hash key = hash_combine(0, static_cast<Hash>(collider.id));
    if (shape.mesh != nullptr && !flat_ && !is_cylinder(shape) && role.of != ShapeRole::Of::walker) {
        for_each_triangle_near(shape, box, [&](const Triangle& own) {
            add_triangle(placed_triangle(shape, own), origin, role, hash_combine(key, hash_of_corners(own)));
        });
    } else if (added_.insert(key).second) {
        add(context_.caches.bodies.shapes.make(shape.moved(-origin)), role, key);
    }
}

ShapeRole Ground::role_of(const Collider& collider) const {
    const Object* object = context_.store.find(collider.id);
    if (object != nullptr && !object->has(Slot::locomotion)) {
        return {ShapeRole::Of::solid, collider.layers, collider.id};
    }
    ShapeRole walker{ShapeRole::Of::walker, collider.layers, collider.id, all_layers, usual_walker_mass};
    if (object == nullptr) {
        walker.layers |= 1;
    } else {
        const Data mask = context_.store.get(*object, Slot::stopped_by);
        walker.mask = mask.is_nil() ? all_layers : static_cast<std::uint64_t>(mask.get<std::int64_t>());
        walker.mass = walker_mass(context_.store, *object);
    }
    return walker;
}

void Ground::add_level(const Bounds& box) {
    for (const Collider* block :
         blocks_ != nullptr ? blocks_->near(box, {ground_layers}) : std::vector<const Collider*>()) {
        // A block's id need not be the same on the next tick.
        if (const Hash key = hash_of_shape(block->shape); added_.insert(key).second) {
            add(context_.caches.bodies.shapes.make(block->shape), {.layers = block->layers}, key);
        }
    }
    if (!triangles_.meshes().empty()) {
        for (const Triangle* triangle : NearbyTriangles(triangles_, box)) {
            add_triangle(*triangle, {}, {.layers = level_layers}, hash_of_corners(*triangle));
        }
    }
}

/// Those that are not solid. They stand still, since they are stopped by bodies and never move into one.
void Ground::add_walkers(std::span<const Bounds> boxes, const BoxTree& tree) {
    std::vector<Collider> walkers = context_.terrain.walkers();
    for (Collider& player : walkers) {
        // A player's collider reaches a little way into what the player stands against.
        const float margin = 0.05f * metre_of(flat_);
        player.shape.is_round() ? void(player.shape.radius = std::max(player.shape.radius - margin, margin))
                                : void(player.shape.half = max(player.shape.half - Vec3{margin, margin, 0}, Vec3{}));
    }
    context_.store.for_each_with(Slot::locomotion, [&](const Object& object) {
        if (const auto own = collider_of(context_.store, object, flat_); own && (own->layers & ground_layers) == 0) {
            walkers.push_back(*own);
        }
    });
    for (const Collider& walker : walkers) {
        const Bounds bounds = walker.shape.bounds();
        bool is_near = false;
        tree.visit(bounds, {}, [&](std::uint32_t index) { is_near = is_near || boxes[index].overlaps(bounds); });
        if (is_near) {
            add_collider(walker, role_of(walker), {}, bounds);
        }
    }
}

void Ground::add_to(physics::World& world, std::vector<ShapeRole>& roles, std::span<const Bounds> boxes,
                    const BoxTree& tree) {
    world_ = &world;
    roles_ = &roles;
    world.bodies.emplace_back();
    std::vector<const Collider*> near;
    for (const Bounds& box : boxes) {
        if (box.empty()) {
            continue;
        }
        add_level(box);
        near.clear();
        solids_.visit_near(box, {ground_layers}, [&](const Collider& solid) { near.push_back(&solid); });
        std::ranges::sort(near, {}, &Collider::id);
        for (const Collider* solid : near) {
            if (!has_moved(*solid)) {
                add_collider(*solid, role_of(*solid), {}, box);
            }
        }
    }
    add_walkers(boxes, tree);
    for (const Trail& solid : moved_) {
        const Bounds swept = solid.bounds();
        Bounds wanted;
        tree.visit(swept, {},
                   [&](std::uint32_t index) { wanted.add(boxes[index].overlaps(swept) ? boxes[index] : Bounds{}); });
        if (!wanted.empty()) {
            const physics::Body& body = world.bodies.emplace_back(
                moving_between(solid.first(), solid.last(), static_cast<float>(context_.dt())));
            const Convex start{solid.first().centre, solid.first().axes, solid.last().half, solid.last().radius,
                               solid.last().mesh};
            const Collider collider{solid.id, start, solid.layers};
            const float travel =
                (length(body.velocity) + length(body.spin) * length(start.half)) * static_cast<float>(context_.dt());
            add_collider(collider, role_of(collider), start.centre, wanted.grown(travel));
        }
    }
}

Ground::Stop Ground::sweep(const Convex& shape, Vec3 move, std::uint64_t mask, std::span<const Id> exclude) const {
    Stop first;
    const auto meet = [&](const std::optional<Hit>& hit, std::uint64_t layers, Vec3 own_move) {
        if (hit && hit->at > 0 && hit->at < first.share &&
            ((layers & one_way_layer) == 0 || dot(hit->normal, upwards(context_.scripts)) > 0.7f)) {
            first = {hit->at, own_move * (1 - hit->at)};
        }
    };
    const auto meet_still = [&](const Collider& other) {
        meet(tickyard::sweep(shape, move, other.shape), other.layers, {});
    };
    Bounds box = shape.bounds();
    box.add(shape.moved(move).bounds());
    const ColliderFilter filter{ground_layers, exclude, mask};
    solids_.visit_near(box, filter, [&](const Collider& solid) { has_moved(solid) ? void() : meet_still(solid); });
    if (blocks_ != nullptr) {
        blocks_->visit_near(box, {ground_layers}, meet_still);
    }
    if (!triangles_.meshes().empty()) {
        for (const Triangle* triangle : NearbyTriangles(triangles_, box)) {
            meet(tickyard::sweep(shape, move, *triangle), 0, {});
        }
    }
    // These come last, so that a tie among the others, whose order is not fixed, changes nothing.
    for (const Trail& solid : moved_) {
        if (solid.bounds().overlaps(box) && filter.sees({solid.id, solid.last(), solid.layers})) {
            const Convex& from = solid.first();
            const Vec3 own_move =
                solid.last().centre + solid.last().to_world(from.to_local(shape.centre - from.centre)) - shape.centre;
            meet(tickyard::sweep(shape, move - own_move, from), solid.layers, own_move);
        }
    }
    return first;
}

} // namespace tickyard::objects
