// The broad phase of a single step.
//
// The order of the contacts changes what the solver finds. Box2D makes them in the order in which it queries its tree
// for each fixture that has moved, and then in the order in which a query meets the leaves. So that tree is kept up to
// date, but it is never searched. Pairs are found body by body, and the tree only says how to sort them.
#pragma once

#include "box2d_step/step.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tickyard::box2d {

inline bool is_dynamic(const b2Body& body) {
    return body.GetType() == b2_dynamicBody;
}

/// The widest gap between two boxes along either axis. It is negative where they overlap.
inline float gap_between(const b2AABB& a, const b2AABB& b) {
    const b2Vec2 gaps = b2Max(a.lowerBound - b.upperBound, b.lowerBound - a.upperBound);
    return b2Max(gaps.x, gaps.y);
}

/// When Box2D would have made a contact.
struct Birth {
    /// It counts the tree's queries.
    int query = 0;
    /// The turns from the root to the leaf that the query found, the first in the highest bit.
    std::uint64_t path = 0;

    auto operator<=>(const Birth&) const = default;
};

/// Two fixtures whose fattened boxes have met. `a` was made before `b`, unless only `a` would then be a circle.
struct Pair {
    b2FixtureProxy* a = nullptr;
    b2FixtureProxy* b = nullptr;
    Birth birth;
    /// Null until they have touched.
    b2Contact* contact = nullptr;

    /// Their time of impact as a share of the step, or 1 if they have none.
    float impact = 1;
    int impact_count = 0;
    /// False after an impact at which they did not touch, until they are next tested.
    bool enabled = true;

    /// Whether their boxes come within a distance of each other. A moving fixture's box covers its whole move.
    bool is_within(float distance) const { return gap_between(a->aabb, b->aabb) <= distance; }
};

/// A dynamic body.
struct Mover {
    b2Body* body = nullptr;
    /// In the order of its list of fixtures.
    std::span<b2FixtureProxy* const> proxies;
    /// No part of it is farther than this from its centre of mass.
    float radius = 0;
    /// Its pairs with static fixtures, in order of birth. Only these can have impacts.
    std::vector<Pair> pairs;

    /// How far a fixture can stray from the box round the two ends of its move, because it turns on the way.
    float bulge() const;
};

class Pairs {
public:
    /// Gives the world a contact for every two fixtures that touch.
    explicit Pairs(b2World& world);

    /// In the order of the world's list of bodies.
    std::span<Mover> movers() { return movers_; }

    /// Moves the boxes of bodies that have moved, and adds the pairs that they now have with static fixtures.
    void follow(std::span<Mover> moved);

    /// Updates a pair's contact for where its bodies are now, and returns whether they touch.
    bool update(Pair& pair, float bulge);

private:
    /// One in a list of the static fixtures that a moving one has a pair with.
    struct Partner {
        const b2FixtureProxy* proxy = nullptr;
        int next = -1;
    };

    /// A static fixture near a body.
    struct Neighbour {
        b2AABB fat_box;
        b2FixtureProxy* proxy = nullptr;
        std::optional<std::uint64_t> path;
    };

    /// Two fixtures that touch at the start of the step.
    struct Touch {
        b2FixtureProxy* a = nullptr;
        b2FixtureProxy* b = nullptr;
        Birth birth;
        b2Manifold manifold;
        /// Null if both are dynamic.
        Pair* static_pair = nullptr;
    };

    void find_neighbours(const b2AABB& box);
    void add_static_pairs(Mover& mover, bool is_first_pass);
    bool add_partner(const b2FixtureProxy& moving, const b2FixtureProxy& fixed);
    void find_touching_movers(std::vector<Touch>& touches) const;
    Birth first_birth(const Pair& pair) const;
    std::uint64_t path_to(const b2FixtureProxy& proxy) const;
    b2Contact* make_contact(b2FixtureProxy& a, b2FixtureProxy& b, const b2Manifold& manifold);

    b2ContactManager& contacts_;
    b2DynamicTree& tree_;
    b2DynamicTree static_tree_;
    std::vector<b2FixtureProxy*> moving_proxies_;
    std::vector<Mover> movers_;
    int queries_ = 0;
    /// By proxy id, the paths before anything has moved.
    std::vector<std::uint64_t> first_paths_;
    /// By proxy id, the start of a list in `partners_`.
    std::vector<int> first_partners_;
    std::vector<Partner> partners_;
    /// They are kept only so that their memory is used again.
    std::vector<b2FixtureProxy*> moved_;
    std::vector<Neighbour> neighbours_;
};

} // namespace tickyard::box2d
