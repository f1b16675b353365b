#pragma once

#include "geometry/box_tree.h"
#include "geometry/contact.h"
#include "geometry/convex_cast.h"

namespace tickyard {

using ColliderId = std::int64_t;

struct Collider {
    ColliderId id = 0;
    Convex shape;
    /// Bits that mean what the game says. A query sees it if its mask has any of them.
    std::uint64_t layers = 1;

    bool operator==(const Collider&) const = default;
};

inline constexpr std::uint64_t all_layers = ~std::uint64_t{0};

/// Which colliders a query sees.
struct ColliderFilter {
    std::uint64_t mask = all_layers;
    std::span<const ColliderId> exclude;
    /// A second mask, which it must share a bit with too.
    std::uint64_t also = all_layers;

    bool sees(const Collider& collider) const {
        return (collider.layers & mask) != 0 && (collider.layers & also) != 0 &&
               std::ranges::find(exclude, collider.id) == exclude.end();
    }
};

struct ColliderHit {
    ColliderId id = 0;
    Hit hit;
};

/// `a` is the lower id, and the normal points from it to `b`.
struct ColliderContact {
    ColliderId a = 0;
    ColliderId b = 0;
    Contact contact;
};

/// A collider whose contacts are wanted, with those that its mask sees.
struct ContactOwner {
    ColliderId id = 0;
    std::uint64_t mask = all_layers;
};

/// A crowd in one place has as many contacts as the square of its size. Throws an Error for more than a million.
void check_contact_count(std::size_t count);

/// Shapes with ids, and the questions to ask of them. It moves nothing. Lists come in order of id and a tie goes to
/// the lower id, so no answer depends on the order in which colliders came or changed.
class ColliderSet {
public:
    /// Replaces them all. Of two with one id the first is kept; it returns each such id once.
    std::vector<ColliderId> assign(std::span<const Collider> colliders);

    /// Adds or replaces one.
    void put(const Collider& collider);
    void remove(ColliderId id);

    /// Null if there is none.
    const Collider* find(ColliderId id) const;

    std::optional<ColliderHit> cast(const Ray& ray, const ColliderFilter& filter = {}) const;
    std::optional<ColliderHit> sweep(const Convex& shape, Vec3 move, const ColliderFilter& filter = {}) const;
    std::vector<ColliderId> overlaps(const Convex& shape, const ColliderFilter& filter = {}) const;

    /// Those whose bounds touch a box.
    std::vector<const Collider*> near(const Bounds& box, const ColliderFilter& filter = {}) const;

    /// Each overlapping pair that includes an owner, once, in order of `a` and then of `b`. It checks their count.
    std::vector<ColliderContact> contacts(std::span<const ContactOwner> owners) const;

private:
    /// Where it is, or where it would go.
    std::size_t index_of(ColliderId id) const;
    void build_tree();

    /// In order of id. A removed one stays, with no layers.
    std::vector<Collider> colliders_;
    std::vector<Bounds> boxes_;
    BoxTree tree_;
    std::size_t changes_ = 0;
};

} // namespace tickyard
