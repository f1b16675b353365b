#include "objects/space/space.h"

#include "tickyard/sim/input.h"

#include <numeric>

namespace tickyard::objects {
namespace {

bool sees_level(const ColliderFilter& filter) {
    return ColliderFilter{filter.mask, filter.exclude}.sees({.id = 0, .layers = level_layers});
}

/// A tie goes to the lower id.
void keep_nearer(std::optional<CastHit>& nearest, Id id, const Hit& hit, Surface surface) {
    if (!nearest || std::pair(hit.at, id) < std::pair(nearest->distance, nearest->id)) {
        nearest = CastHit{id, hit.point, hit.normal, hit.at, hit.point, std::move(surface)};
    }
}

} // namespace

Space::Space(Store& store, const Terrain& terrain, bool flat, ColliderIndexes& indexes)
    : store_(store), terrain_(terrain), flat_(flat), indexes_(indexes) {
    std::ranges::for_each(indexes_.each(), &ColliderIndex::begin_turn);
}

void Space::pass_on_changes() {
    if (!store_.changes().empty()) {
        for (ColliderIndex* index : indexes_.each()) {
            index->note_changes(store_.changes());
        }
        store_.forget_changes();
    }
}

void Space::end_turn() {
    pass_on_changes();
    for (ColliderIndex* index : indexes_.each()) {
        index->end_turn(store_);
    }
}

const ColliderSet& Space::colliders(std::uint64_t mask) {
    pass_on_changes();
    if ((mask & ~blocking_layers) == 0) {
        return indexes_.blocking.update(store_, flat_);
    }
    ColliderSet& all = indexes_.all.update(store_, flat_);
    if ((mask & player_layer) == 0) {
        return all;
    }
    const std::vector<Collider> players = terrain_.players();
    for (Id id = -most_players; id < 0; ++id) {
        const auto player = std::ranges::find(players, id, &Collider::id);
        if (player == players.end()) {
            all.remove(id);
        } else if (const Collider* known = all.find(id); known == nullptr || *known != *player) {
            all.put(*player);
        }
    }
    return all;
}

Hash Space::level_revision() const {
    Hasher hasher;
    hasher.add(terrain_.blocks() != nullptr ? terrain_.blocks()->serial() : 0);
    const Solids solids = terrain_.triangles();
    for (const CollisionMesh* mesh : solids.meshes()) {
        hasher.add(mesh->serial());
    }
    return hasher.result();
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
    for (const ColliderSet* set : {&colliders(filter.mask), other_bodies(filter.mask)}) {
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
    for (const ColliderSet* set : {&colliders(filter.mask), other_bodies(filter.mask)}) {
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
    if (const std::vector<Id> inside = overlaps(query.shape, filter); !inside.empty()) {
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
    if (const Solids level = terrain_.triangles(); !level.meshes().empty()) {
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
    }
    for (const Collider* block : terrain_.blocks() != nullptr ? terrain_.blocks()->near(shape.bounds(), {mask})
                                                              : std::vector<const Collider*>()) {
        if (const std::optional<Contact> found = contact(block->shape, shape); deeper(found)) {
            deepest = Touch{0, 0, found->normal, found->depth, terrain_.surface_of_block(block->id)};
        }
    }
    return deepest;
}

std::vector<Id> Space::overlaps(const Convex& shape, const ColliderFilter& filter) {
    std::vector<Id> ids = colliders(filter.mask).overlaps(shape, filter);
    if (const ColliderSet* others = other_bodies(filter.mask)) {
        const std::vector<Id> more = others->overlaps(shape, filter);
        ids.insert(ids.begin(), more.begin(), more.end());
    }
    if (sees_level(filter) && level_contact(shape, filter.mask)) {
        ids.insert(std::ranges::lower_bound(ids, 0), 0);
    }
    return ids;
}

bool Space::is_empty(const Bounds& box, const ColliderFilter& filter) {
    bool empty = terrain_.triangles().meshes().empty();
    const auto meet = [&](const Collider& /*other*/) { empty = false; };
    if (const ColliderSet* blocks = empty ? terrain_.blocks() : nullptr) {
        blocks->visit_near(box, {filter.mask}, meet);
    }
    if (empty) {
        colliders(filter.mask).visit_near(box, filter, meet);
    }
    return empty;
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
    return is_overlap ? Answer{query.key, std::nullopt, overlaps(query.shape, {query.mask, query.exclude})}
                      : Answer{query.key, cast(query)};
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
