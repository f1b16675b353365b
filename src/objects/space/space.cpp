#include "objects/space/space.h"

#include "tickyard/core/maths.h"

#include <numeric>

namespace tickyard::objects {
namespace {

bool sees_level(const ColliderFilter& filter) {
    return ColliderFilter{filter.mask, filter.exclude}.sees({.id = 0, .layers = level_layers});
}

bool has_bound_body(const Object& object) {
    const auto bound = [&](Slot slot) { return object.raw(slot).as<Binding>() != nullptr; };
    if (bound(Slot::position) || bound(Slot::orientation)) {
        return true;
    }
    return object.has(Slot::collider) &&
           std::ranges::any_of(std::array{Slot::box, Slot::sphere, Slot::capsule, Slot::collider_offset, Slot::layer,
                                          Slot::solid, Slot::one_way, Slot::collider_enabled},
                               bound);
}

/// A tie goes to the lower id.
void keep_nearer(std::optional<CastHit>& nearest, Id id, const Hit& hit, Surface surface) {
    if (!nearest || std::pair(hit.at, id) < std::pair(nearest->distance, nearest->id)) {
        nearest = CastHit{id, hit.point, hit.normal, hit.at, hit.point, std::move(surface)};
    }
}

} // namespace

std::optional<Convex> shape_from(const Data& box, const Data& sphere, const Data& capsule, Pose pose, bool flat) {
    if (flat) {
        pose.position.z = 0;
    }
    if (!box.is_nil()) {
        // A flat box is deeper than it is wide, so that the shortest way apart is always in the plane.
        const Vec3 half = box.get<Vector>().narrow();
        return box_at(pose, flat ? level(half) + up * (half.x + half.y + 1) : half);
    }
    if (!sphere.is_nil()) {
        return sphere_at(pose.position, sphere.narrow());
    }
    if (capsule.is_nil()) {
        return std::nullopt;
    }
    if (flat) {
        pose.rotation = pose.rotation * rotation_about({1, 0, 0}, 90);
    }
    return capsule_at(pose, std::max(capsule["radius"].narrow(), 1e-4f), capsule["half_height"].narrow());
}

std::optional<Convex> own_shape(const Store& store, const Object& object, const Pose& pose, bool flat) {
    if (!object.has(Slot::collider)) {
        return std::nullopt;
    }
    return shape_from(store.get(object, Slot::box), store.get(object, Slot::sphere), store.get(object, Slot::capsule),
                      pose, flat);
}

std::optional<Collider> collider_of(const Store& store, const Object& object, bool flat) {
    if (!object.has(Slot::collider) || !store.flag(object, Slot::collider_enabled)) {
        return std::nullopt;
    }
    Pose pose = store.world_pose(object);
    pose.position = pose * store.point(object, Slot::collider_offset);
    const std::optional<Convex> shape = own_shape(store, object, pose, flat);
    const auto layers = static_cast<std::uint64_t>(store.get(object, Slot::layer).get<std::int64_t>());
    std::uint64_t kinds = object_layer;
    if (store.flag(object, Slot::one_way)) {
        kinds |= one_way_layer;
    } else if (store.flag(object, Slot::solid)) {
        kinds |= solid_layer | (object.has(Slot::locomotion) ? 0 : fixture_layer);
    }
    if (object.has(Slot::locomotion)) {
        kinds |= mover_layer | (store.flag(object, Slot::pushable) ? pushable_layer : 0) |
                 (store.number(object, Slot::spacing) > 0 ? spaced_layer : 0);
    }
    return shape ? std::optional(Collider{object.id, *shape, layers | kinds}) : std::nullopt;
}

void Space::build() {
    std::vector<Collider> all = terrain_.players();
    std::ranges::sort(all, {}, &Collider::id);
    bound_.clear();
    store_.for_each([&](const Object& object) {
        if (const std::optional<Collider> collider = collider_of(store_, object, flat_)) {
            all.push_back(*collider);
        }
        if (has_bound_body(object)) {
            bound_.push_back(object.id);
        }
    });
    colliders_.emplace().assign(all);
}

void Space::update(Id id) {
    const Object* object = store_.find(id);
    const std::optional<Collider> collider = object != nullptr ? collider_of(store_, *object, flat_) : std::nullopt;
    const Collider* known = colliders_->find(id);
    if (!collider) {
        colliders_->remove(id);
    } else if (known == nullptr || *known != *collider) {
        colliders_->put(*collider);
    }
    if (object == nullptr) {
        return;
    }
    if (has_bound_body(*object) && std::ranges::count(bound_, id) == 0) {
        bound_.push_back(id);
    }
    for (const Id child : object->children) {
        update(child);
    }
}

const ColliderSet& Space::colliders() {
    std::vector<Id> changed = store_.take_changes();
    if (!colliders_ || changed.size() > 16 + store_.size() / 4) {
        build();
        return *colliders_;
    }
    if (!changed.empty()) {
        changed.insert(changed.end(), bound_.begin(), bound_.end());
    }
    for (const Id id : changed) {
        update(id);
    }
    for (const Collider& player : terrain_.players()) {
        if (const Collider* known = colliders_->find(player.id); known == nullptr || *known != player) {
            colliders_->put(player);
        }
    }
    return *colliders_;
}

const ColliderSet* Space::other_bodies(std::uint64_t mask) {
    if ((mask & (npc_layer | shot_layer | item_layer)) == 0) {
        return nullptr;
    }
    std::vector<Collider> now = terrain_.other_bodies();
    std::ranges::sort(now, {}, &Collider::id);
    if (now != others_listed_) {
        others_listed_ = std::move(now);
        others_.assign(others_listed_);
    }
    return others_listed_.empty() ? nullptr : &others_;
}

Surface Space::surface_of(Id object) const {
    if (const auto other = std::ranges::find(others_listed_, object, &Collider::id); other != others_listed_.end()) {
        return {other->layers == npc_layer ? "npc" : (other->layers == shot_layer ? "shot" : "item")};
    }
    const Object* found = store_.find(object);
    const Data tag = found != nullptr ? store_.get(*found, Slot::tag) : Data();
    return {tag.is_nil() ? std::nullopt : std::optional(tag.string())};
}

std::optional<CastHit> Space::cast_ray(const Ray& ray, const ColliderFilter& filter) {
    std::optional<CastHit> nearest;
    for (const ColliderSet* set : {&colliders(), other_bodies(filter.mask)}) {
        if (const std::optional<ColliderHit> first = set != nullptr ? set->cast(ray, filter) : std::nullopt) {
            keep_nearer(nearest, first->id, first->hit, surface_of(first->id));
        }
    }
    if (!sees_level(filter)) {
        return nearest;
    }
    const Solids level = terrain_.triangles();
    if (const Triangle* around = level.enclosing(ray.origin)) {
        keep_nearer(nearest, 0, {0, ray.origin, -ray.direction}, terrain_.surface_of(*around));
    } else if (const std::optional<Hit> hit = level.cast(ray)) {
        keep_nearer(nearest, 0, *hit, terrain_.surface_of(*hit->triangle));
    }
    if (const auto first = terrain_.blocks() != nullptr ? terrain_.blocks()->cast(ray, {filter.mask}) : std::nullopt) {
        keep_nearer(nearest, 0, first->hit, terrain_.surface_of_block(first->id));
    }
    return nearest;
}

std::optional<CastHit> Space::block(const Convex& shape, Vec3 move, const ColliderFilter& filter) {
    std::optional<CastHit> nearest;
    for (const ColliderSet* set : {&colliders(), other_bodies(filter.mask)}) {
        if (const std::optional<ColliderHit> first = set != nullptr ? set->sweep(shape, move, filter) : std::nullopt) {
            keep_nearer(nearest, first->id, first->hit, surface_of(first->id));
        }
    }
    if (sees_level(filter)) {
        if (const std::optional<Hit> hit = sweep(shape, move, terrain_.triangles())) {
            keep_nearer(nearest, 0, *hit, terrain_.surface_of(*hit->triangle));
        }
        if (const auto first =
                terrain_.blocks() != nullptr ? terrain_.blocks()->sweep(shape, move, {filter.mask}) : std::nullopt) {
            keep_nearer(nearest, 0, first->hit, terrain_.surface_of_block(first->id));
        }
    }
    if (nearest) {
        nearest->position = shape.centre + move * nearest->distance;
        nearest->distance *= length(move);
    }
    return nearest;
}

std::optional<CastHit> Space::cast(const Query& query) {
    const ColliderFilter filter{query.mask, query.exclude};
    const Vec3 origin = query.shape.centre;
    if (query.direction == Vec3{}) {
        return std::nullopt;
    }
    if (query.key.kind == QueryKind::ray) {
        return cast_ray({origin, query.direction, query.distance}, filter);
    }
    if (const std::vector<Id> inside = overlaps(query); !inside.empty()) {
        const Id id = inside.front();
        return CastHit{id, origin, -query.direction,
                       0,  origin, id == 0 ? level_contact(query.shape, query.mask)->surface : surface_of(id)};
    }
    return block(query.shape, query.direction * query.distance, filter);
}

std::optional<Touch> Space::level_contact(const Convex& shape, std::uint64_t mask) const {
    std::optional<Touch> deepest;
    const auto deeper = [&](const std::optional<Contact>& found) {
        return found && (!deepest || found->depth > deepest->depth);
    };
    const Solids level = terrain_.triangles();
    for (const Triangle* triangle : NearbyTriangles(level, shape.bounds())) {
        if (const std::optional<Contact> found = contact(*triangle, shape); deeper(found)) {
            deepest = Touch{0, 0, found->normal, found->depth, terrain_.surface_of(*triangle)};
        }
    }
    // Triangles have no thickness, and one that is wholly in front of a shape is not met. It leaves by the top.
    if (const Triangle* top = deepest ? nullptr : level.enclosing(shape.centre)) {
        deepest = Touch{0, 0, top->normal, shape.reach(top->normal) - top->height_of(shape.centre),
                        terrain_.surface_of(*top)};
    }
    for (const Collider* block : terrain_.blocks() != nullptr ? terrain_.blocks()->near(shape.bounds(), {mask})
                                                              : std::vector<const Collider*>()) {
        if (const std::optional<Contact> found = contact(block->shape, shape); deeper(found)) {
            deepest = Touch{0, 0, found->normal, found->depth, terrain_.surface_of_block(block->id)};
        }
    }
    return deepest;
}

std::vector<Id> Space::overlaps(const Query& query) {
    const ColliderFilter filter{query.mask, query.exclude};
    std::vector<Id> ids = colliders().overlaps(query.shape, filter);
    if (const ColliderSet* others = other_bodies(query.mask)) {
        const std::vector<Id> more = others->overlaps(query.shape, filter);
        ids.insert(ids.begin(), more.begin(), more.end());
    }
    if (sees_level(filter) && level_contact(query.shape, query.mask)) {
        ids.insert(std::ranges::lower_bound(ids, 0), 0);
    }
    return ids;
}

std::vector<Touch> Space::contacts(std::span<const ContactOwner> owners) {
    const ColliderSet& all = colliders();
    std::vector<Touch> touches;
    for (const ColliderContact& each : all.contacts(owners)) {
        touches.push_back({each.a, each.b, each.contact.normal, each.contact.depth});
    }
    if (terrain_.triangles().meshes().empty() && terrain_.blocks() == nullptr) {
        return touches;
    }
    // The engine keeps players out of the level, so that is no news.
    for (const ContactOwner& owner : owners) {
        const Collider* collider = owner.id > 0 && (owner.mask & level_layers) != 0 ? all.find(owner.id) : nullptr;
        if (std::optional<Touch> touch =
                collider != nullptr ? level_contact(collider->shape, owner.mask) : std::nullopt) {
            touch->b = owner.id;
            touches.push_back(std::move(*touch));
        }
    }
    std::ranges::sort(touches, {}, [](const Touch& touch) { return std::pair(touch.a, touch.b); });
    return touches;
}

Answer Space::answer(const Query& query) {
    const bool is_overlap = query.key.kind == QueryKind::overlap;
    if (sees_level({query.mask, query.exclude})) {
        terrain_.add_blocks_along(query.shape, query.direction,
                                  is_overlap || query.direction == Vec3{} ? 0 : query.distance);
    }
    return is_overlap ? Answer{query.key, std::nullopt, overlaps(query)} : Answer{query.key, cast(query)};
}

Answers Space::answer(std::span<const Query* const> queries, std::vector<QueryKey>& repeated) {
    // `stable_sort` would allocate.
    std::vector<std::size_t> order(queries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(queries[index]->key, index); });
    Answers answers;
    std::vector<ContactOwner> owners;
    const Query* previous = nullptr;
    for (const std::size_t index : order) {
        const Query* query = queries[index];
        if (const Query* before = std::exchange(previous, query); before != nullptr && before->key == query->key) {
            repeated.push_back(query->key);
        } else if (query->key.kind == QueryKind::contacts_of) {
            owners.push_back({query->key.owner, query->mask});
        } else {
            answers.others.push_back(answer(*query));
        }
    }
    std::erase_if(answers.others, [](const Answer& each) { return !each.hit && each.ids.empty(); });
    if (!owners.empty()) {
        answers.contacts = contacts(owners);
    }
    return answers;
}

} // namespace tickyard::objects
