#include "sand/bodies/solver.h"

#include "sand/atoms/particles.h"

#include <box2d_step/step.h>

namespace tickyard::sand {
namespace {

/// Box2D's tolerances are made for metres and seconds. At this scale its skin is a sixth of a cell.
constexpr float cells_a_metre = 16;
constexpr float rate = 60;
constexpr float friction = 0.6f;
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

b2Vec2 metres(Vec2 cells) {
    return {cells.x / cells_a_metre, cells.y / cells_a_metre};
}

Vec2 cells(b2Vec2 metres) {
    return Vec2{metres.x, metres.y} * cells_a_metre;
}

/// Hashes are spread evenly, so their highest bits say almost exactly where they are in a sorted list.
class ImpulseIndex {
public:
    explicit ImpulseIndex(std::span<const Impulse> impulses)
        : impulses_(impulses), bits_(static_cast<int>(std::bit_width(impulses.size() | 1))),
          starts_(std::size_t{1} << bits_, impulses.size()) {
        for (std::size_t index = impulses.size(); index-- > 0;) {
            starts_[bucket_of(impulses[index].contact)] = index;
        }
    }

    /// The first with that hash, or null.
    const Impulse* find(Hash contact) const {
        for (const Impulse& each : impulses_.subspan(starts_[bucket_of(contact)])) {
            if (each.contact >= contact) {
                return each.contact == contact ? &each : nullptr;
            }
        }
        return nullptr;
    }

private:
    std::size_t bucket_of(Hash contact) const { return static_cast<std::size_t>(contact >> (64 - bits_)); }

    std::span<const Impulse> impulses_;
    int bits_;
    std::vector<std::size_t> starts_;
};

class Solver {
public:
    Solver() : world_(metres({0, gravity * rate * rate})) {}

    void add(const Outlines& outlines) {
        const b2BodyDef still;
        b2Body& terrain = *world_.CreateBody(&still);
        for (const std::shared_ptr<const Outline>& outline : outlines.all()) {
            for (const Contour& contour : outline->contours) {
                add(terrain, contour);
            }
        }
    }

    b2Body& add(const RigidBody& body) {
        b2BodyDef definition;
        definition.position = metres(body.position);
        definition.angle = body.angle;
        if (body.is_awake()) {
            definition.type = b2_dynamicBody;
            definition.linearVelocity = metres(body.velocity * rate);
            definition.angularVelocity = body.spin * rate;
        }
        b2Body& made = *world_.CreateBody(&definition);
        Hash name = body.id;
        for (const std::array<Vec2, 4>& quad : body.shape->quads) {
            std::array<b2Vec2, 4> corners{};
            std::ranges::transform(quad, corners.begin(), metres);
            b2PolygonShape polygon;
            polygon.Set(corners.data(), 4);
            name = Noise::mix(name + 1);
            attach(made, polygon, name);
        }
        constexpr float cell_area = 1 / (cells_a_metre * cells_a_metre);
        const b2MassData mass{body.shape->mass * cell_area, {0, 0}, body.shape->inertia * cell_area * cell_area};
        made.SetMassData(&mass);
        return made;
    }

    void step(std::vector<Impulse>& impulses) {
        box2d::step_once(world_, 1 / rate, velocity_iterations, position_iterations, [&] { warm_start(impulses); });
        impulses.clear();
        for_each_point([&](Hash contact, const b2ManifoldPoint& point) {
            impulses.push_back({contact, point.normalImpulse, point.tangentImpulse});
        });
        std::ranges::stable_sort(impulses, {}, &Impulse::contact);
    }

private:
    void warm_start(std::span<const Impulse> impulses) {
        const ImpulseIndex index(impulses);
        for_each_point([&](Hash contact, b2ManifoldPoint& point) {
            if (const Impulse* found = index.find(contact)) {
                point.normalImpulse = found->normal;
                point.tangentImpulse = found->tangent;
            }
        });
    }

    /// Each edge knows its neighbours, so that nothing catches on the joints. At a tile's border it goes straight on.
    void add(b2Body& terrain, const Contour& points) {
        const std::size_t last = points.size() - 1;
        const bool closed = points.front() == points.back();
        for (std::size_t index = 0; index < last; ++index) {
            const Vec2 from = points[index];
            const Vec2 to = points[index + 1];
            const Vec2 before = index > 0 ? points[index - 1] : (closed ? points[last - 1] : from * 2 - to);
            const Vec2 after = index + 1 < last ? points[index + 2] : (closed ? points[1] : to * 2 - from);
            b2EdgeShape edge;
            edge.SetOneSided(metres(before), metres(from), metres(to), metres(after));
            const std::array ends{from, to};
            attach(terrain, edge, hash_bytes({reinterpret_cast<const char*>(ends.data()), sizeof ends}));
        }
    }

    void attach(b2Body& body, const b2Shape& shape, Hash name) {
        b2FixtureDef definition;
        definition.shape = &shape;
        definition.friction = friction;
        definition.userData.pointer = names_.size();
        names_.push_back(name);
        body.CreateFixture(&definition);
    }

    void for_each_point(auto&& visit) {
        for (b2Contact* contact = world_.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            const Hash pair = Noise::mix(names_[contact->GetFixtureA()->GetUserData().pointer]) +
                              names_[contact->GetFixtureB()->GetUserData().pointer];
            b2Manifold& manifold = *contact->GetManifold();
            for (b2ManifoldPoint& point : std::span(manifold.points, static_cast<std::size_t>(manifold.pointCount))) {
                visit(Noise::mix(pair) + point.id.key, point);
            }
        }
    }

    b2World world_;
    /// A key for each fixture, which stays the same from tick to tick while its shape does.
    std::vector<Hash> names_;
};

} // namespace

void solve(std::span<RigidBody* const> bodies, const Outlines& outlines, std::vector<Impulse>& impulses) {
    // It is too large for some threads' stacks.
    const auto solver = std::make_unique<Solver>();
    solver->add(outlines);
    std::vector<b2Body*> made;
    made.reserve(bodies.size());
    for (const RigidBody* body : bodies) {
        made.push_back(&solver->add(*body));
    }
    solver->step(impulses);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (RigidBody& body = *bodies[index]; body.is_awake()) {
            body.position = cells(made[index]->GetPosition());
            body.angle = made[index]->GetAngle();
            body.velocity = within_top_speed(cells(made[index]->GetLinearVelocity()) * (1 / rate));
            body.spin = made[index]->GetAngularVelocity() / rate;
        }
    }
}

} // namespace tickyard::sand
