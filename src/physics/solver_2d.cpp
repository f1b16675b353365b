// The one place that knows Box2D. Its world is built anew for each step, and then thrown away.
#include "physics/solvers.h"

#include <box2d_step/step.h>

namespace tickyard::physics {
namespace {

constexpr int fewest_iterations = 8;
constexpr int position_iterations = 3;

/// Box2D leaves polygons two skins apart, less its slop. They are made this much smaller, so that their sides meet.
constexpr float inset = b2_polygonRadius - b2_linearSlop / 2;

/// In metres. Box2D cannot make a polygon with shorter sides.
constexpr float shortest_side = 4 * b2_linearSlop;

class Solver2d {
public:
    Solver2d(World& world, float seconds) : world_(world), seconds_(seconds), scale_(1 / world.metre) {
        std::uint32_t shape = 0;
        for (const Body& body : world.bodies) {
            b2Body& made = add(body);
            for (; shape < world.shapes.size() && world.shapes[shape].body == bodies_.size() - 1; ++shape) {
                add(made, shape);
            }
            const b2MassData mass{body.mass.amount, {0, 0}, body.mass.inertia.z * scale_ * scale_};
            made.SetMassData(&mass);
        }
        for (Joint& joint : world.joints) {
            b2Joint& made = *joints_.emplace_back(make(joint));
            std::ranges::for_each(box2d::impulses_of(made),
                                  [each = joint.impulses.begin()](float* own) mutable { *own = *each++; });
        }
    }

    void step(ContactFilter filter) {
        const std::vector<Contact> last = std::move(world_.contacts);
        const int iterations = world_.continuous ? fewest_iterations : iterations_for(world_, fewest_iterations);
        box2d::step_once(made_, seconds_, iterations, position_iterations, world_.continuous, [&] {
            list_contacts(last.size());
            prepare_contacts(world_, last, seconds_, filter);
            for_each_manifold([&](b2Contact& made, const Manifold& manifold) { prepare(made, manifold); });
        });
        if (world_.continuous) {
            list_contacts(last.size());
        }
        for_each_manifold([&](b2Contact& made, const Manifold& manifold) {
            const b2ManifoldPoint* point = made.GetManifold()->points;
            for (Contact& contact : world_.contacts_of(manifold)) {
                contact.impulse = point->normalImpulse * world_.metre;
                contact.friction.x = point++->tangentImpulse * world_.metre;
            }
        });
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            read(*bodies_[index], world_.bodies[index]);
        }
        for (std::size_t index = 0; index < joints_.size(); ++index) {
            Joint& joint = world_.joints[index];
            std::ranges::transform(box2d::impulses_of(*joints_[index]), joint.impulses.begin(),
                                   [](const float* own) { return *own; });
            joint.load = joints_[index]->GetReactionForce(1 / seconds_).Length() * world_.metre;
        }
    }

private:
    struct Fixture {
        std::uint32_t shape;
        /// A shape may need several.
        Hash piece;
        /// The shape's own.
        Hash key;
    };

    b2Vec2 metres(Vec3 a) const { return {a.x * scale_, a.y * scale_}; }
    Vec3 units(b2Vec2 a) const { return {a.x * world_.metre, a.y * world_.metre, 0}; }

    b2Body& add(const Body& body) {
        b2BodyDef definition;
        definition.type = body.is_dynamic() ? b2_dynamicBody : b2_staticBody;
        definition.position = metres(body.pose.position);
        definition.angle = body.angle;
        definition.linearVelocity = metres(body.velocity);
        definition.angularVelocity = body.spin.z;
        definition.gravityScale = body.gravity * scale_;
        definition.linearDamping = body.damping;
        definition.angularDamping = body.spin_damping;
        b2Body& made = *bodies_.emplace_back(made_.CreateBody(&definition));
        made.ApplyForceToCenter(metres(body.force), false);
        made.ApplyTorque(body.torque.z * scale_ * scale_, false);
        return made;
    }

    void read(const b2Body& made, Body& body) const {
        if (body.is_dynamic()) {
            body.angle = made.GetAngle();
            body.pose = {units(made.GetPosition()), rotation_about(up, body.angle / radians_a_degree)};
            body.velocity = units(made.GetLinearVelocity());
            body.spin = up * made.GetAngularVelocity();
        }
    }

    void attach(b2Body& body, const b2Shape& piece, std::uint32_t shape) {
        b2FixtureDef definition;
        definition.shape = &piece;
        definition.friction = world_.shapes[shape].friction.value_or(0);
        definition.userData.pointer = fixtures_.size();
        const bool is_more = !fixtures_.empty() && fixtures_.back().shape == shape;
        fixtures_.push_back({shape, is_more ? fixtures_.back().piece + 1 : 0, world_.shapes[shape].key});
        body.CreateFixture(&definition);
    }

    void attach_circle(b2Body& body, Vec3 centre, float radius, std::uint32_t shape) {
        b2CircleShape circle;
        circle.m_p = metres(centre);
        circle.m_radius = radius * scale_ + b2_linearSlop / 2;
        attach(body, circle, shape);
    }

    /// `along` is the direction of its first half extent.
    void attach_box(b2Body& body, Vec3 centre, Vec3 along, Vec2 half, std::uint32_t shape) {
        b2PolygonShape box;
        box.SetAsBox(std::max(half.x * scale_ - inset, b2_linearSlop),
                     std::max(half.y * scale_ - inset, b2_linearSlop));
        b2Transform place;
        place.p = box.m_centroid = metres(centre);
        place.q.c = along.x;
        place.q.s = along.y;
        for (int corner = 0; corner < box.m_count; ++corner) {
            box.m_vertices[corner] = b2Mul(place, box.m_vertices[corner]);
            box.m_normals[corner] = b2Mul(place.q, box.m_normals[corner]);
        }
        attach(body, box, shape);
    }

    /// One with many corners becomes a fan of polygons.
    void attach_hull(b2Body& body, const Shape& hull, std::uint32_t shape) {
        const Convex inner = inner_sphere(hull, true);
        std::vector<b2Vec2> outline;
        for (const Vec3 point : hull.hull->top().corners) {
            const b2Vec2 corner =
                metres(approach(level(placed_point(hull, point)), inner.centre, inset * world_.metre));
            if (outline.empty() ||
                std::min(b2Distance(corner, outline.back()), b2Distance(corner, outline.front())) > shortest_side) {
                outline.push_back(corner);
            }
        }
        if (outline.size() < 3) {
            attach_circle(body, inner.centre, inner.radius, shape);
        }
        while (outline.size() >= 3) {
            const int count = std::min(static_cast<int>(outline.size()), b2_maxPolygonVertices);
            const auto last = outline.begin() + count - 1;
            if (std::abs(b2Cross(outline[1] - outline[0], *last - outline[0])) > 1e-5f) {
                b2PolygonShape polygon;
                polygon.Set(outline.data(), count);
                attach(body, polygon, shape);
            }
            outline.erase(outline.begin() + 1, last);
        }
    }

    void add(b2Body& body, std::uint32_t index) {
        const Shape& shape = world_.shapes[index];
        const Convex& frame = shape.frame;
        const auto corner = [&](std::size_t which) { return metres(shape.corners[which]); };
        if (shape.kind == Shape::Kind::edge) {
            b2EdgeShape edge;
            edge.SetOneSided(corner(0), corner(1), corner(2), corner(3));
            attach(body, edge, index);
        } else if (shape.kind == Shape::Kind::quad) {
            b2PolygonShape quad;
            quad.Set(std::array{corner(0), corner(1), corner(2), corner(3)}.data(), 4);
            attach(body, quad, index);
        } else if (shape.kind == Shape::Kind::hull) {
            attach_hull(body, shape, index);
        } else if (shape.kind == Shape::Kind::box) {
            const Vec3 along = normalised(level(frame.axes[0]));
            attach_box(body, frame.centre, along == Vec3{} ? Vec3{1, 0, 0} : along, {frame.half.x, frame.half.y},
                       index);
        } else {
            const Capsule capsule = frame.capsule();
            attach_circle(body, capsule.a, frame.radius, index);
            if (const Vec3 rod = level(capsule.b - capsule.a); rod != Vec3{}) {
                attach_circle(body, capsule.b, frame.radius, index);
                attach_box(body, frame.centre, normalised(rod), {length(rod) / 2, frame.radius}, index);
            }
        }
    }

    template <class Definition>
    Definition definition_for(const Joint& joint) const {
        Definition definition;
        definition.bodyA = bodies_[joint.a];
        definition.bodyB = bodies_[joint.b];
        definition.localAnchorA = metres(joint.anchor_a);
        definition.localAnchorB = metres(joint.anchor_b);
        if constexpr (requires { definition.referenceAngle; }) {
            // The bodies' own angles wrap, so this differs from the rest by some whole turns.
            const Body& a = world_.bodies[joint.a];
            const Body& b = world_.bodies[joint.b];
            definition.referenceAngle = b.angle - a.angle - angle_of(joint, a, b, true);
        }
        if constexpr (requires { definition.enableMotor; }) {
            definition.enableMotor = joint.motor > 0;
            definition.motorSpeed =
                motor_speed_of(joint, world_.bodies[joint.a], world_.bodies[joint.b], true, seconds_) *
                (joint.kind == JointKind::slider ? scale_ : 1);
            definition.enableLimit = std::isfinite(joint.low) || std::isfinite(joint.high);
        }
        if constexpr (requires { definition.maxMotorTorque; }) {
            definition.maxMotorTorque = joint.motor * scale_ * scale_;
        }
        if constexpr (requires { definition.localAxisA; }) {
            definition.localAxisA = {joint.axis.x, joint.axis.y};
            definition.lowerTranslation = std::max(joint.low * scale_, -no_limit);
            definition.upperTranslation = std::min(joint.high * scale_, no_limit);
        }
        if constexpr (requires { definition.stiffness; }) {
            definition.stiffness = joint.stiffness;
            definition.damping = joint.damping;
        }
        return definition;
    }

    b2Joint* make(const Joint& joint) {
        const auto create = [&](const b2JointDef& definition) { return made_.CreateJoint(&definition); };
        switch (joint.kind) {
        case JointKind::hinge:
        case JointKind::ball: {
            auto hinge = definition_for<b2RevoluteJointDef>(joint);
            hinge.lowerAngle = std::max(joint.low, -no_limit);
            hinge.upperAngle = std::min(joint.high, no_limit);
            return create(hinge);
        }
        case JointKind::slider: {
            auto slider = definition_for<b2PrismaticJointDef>(joint);
            slider.maxMotorForce = joint.motor * scale_;
            return create(slider);
        }
        case JointKind::spring:
        case JointKind::rope: {
            auto line = definition_for<b2DistanceJointDef>(joint);
            line.length = joint.length * scale_;
            line.minLength = std::max(joint.low * scale_, 0.0f);
            line.maxLength = std::min(joint.high * scale_, no_limit);
            return create(line);
        }
        case JointKind::weld:
            return create(definition_for<b2WeldJointDef>(joint));
        case JointKind::wheel:
            break;
        }
        return create(definition_for<b2WheelJointDef>(joint));
    }

    void list_contacts(std::size_t expected) {
        world_.contacts.clear();
        world_.contacts.reserve(expected + expected / 4);
        world_.manifolds.clear();
        contacts_.clear();
        for (b2Contact* made = made_.GetContactList(); made != nullptr; made = made->GetNext()) {
            const b2Manifold& local = *made->GetManifold();
            if (local.pointCount == 0) {
                continue;
            }
            const Fixture a = fixtures_[made->GetFixtureA()->GetUserData().pointer];
            const Fixture b = fixtures_[made->GetFixtureB()->GetUserData().pointer];
            const Hash key = key_of(a.key, b.key) + (a.piece << 48) + (b.piece << 32);
            const std::size_t first = world_.contacts.size();
            for (int point = 0; point < local.pointCount; ++point) {
                world_.contacts.push_back({.key = key + local.points[point].id.key});
            }
            contacts_.push_back(made);
            if (world_.continuous) {
                world_.manifolds.push_back({a.shape, b.shape, static_cast<std::uint32_t>(first),
                                            static_cast<std::uint32_t>(local.pointCount)});
                continue;
            }
            b2WorldManifold placed;
            made->GetWorldManifold(&placed);
            for (int point = 0; Contact & contact : std::span(world_.contacts).subspan(first)) {
                contact.point = units(placed.points[point]);
                contact.normal = {placed.normal.x, placed.normal.y, 0};
                contact.distance = placed.separations[point++] * world_.metre;
            }
            add_manifold(world_, a.shape, b.shape, first);
        }
    }

    void for_each_manifold(auto&& visit) {
        for (std::size_t index = 0; index < contacts_.size(); ++index) {
            visit(*contacts_[index], world_.manifolds[index]);
        }
    }

    void prepare(b2Contact& made, const Manifold& manifold) {
        made.SetEnabled(manifold.holds);
        if (!world_.continuous) {
            const Shape& a = world_.shapes[manifold.a];
            const Shape& b = world_.shapes[manifold.b];
            made.SetFriction(friction_between(a, b));
            made.SetRestitution(std::max(a.bounce, b.bounce));
            made.SetRestitutionThreshold(bounce_threshold(world_, manifold, seconds_) * scale_);
        }
        b2ManifoldPoint* point = made.GetManifold()->points;
        for (const Contact& contact : world_.contacts_of(manifold)) {
            point->normalImpulse = contact.impulse * scale_;
            point++->tangentImpulse = contact.friction.x * scale_;
        }
    }

    static constexpr float no_limit = 1e8f;

    World& world_;
    float seconds_;
    /// Metres to the unit.
    float scale_;
    b2World made_{{0, 1}};
    std::vector<b2Body*> bodies_;
    std::vector<Fixture> fixtures_;
    std::vector<b2Joint*> joints_;
    /// One for each manifold.
    std::vector<b2Contact*> contacts_;
};

} // namespace

void step_2d(World& world, float seconds, ContactFilter filter) {
    // It is too large for some threads' stacks.
    std::make_unique<Solver2d>(world, seconds)->step(filter);
}

} // namespace tickyard::physics
