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
///
/// It has two trees, as Box2D has for static and dynamic bodies. A collider goes to the tree of moving things when it
/// changes, and back once it has been still for a while. Only that tree is built again on each tick, so a level of any
/// size costs nothing while it stands still.
class ColliderSet {
public:
    /// Replaces them all. Of two with one id the first is kept; it returns each such id once.
    std::vector<ColliderId> assign(std::span<const Collider> colliders);

    /// Adds or replaces one.
    void put(const Collider& collider);
    void remove(ColliderId id);

    /// Call it once a tick if there are calls of `put`, to keep queries quick.
    void tidy();

    /// The same for two sets only if they have the same colliders. It is 0 once `put` has been called.
    std::uint64_t serial() const { return serial_; }

    /// Null if there is none.
    const Collider* find(ColliderId id) const;

    std::optional<ColliderHit> cast(const Ray& ray, const ColliderFilter& filter = {}) const;
    std::optional<ColliderHit> sweep(const Convex& shape, Vec3 move, const ColliderFilter& filter = {}) const;
    std::vector<ColliderId> overlaps(const Convex& shape, const ColliderFilter& filter = {}) const;

    /// Those whose bounds touch a box.
    std::vector<const Collider*> near(const Bounds& box, const ColliderFilter& filter = {}) const;

    /// The same in no order that can be relied on, and with no list made.
    void visit_near(const Bounds& box, const ColliderFilter& filter, auto&& visitor) const {
        visit(box, {}, filter.mask, [&](std::uint32_t index) {
            if (filter.sees(colliders_[index]) && boxes_[index].overlaps(box)) {
                visitor(colliders_[index]);
            }
        });
    }

    /// No collider that a mask sees reaches less far than this from its centre, in any direction.
    float least_reach(std::uint64_t mask) const {
        return std::min((still_.layers & mask) != 0 ? still_.least_reach : infinity,
                        (moving_.layers & mask) != 0 ? moving_.least_reach : infinity);
    }

    /// Each overlapping pair that includes an owner, once, in order of `a` and then of `b`. It checks their count.
    std::vector<ColliderContact> contacts(std::span<const ContactOwner> owners) const;

private:
    struct Group {
        BoxTree tree;
        /// For each box of the tree, its collider.
        std::vector<std::uint32_t> indices;
        /// All that any of those is in.
        std::uint64_t layers = 0;
        float least_reach = infinity;

        void take_in(const Collider& collider) {
            const Vec3 half = collider.shape.half;
            layers |= collider.layers;
            least_reach = collider.layers != 0
                              ? std::min(least_reach, std::min({half.x, half.y, half.z}) + collider.shape.radius)
                              : least_reach;
        }
    };

    struct Place {
        bool moving = false;
        /// In its group's tree.
        std::uint32_t item = 0;
        /// The value of `ticks_` when it last changed.
        std::uint32_t changed_at = 0;
    };

    void visit(const Bounds& box, Vec3 move, std::uint64_t mask, auto&& visitor) const {
        for (const Group* group : {&still_, &moving_}) {
            if ((group->layers & mask) != 0) {
                group->tree.visit(box, move, [&](std::uint32_t item) { visitor(group->indices[item]); });
            }
        }
    }

    /// Where it is, or where it would go.
    std::size_t index_of(ColliderId id) const;
    void insert(std::size_t index, ColliderId id);
    void build(Group& group);
    void regroup(FunctionRef<bool(const Place&)> keeps_moving);

    /// In order of id. A removed one stays for a while, with no layers.
    std::vector<Collider> colliders_;
    std::vector<Bounds> boxes_;
    std::vector<Place> places_;
    Group still_;
    Group moving_;
    /// How much the tree of moving things has loosened since it was built, in moves of one box.
    std::size_t looseness_ = 0;
    /// How many have left the tree of still things since the last `regroup`.
    std::size_t holes_ = 0;
    std::uint32_t ticks_ = 0;
    std::uint64_t serial_ = 0;
};

} // namespace tickyard
