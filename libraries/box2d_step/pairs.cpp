#include "box2d_step/pairs.h"

#include <algorithm>
#include <utility>

namespace tickyard::box2d {
namespace {

/// In metres, the widest gap between the boxes of two shapes that Box2D says touch. Two polygons are then within 1.5
/// times their skins. An edge can be as far away as the skins reach beyond a corner of 30 degrees, which is 3.9 times.
constexpr float skins = 2 * b2_polygonRadius;
constexpr float polygon_reach = skins;
constexpr float edge_reach = 3 * skins;

constexpr float far = b2_maxFloat;
const b2AABB no_box{{far, far}, {-far, -far}};

const b2PolygonShape* polygon_of(const b2FixtureProxy& proxy) {
    return static_cast<const b2PolygonShape*>(proxy.fixture->GetShape());
}

float radius_of(std::span<b2FixtureProxy* const> proxies, b2Vec2 centre) {
    float square = 0;
    for (const b2FixtureProxy* proxy : proxies) {
        square =
            std::max(square, b2Max(proxy->aabb.upperBound - centre, centre - proxy->aabb.lowerBound).LengthSquared());
    }
    return b2Sqrt(square);
}

Pair pair_of(b2FixtureProxy* one, b2FixtureProxy* other) {
    const auto rank = [](const b2FixtureProxy* proxy) {
        return std::pair(proxy->fixture->GetType() == b2Shape::e_circle, proxy->proxyId);
    };
    return rank(one) < rank(other) ? Pair{one, other} : Pair{other, one};
}

/// Returns whether they touch. The manifold means nothing if they do not.
bool collide(const Pair& pair, float bulge, b2Manifold& manifold) {
    if (!pair.is_within(edge_reach + bulge)) {
        return false;
    }
    const b2Fixture& a = *pair.a->fixture;
    const b2Transform& place = a.GetBody()->GetTransform();
    const b2Transform& other_place = pair.b->fixture->GetBody()->GetTransform();
    const auto circle_of = [](const b2FixtureProxy* proxy) {
        return static_cast<const b2CircleShape*>(proxy->fixture->GetShape());
    };
    if (a.GetType() == b2Shape::e_circle) {
        b2CollideCircles(&manifold, circle_of(pair.a), place, circle_of(pair.b), other_place);
    } else if (pair.b->fixture->GetType() == b2Shape::e_circle) {
        b2CollidePolygonAndCircle(&manifold, polygon_of(*pair.a), place, circle_of(pair.b), other_place);
    } else if (a.GetType() == b2Shape::e_edge) {
        b2CollideEdgeAndPolygon(&manifold, static_cast<const b2EdgeShape*>(a.GetShape()), place, polygon_of(*pair.b),
                                other_place);
    } else {
        b2CollidePolygons(&manifold, polygon_of(*pair.a), place, polygon_of(*pair.b), other_place);
    }
    return manifold.pointCount > 0;
}

/// Those of a body's fixtures that are near enough to a box to touch a polygon in it.
std::span<b2FixtureProxy*> fixtures_near(const Mover& mover, const b2AABB& box, std::vector<b2FixtureProxy*>& room) {
    room.resize(std::max(room.size(), mover.proxies.size()));
    std::size_t count = 0;
    for (b2FixtureProxy* proxy : mover.proxies) {
        room[count] = proxy;
        count += gap_between(proxy->aabb, box) <= polygon_reach ? 1 : 0;
    }
    return {room.data(), count};
}

/// The path to each node under one, as `Pairs::path_to` gives it. `turn` is the bit for the node's own children.
void note_paths(const b2TreeNode* nodes, int node, std::uint64_t path, std::uint64_t turn,
                std::vector<std::uint64_t>& paths) {
    for (; node != b2_nullNode; node = nodes[node].child2, turn >>= 1) {
        paths[node] = path;
        note_paths(nodes, nodes[node].child1, path | turn, turn >> 1, paths);
    }
}

} // namespace

float Mover::bulge() const {
    // An arc's height over its chord, and then an allowance for the rounding of a large angle.
    const b2Sweep& sweep = body->m_sweep;
    return radius * ((sweep.a - sweep.a0) * (sweep.a - sweep.a0) / 8 + b2Abs(sweep.a) * 1e-6f);
}

Pairs::Pairs(b2World& world)
    : contacts_(world.m_contactManager), tree_(contacts_.m_broadPhase.m_tree), queries_(tree_.m_nodeCapacity),
      first_paths_(tree_.m_nodeCapacity), first_partners_(tree_.m_nodeCapacity, -1) {
    note_paths(tree_.m_nodes, tree_.m_root, 0, std::uint64_t{1} << 63, first_paths_);
    moving_proxies_.reserve(world.GetProxyCount());
    partners_.reserve(2 * world.GetProxyCount());
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        const std::size_t first = moving_proxies_.size();
        for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
            if (is_dynamic(*body)) {
                moving_proxies_.push_back(fixture->m_proxies);
            } else {
                static_tree_.CreateProxy(fixture->m_proxies->aabb, fixture->m_proxies);
            }
        }
        if (is_dynamic(*body)) {
            const auto proxies = std::span(moving_proxies_).subspan(first);
            movers_.push_back({body, proxies, radius_of(proxies, body->GetWorldCenter())});
        }
    }
    std::vector<Touch> touches;
    touches.reserve(moving_proxies_.size());
    find_touching_movers(touches);
    for (Mover& mover : movers_) {
        add_static_pairs(mover, true);
        for (Pair& pair : mover.pairs) {
            if (b2Manifold manifold; collide(pair, 0, manifold)) {
                touches.push_back({pair.a, pair.b, pair.birth, manifold, &pair});
            }
        }
    }
    std::vector<const Touch*> in_order(touches.size());
    std::ranges::transform(touches, in_order.begin(), [](const Touch& touch) { return &touch; });
    std::ranges::sort(in_order, {}, &Touch::birth);
    for (const Touch* touch : in_order) {
        b2Contact* contact = make_contact(*touch->a, *touch->b, touch->manifold);
        if (touch->static_pair != nullptr) {
            touch->static_pair->contact = contact;
        }
    }
}

void Pairs::follow(std::span<Mover> moved) {
    contacts_.m_broadPhase.m_moveCount = 0;
    for (Mover& mover : moved) {
        mover.body->SynchronizeFixtures();
    }
    for (Mover& mover : moved) {
        add_static_pairs(mover, false);
    }
}

bool Pairs::update(Pair& pair, float bulge) {
    pair.enabled = true;
    if (pair.contact != nullptr) {
        pair.contact->Update(nullptr);
    } else if (b2Manifold manifold; collide(pair, bulge, manifold)) {
        pair.contact = make_contact(*pair.a, *pair.b, manifold);
    }
    return pair.contact != nullptr && pair.contact->IsTouching();
}

void Pairs::find_neighbours(const b2AABB& box) {
    struct Collector {
        const b2DynamicTree& tree;
        std::vector<Neighbour>& found;

        bool QueryCallback(int leaf) {
            found.push_back({tree.GetFatAABB(leaf), static_cast<b2FixtureProxy*>(tree.GetUserData(leaf))});
            return true;
        }
    } collector{static_tree_, neighbours_};
    neighbours_.clear();
    static_tree_.Query(&collector, box);
}

void Pairs::add_static_pairs(Mover& mover, bool is_first_pass) {
    b2AABB box = no_box;
    moved_.clear();
    for (b2FixtureProxy* proxy : mover.proxies) {
        if (tree_.WasMoved(proxy->proxyId)) {
            tree_.ClearMoved(proxy->proxyId);
            box.Combine(tree_.GetFatAABB(proxy->proxyId));
            moved_.push_back(proxy);
        }
    }
    if (moved_.empty()) {
        return;
    }
    find_neighbours(box);
    const std::ptrdiff_t known = std::ssize(mover.pairs);
    mover.pairs.reserve(2 * neighbours_.size());
    for (b2FixtureProxy* moving : moved_) {
        const int query = queries_++;
        const b2AABB own = tree_.GetFatAABB(moving->proxyId);
        for (auto& [fat_box, fixed, path] : neighbours_) {
            if (gap_between(own, fat_box) > 0 || !add_partner(*moving, *fixed)) {
                continue;
            }
            Pair& pair = mover.pairs.emplace_back(pair_of(moving, fixed));
            if (is_first_pass) {
                pair.birth = first_birth(pair);
            } else {
                path = path ? path : path_to(*fixed);
                pair.birth = {query, *path};
            }
        }
    }
    std::ranges::sort(mover.pairs.begin() + known, mover.pairs.end(), {}, &Pair::birth);
}

/// Returns false if it was a partner already.
bool Pairs::add_partner(const b2FixtureProxy& moving, const b2FixtureProxy& fixed) {
    int& first = first_partners_[moving.proxyId];
    for (int at = first; at >= 0; at = partners_[at].next) {
        if (partners_[at].proxy == &fixed) {
            return false;
        }
    }
    partners_.push_back({&fixed, first});
    first = static_cast<int>(partners_.size()) - 1;
    return true;
}

/// Two dynamic bodies are tested only at the start of a step, so their other pairs would never be used.
void Pairs::find_touching_movers(std::vector<Touch>& touches) const {
    struct Bounded {
        b2AABB box;
        const Mover* mover;
    };
    std::vector<Bounded> bodies;
    for (const Mover& mover : movers_) {
        b2AABB box = no_box;
        for (const b2FixtureProxy* proxy : mover.proxies) {
            box.Combine(proxy->aabb);
        }
        bodies.push_back({box, &mover});
    }
    std::ranges::sort(bodies, {}, [](const Bounded& each) { return each.box.lowerBound.x; });
    std::array<std::vector<b2FixtureProxy*>, 2> room;
    const auto test_fixtures = [&](const Bounded& one, const Bounded& other) {
        const auto theirs = fixtures_near(*other.mover, one.box, room[0]);
        for (b2FixtureProxy* our : fixtures_near(*one.mover, other.box, room[1])) {
            for (b2FixtureProxy* their : theirs) {
                if (gap_between(our->aabb, their->aabb) > polygon_reach) {
                    continue;
                }
                const Pair pair = pair_of(our, their);
                if (b2Manifold manifold; collide(pair, 0, manifold)) {
                    touches.push_back({pair.a, pair.b, first_birth(pair), manifold});
                }
            }
        }
    };
    for (auto one = bodies.begin(); one != bodies.end(); ++one) {
        const float right = one->box.upperBound.x + polygon_reach;
        for (auto other = one + 1; other != bodies.end() && other->box.lowerBound.x <= right; ++other) {
            if (gap_between(one->box, other->box) <= polygon_reach) {
                test_fixtures(*one, *other);
            }
        }
    }
}

/// At first every fixture counts as moved, in order of id, and the later of two is the one that finds the pair.
Birth Pairs::first_birth(const Pair& pair) const {
    return {pair.b->proxyId, first_paths_[pair.a->proxyId]};
}

/// A query goes down the second child first.
std::uint64_t Pairs::path_to(const b2FixtureProxy& proxy) const {
    const b2TreeNode* nodes = tree_.m_nodes;
    std::uint64_t path = 0;
    for (int node = proxy.proxyId; node != tree_.m_root; node = nodes[node].parent) {
        path = path >> 1 | std::uint64_t{nodes[nodes[node].parent].child1 == node} << 63;
    }
    return path;
}

/// It does what b2ContactManager::AddPair and b2Contact::Update do, less their searching and colliding.
b2Contact* Pairs::make_contact(b2FixtureProxy& a, b2FixtureProxy& b, const b2Manifold& manifold) {
    b2Contact* contact = b2Contact::Create(a.fixture, 0, b.fixture, 0, contacts_.m_allocator);
    contact->m_flags |= b2Contact::e_touchingFlag;
    contact->m_manifold = manifold;
    for (b2ManifoldPoint& point : contact->m_manifold.points) {
        point.normalImpulse = 0;
        point.tangentImpulse = 0;
    }
    // No contact is ever removed, so the lists need no links backwards.
    contact->m_next = std::exchange(contacts_.m_contactList, contact);
    ++contacts_.m_contactCount;
    const auto link = [&](b2ContactEdge& edge, b2Body* body, b2Body* other) {
        edge = {other, contact, nullptr, std::exchange(body->m_contactList, &edge)};
    };
    link(contact->m_nodeA, a.fixture->GetBody(), b.fixture->GetBody());
    link(contact->m_nodeB, b.fixture->GetBody(), a.fixture->GetBody());
    return contact;
}

} // namespace tickyard::box2d
