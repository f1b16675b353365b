#include "objects/components/pushing.h"

namespace tickyard::objects {
namespace {

constexpr std::uint64_t pushing_layers = solid_layer | one_way_layer;

/// Of a stack, or a row of crates.
constexpr std::size_t longest_chain = 200;

Id root_of(const Store& store, Id id) {
    while (store.find(id)->parent != 0) {
        id = store.find(id)->parent;
    }
    return id;
}

/// Wide enough to take in what stands on it.
Bounds with_margin(const Bounds& bounds, bool flat) {
    return bounds.grown(flat ? 1 : 0.2f);
}

} // namespace

bool is_squeezed(const ObjectState& state, Id body, Id solid) {
    return std::ranges::count(state.squeezes.value, Squeeze{body, solid}) > 0;
}

bool has_swallowed(const Convex& solid, const Convex& walker) {
    return contact(solid, walker).value_or(Contact{}).depth > walker.radius / 3;
}

void end_squeezes(ScriptContext& context, FunctionRef<std::optional<Convex>(Id)> shape_of) {
    std::erase_if(context.state.squeezes.value, [&](const Squeeze& squeeze) {
        const Collider* solid = context.space.colliders().find(squeeze.solid);
        const std::optional<Convex> shape = shape_of(squeeze.body);
        return solid == nullptr || (squeeze.body > 0 && context.store.find(squeeze.body) == nullptr) ||
               (shape && !contact(solid->shape, *shape));
    });
}

void Pushing::follow_moved_solids(std::uint64_t layers) {
    std::vector<std::pair<Trail, Convex>> moved;
    for (Trail& solid : context_.trails.so_far(layers)) {
        const Convex before = *context_.trails.shape_at_start(solid.id);
        moved.emplace_back(std::move(solid), before);
    }
    for (const auto& [solid, before] : moved) {
        follow(solid, before);
    }
}

std::vector<Id> Pushing::movers_near(const Trail& solid, const Bounds& bounds) const {
    const Store& store = context_.store;
    std::vector<Id> ids;
    for (const Collider* each :
         context_.space.near(with_margin(bounds, context_.scripts.is_flat()), {mover_layer, causes_})) {
        const Data mask = store.get(*store.find(each->id), Slot::stopped_by);
        if ((mask.is_nil() || (static_cast<std::uint64_t>(mask.get<std::int64_t>()) & solid.layers) != 0) &&
            root_of(store, each->id) != root_of(store, solid.id) && !is_squeezed(context_.state, each->id, solid.id)) {
            ids.push_back(each->id);
        }
    }
    return ids;
}

bool Pushing::stands_on(Id mover, Id solid) const {
    return context_.store.find(mover)->raw(Slot::ground)["id"] == Data(solid);
}

void Pushing::follow(const Trail& solid, const Convex& before) {
    if (causes_.size() >= longest_chain) {
        return;
    }
    causes_.push_back(solid.id);
    Bounds reach = solid.bounds();
    reach.add(before.bounds());
    std::vector<std::pair<float, Id>> movers;
    for (const Id id : movers_near(solid, reach)) {
        movers.emplace_back(
            dot(context_.space.colliders(mover_layer).find(id)->shape.centre, before.centre - solid.last().centre), id);
    }
    // The foremost first, so that none is held back by another that has yet to go.
    std::ranges::sort(movers);
    for (const auto& [place, id] : movers) {
        if (stands_on(id, solid.id)) {
            carry(id, solid, before);
        } else if (solid.first() != solid.last() || solid.stops.size() > 2) {
            shove(id, solid);
        }
    }
    causes_.pop_back();
}

void Pushing::carry(Id rider, const Trail& solid, const Convex& before) {
    const Mover mover(context_, rider);
    const Convex& after = solid.last();
    const Vec3 local = before.to_local(mover.shape->centre - before.centre);
    const Vec3 move = after.centre - before.centre + after.to_world(local) - before.to_world(local);
    // Upwards it is pushed and not carried, so that a plank on two crates is not lifted twice.
    const Vec3 lift = mover.rules.up * std::max(dot(move, mover.rules.up), 0.0f);
    displace(rider, move - lift, Force::carry);
    shove(rider, Trail::straight({solid.id, after.moved(-lift), solid.layers}, after));
}

void Pushing::shove(Id body, const Trail& solid, bool notes_squeeze) {
    const Convex shape = context_.space.colliders(mover_layer).find(body)->shape;
    if (!shape.bounds().overlaps(solid.bounds())) {
        return;
    }
    const Mover mover(context_, body);
    const auto move = [&](Vec3 by) { return displace(body, by, Force::shove); };
    const bool one_way = (solid.layers & one_way_layer) != 0;
    if (!push_ahead(solid, one_way, {shape, mover.rules.up, mover.rules.least_floor, move}) && notes_squeeze) {
        context_.state.squeezes.value.push_back({body, solid.id});
    }
}

Vec3 Pushing::displace(Id body, Vec3 by, Force force) {
    const Mover mover(context_, body);
    by = mover.flat ? level(by) : by;
    if (by == Vec3{}) {
        return {};
    }
    std::vector<Id> ignored(mover.family.begin(), mover.family.end());
    ignored.insert(ignored.end(), causes_.begin(), causes_.end());
    SliderRules rules = mover.rules;
    rules.bounce = 0;
    const auto slide = [&](std::uint64_t layer) {
        rules.filter = {layer, ignored, rules.filter.also};
        Slider slider(context_.space, *mover.shape, rules);
        // What is carried must not be put down on the floor that its platform passes over.
        slider.move(by, force == Force::shove && mover.get(Slot::grounded).is_true() &&
                            mover.get(Slot::ground)["id"] != Data(causes_.back()));
        return slider.moved;
    };
    if (force == Force::shove && (mover.layers & solid_layer) != 0 && causes_.size() < longest_chain) {
        const Trail ahead =
            Trail::straight({body, *mover.shape, mover.layers}, mover.shape->moved(slide(fixture_layer)));
        causes_.push_back(body);
        for (const Id other : movers_near(ahead, ahead.bounds())) {
            if ((context_.space.colliders(mover_layer).find(other)->layers & solid_layer) != 0) {
                shove(other, ahead, false);
            }
        }
        causes_.pop_back();
    }
    const Vec3 moved = slide(solid_layer);
    finish_move(mover, widen(moved));
    return moved;
}

void Pushing::make_headroom(const Mover& mover, Vec3 move) {
    if ((mover.layers & pushing_layers) == 0 || (mover.rules.up != Vec3{} && dot(move, mover.rules.up) <= 0) ||
        move == Vec3{}) {
        return;
    }
    const Trail ahead = Trail::straight({mover.id, *mover.shape, mover.layers}, mover.shape->moved(move));
    causes_.push_back(mover.id);
    for (const Id rider : movers_near(ahead, mover.shape->bounds())) {
        if (stands_on(rider, mover.id) &&
            (context_.space.colliders(mover_layer).find(rider)->layers & solid_layer) != 0) {
            const Vec3 upward = Mover(context_, rider).rules.up;
            displace(rider, upward * std::max(dot(move, upward), 0.0f), Force::shove);
        }
    }
    causes_.pop_back();
}

void Pushing::finish_move(const Mover& mover, Vector by, std::span<const Vec3> corners) {
    const Store& store = context_.store;
    std::vector<Collider> solids;
    for (const Id id : by != Vector{} ? mover.family : std::span<const Id>()) {
        const Object& part = id == mover.id ? mover.object : *store.find(id);
        if (const auto collider = store.flag(part, Slot::solid) || store.flag(part, Slot::one_way)
                                      ? collider_of(store, part, mover.flat)
                                      : std::nullopt) {
            solids.push_back(*collider);
        }
    }
    context_.store.move_to(mover.id, mover.position() + by);
    for (const Collider& before : solids) {
        Trail trail = Trail::standing(before);
        for (const Vec3 corner : corners) {
            trail.stops.push_back({static_cast<float>(trail.stops.size()) / static_cast<float>(corners.size() + 1),
                                   before.shape.moved(corner)});
        }
        trail.stops.push_back({1, collider_of(store, *store.find(before.id), mover.flat)->shape});
        follow(trail, before.shape);
    }
}

} // namespace tickyard::objects
