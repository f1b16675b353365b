#include "objects/components/touch_tracker.h"

#include "objects/bodies/bodies.h"

namespace tickyard::objects {
namespace {

/// Whether the two have gone further, one against the other, than the smaller is wide. Only then can the order in which
/// things were met differ much from how they lie at the end.
bool is_fast(const Trail& a, const Trail& b) {
    const Vec3 move = (a.last().centre - a.first().centre) - (b.last().centre - b.first().centre);
    const Vec3 way = normalised(move);
    return length(move) > std::min(a.last().reach(way), b.last().reach(way));
}

} // namespace

TouchTracker::TouchTracker(ScriptContext& context, std::vector<Trail> trails)
    : context_(context), trails_(std::move(trails)) {
    std::ranges::sort(trails_, {}, &Trail::id);
    std::vector<Bounds> boxes(trails_.size());
    std::ranges::transform(trails_, boxes.begin(), &Trail::bounds);
    swept_.build(boxes);
}

const Trail* TouchTracker::trail_of(Id id) const {
    const auto found = std::ranges::lower_bound(trails_, id, {}, &Trail::id);
    return found != trails_.end() && found->id == id ? &*found : nullptr;
}

/// What stops a mover or holds it up only touches it, and is for `on_wall`.
bool TouchTracker::is_stopped_by(const Trail& mover, const Trail& other) const {
    if ((mover.layers & mover_layer) == 0 || (other.layers & (solid_layer | one_way_layer)) == 0) {
        return false;
    }
    const Object& object = *context_.store.find(mover.id);
    if ((other.layers & one_way_layer) != 0) {
        return object.raw(Slot::ground)["id"] == Data(other.id);
    }
    const Data mask = context_.store.get(object, Slot::stopped_by);
    return mask.is_nil() || (static_cast<std::uint64_t>(mask.get<std::int64_t>()) & other.layers) != 0;
}

void TouchTracker::add_passage(const Trail& a, const Trail& b, std::vector<Passage>& tracker) const {
    // What overlapped as the last tick ended has been told of.
    if ((!a.appeared && !b.appeared && contact(a.first(), b.first())) || is_stopped_by(a, b) || is_stopped_by(b, a)) {
        return;
    }
    const std::optional<Contact> at_the_end = contact(a.last(), b.last());
    if (const std::optional<FirstOverlap> met = at_the_end && !is_fast(a, b) ? std::nullopt : first_overlap(a, b)) {
        tracker.push_back({met->time, {a.id, b.id, at_the_end.value_or(Contact{met->normal, 0})}});
        check_contact_count(tracker.size());
    }
}

std::vector<TouchTracker::Passage> TouchTracker::passages_of(std::span<const ContactOwner> listeners,
                                                             std::uint64_t layers) const {
    const ColliderSet& colliders = context_.space.colliders(layers);
    std::vector<Passage> tracker;
    for (const ContactOwner& listener : trails_.empty() ? std::span<const ContactOwner>() : listeners) {
        const Collider* collider = colliders.find(listener.id);
        if (collider == nullptr) {
            continue;
        }
        const Trail* moved = trail_of(listener.id);
        const Trail standing = moved == nullptr ? Trail::standing(*collider) : Trail{};
        const Trail& own = moved != nullptr ? *moved : standing;
        const auto consider = [&](const Trail& other) {
            const bool has_had_its_turn =
                other.id <= own.id && std::ranges::binary_search(listeners, other.id, {}, &ContactOwner::id);
            if ((other.layers & layers) != 0 && !has_had_its_turn && colliders.find(other.id) != nullptr) {
                other.id < own.id ? add_passage(other, own, tracker) : add_passage(own, other, tracker);
            }
        };
        const Bounds bounds = own.bounds();
        swept_.visit(bounds, {}, [&](std::uint32_t index) { consider(trails_[index]); });
        for (const Collider* other :
             moved != nullptr ? colliders.near(bounds, {layers}) : std::vector<const Collider*>()) {
            if (trail_of(other->id) == nullptr) {
                consider(Trail::standing(*other));
            }
        }
    }
    std::ranges::sort(tracker, {},
                      [](const Passage& each) { return std::tuple(each.time, each.contact.a, each.contact.b); });
    return tracker;
}

std::vector<ColliderContact> TouchTracker::touches_of(Slot component, std::uint64_t layers) const {
    std::vector<ContactOwner> listeners;
    for (const Id id : context_.store.ids_with(component)) {
        listeners.push_back({id, layers});
    }
    if (listeners.empty()) {
        return {};
    }
    const std::vector<ColliderContact> at_the_end = context_.space.colliders(layers).contacts(listeners);
    std::vector<ColliderContact> touches;
    std::vector<std::pair<Id, Id>> told;
    for (const Passage& passage : passages_of(listeners, layers)) {
        touches.push_back(passage.contact);
        told.emplace_back(passage.contact.a, passage.contact.b);
    }
    const auto add_the_rest = [&](std::span<const ColliderContact> found) {
        std::ranges::sort(told);
        const auto before = std::ssize(told);
        for (const ColliderContact& each : found) {
            if (!std::binary_search(told.begin(), told.begin() + before, std::pair(each.a, each.b))) {
                touches.push_back(each);
                told.emplace_back(each.a, each.b);
            }
        }
    };
    add_the_rest(at_the_end);
    std::vector<ColliderContact> resting = body_touches(context_, component);
    std::erase_if(resting, [&](const ColliderContact& each) {
        return (layers & (each.a < 0 ? player_layer : object_layer)) == 0;
    });
    add_the_rest(resting);
    return touches;
}

} // namespace tickyard::objects
