// What happens to contacts between finding them and solving them, in 2D and in 3D.
#include "physics/solvers.h"

namespace tickyard::physics {
namespace {

/// In metres. A step in the ground that is lower than this is taken for a seam.
constexpr float seam_height = 0.025f;

/// A hash table. The keys are hashes already.
class ContactIndex {
public:
    explicit ContactIndex(std::span<const Contact> contacts)
        : contacts_(contacts), places_(std::bit_ceil(2 * contacts.size() + 1), none) {
        for (std::uint32_t index = 0; index < contacts.size(); ++index) {
            std::uint32_t& place = places_[slot_of(contacts[index].key)];
            place = std::min(place, index);
        }
    }

    /// The first with that key, and all that follow it.
    std::span<const Contact> from(Hash key) const {
        return contacts_.subspan(std::min<std::size_t>(places_[slot_of(key)], contacts_.size()));
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::size_t slot_of(Hash key) const {
        std::size_t slot = (key ^ key >> 32) & (places_.size() - 1);
        while (places_[slot] != none && contacts_[places_[slot]].key != key) {
            slot = (slot + 1) & (places_.size() - 1);
        }
        return slot;
    }

    std::span<const Contact> contacts_;
    std::vector<std::uint32_t> places_;
};

/// In 2D, each contact has a key of its own.
void warm_start_by_key(std::span<Contact> contacts, Manifold& manifold, const ContactIndex& last) {
    for (Contact& contact : contacts) {
        if (const std::span<const Contact> found = last.from(contact.key); !found.empty()) {
            contact.impulse = found.front().impulse;
            contact.friction = found.front().friction;
            manifold.was_touching = true;
        }
    }
}

/// In 3D a manifold has one key. Each old impulse goes to the nearest new contact, so their sum stays the same.
void warm_start_by_place(std::span<Contact> contacts, Manifold& manifold, const ContactIndex& last, Vec3 moved) {
    for (const Contact& old : last.from(contacts.front().key)) {
        if (old.key != contacts.front().key) {
            break;
        }
        Contact& nearest = *std::ranges::min_element(
            contacts, {}, [&](const Contact& each) { return length_squared(each.point - moved - old.point); });
        nearest.impulse += old.impulse;
        nearest.friction += old.friction;
        manifold.was_touching = true;
    }
}

/// One of a moving shape's manifolds with the ground.
struct Footing {
    std::uint32_t shape;
    float distance;
    std::uint32_t manifold;
    std::uint32_t ground;

    auto operator<=>(const Footing&) const = default;
};

// Ground is made of many tiles, boxes or triangles. A shape that slides over one meets the side of the next, which is
// really hidden in the seam. Such a manifold is always shallower than that with the first piece, and all its points lie
// on the first piece too, so that is the test. The idea is that of Jolt's "enhanced internal edge removal".
void ignore_seams(World& world) {
    const auto is_dynamic = [&](std::uint32_t shape) { return world.bodies[world.shapes[shape].body].is_dynamic(); };
    std::vector<Footing> footings;
    for (std::uint32_t index = 0; index < world.manifolds.size(); ++index) {
        if (const Manifold& each = world.manifolds[index]; each.holds && is_dynamic(each.a) != is_dynamic(each.b)) {
            const auto [moving, ground] = is_dynamic(each.a) ? std::pair(each.a, each.b) : std::pair(each.b, each.a);
            footings.push_back({moving, each.distance, index, ground});
        }
    }
    std::ranges::sort(footings, [](const Footing& a, const Footing& b) { return a < b; });
    const auto outwards = [&](const Footing& footing) {
        const Manifold& manifold = world.manifolds[footing.manifold];
        return manifold.a == footing.ground ? manifold.normal : -manifold.normal;
    };
    const auto hides = [&](const Footing& deeper, const Footing& other) {
        const Shape& ground = world.shapes[deeper.ground];
        const Pose into_ground = inverse(world.bodies[ground.body].pose);
        return dot(outwards(deeper), outwards(other)) < 0.99999f &&
               std::ranges::all_of(
                   world.contacts_of(world.manifolds[other.manifold]),
                   [&](const Contact& contact) {
                       const Vec3 on_ground = contact.point - outwards(other) * (contact.distance / 2);
                       return covers(ground, into_ground * on_ground, seam_height * world.metre);
                   });
    };
    for (auto first = footings.begin(), each = first; each != footings.end(); ++each) {
        first = first->shape == each->shape ? first : each;
        world.manifolds[each->manifold].holds =
            std::none_of(first, each, [&](const Footing& deeper) { return hides(deeper, *each); });
    }
}

} // namespace

void add_manifold(World& world, std::uint32_t a, std::uint32_t b, std::size_t first) {
    Manifold manifold{a,
                      b,
                      static_cast<std::uint32_t>(first),
                      static_cast<std::uint32_t>(world.contacts.size() - first),
                      world.contacts[first].normal,
                      infinity,
                      -infinity};
    const Shape& one = world.shapes[a];
    const Shape& other = world.shapes[b];
    for (Contact& contact : world.contacts_of(manifold)) {
        contact.a = one.owner;
        contact.b = other.owner;
        const Vec3 closing =
            world.bodies[one.body].velocity_at(contact.point) - world.bodies[other.body].velocity_at(contact.point);
        manifold.distance = std::min(manifold.distance, contact.distance);
        manifold.approach = std::max(manifold.approach, dot(closing, contact.normal));
    }
    world.manifolds.push_back(manifold);
}

void prepare_contacts(World& world, std::span<const Contact> last, float seconds, ContactFilter filter) {
    const ContactIndex index(last);
    for (Manifold& manifold : world.manifolds) {
        if (world.flat) {
            warm_start_by_key(world.contacts_of(manifold), manifold, index);
        } else {
            const Vec3 moved = world.bodies[world.shapes[manifold.b].body].velocity * seconds;
            warm_start_by_place(world.contacts_of(manifold), manifold, index, moved);
        }
        manifold.holds = filter(manifold);
    }
    // An edge knows its neighbours.
    if (!world.continuous) {
        ignore_seams(world);
    }
}

float friction_between(const Shape& a, const Shape& b) {
    return a.friction && b.friction ? std::sqrt(*a.friction * *b.friction)
                                    : a.friction.value_or(b.friction.value_or(0));
}

float bounce_threshold(const World& world, const Manifold& manifold, float seconds) {
    const auto gravity = [&](std::uint32_t shape) { return std::abs(world.bodies[world.shapes[shape].body].gravity); };
    return std::max(least_impact_speed * world.metre, 2 * seconds * std::max(gravity(manifold.a), gravity(manifold.b)));
}

} // namespace tickyard::physics
