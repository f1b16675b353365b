#include "tickyard/core/random.h"

#include <box2d_step/step.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>

namespace tickyard::testing {
namespace {

constexpr float step_seconds = 1.0f / 60;

struct Motion {
    b2Vec2 position;
    float angle = 0;
    b2Vec2 velocity;
    float spin = 0;
};

/// Rough ground, and a heap of bodies that are each a stack of slanting slivers. Every fifth of them is static.
std::unique_ptr<b2World> heap_of(const std::vector<Motion>& motions, std::uint64_t seed) {
    auto world = std::make_unique<b2World>(b2Vec2(0, 45));
    world->SetAllowSleeping(false);
    // Warm starting is scaled by the length of the last step, so there has to have been one.
    world->Step(step_seconds, 1, 1);
    Random random{seed};
    const b2BodyDef still;
    b2Body& terrain = *world->CreateBody(&still);
    std::vector<b2Vec2> ground;
    ground.reserve(50);
    for (int index = 0; index < 50; ++index) {
        ground.emplace_back(0.25f * static_cast<float>(index) - 3, random.between(4, 4.4f));
    }
    for (std::size_t index = 3; index < ground.size(); ++index) {
        b2EdgeShape edge;
        edge.SetOneSided(ground[index - 3], ground[index - 2], ground[index - 1], ground[index]);
        terrain.CreateFixture(&edge, 0);
    }
    for (const Motion& motion : motions) {
        b2BodyDef definition;
        definition.position = motion.position;
        definition.angle = motion.angle;
        if (world->GetBodyCount() % 5 != 0) {
            definition.type = b2_dynamicBody;
            definition.linearVelocity = motion.velocity;
            definition.angularVelocity = motion.spin;
        }
        b2Body& body = *world->CreateBody(&definition);
        for (int count = random.whole(1, 5); count > 0; --count) {
            const b2Vec2 corner(random.between(-0.4f, 0), 0.12f * static_cast<float>(count - 3));
            const b2Vec2 across(random.between(0.06f, 0.7f), 0);
            const b2Vec2 down(random.between(-0.19f, 0.19f), 0.12f);
            const std::array corners{corner, corner + across, corner + across + down, corner + down};
            b2PolygonShape polygon;
            polygon.Set(corners.data(), 4);
            body.CreateFixture(&polygon, 0);
        }
        const b2MassData mass{0.2f, {0, 0}, 0.01f};
        body.SetMassData(&mass);
    }
    return world;
}

/// In the order that the bodies were made, less the terrain.
std::vector<Motion> motions_in(const b2World& world) {
    std::vector<Motion> motions;
    for (const b2Body* body = world.GetBodyList(); body->GetNext() != nullptr; body = body->GetNext()) {
        motions.push_back(
            {body->GetPosition(), body->GetAngle(), body->GetLinearVelocity(), body->GetAngularVelocity()});
    }
    return {motions.rbegin(), motions.rend()};
}

void for_each_contact_point(b2World& world, auto&& visit) {
    for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
        for (int index = 0; index < contact->GetManifold()->pointCount; ++index) {
            visit(contact->GetManifold()->points[index]);
        }
    }
}

void warm_up(b2World& world) {
    for_each_contact_point(world, [](b2ManifoldPoint& point) { point.normalImpulse = 0.05f; });
}

/// The bits of every body's motion, and then those of the impulses in order of size.
std::vector<std::uint32_t> result_bits(b2World& world) {
    std::vector<std::uint32_t> bits;
    for (const Motion& motion : motions_in(world)) {
        const auto own = std::bit_cast<std::array<std::uint32_t, 6>>(motion);
        bits.insert(bits.end(), own.begin(), own.end());
    }
    const std::ptrdiff_t first_impulse = std::ssize(bits);
    for_each_contact_point(world, [&](const b2ManifoldPoint& point) {
        bits.push_back(std::bit_cast<std::uint32_t>(point.normalImpulse));
    });
    std::sort(bits.begin() + first_impulse, bits.end());
    return bits;
}

TEST(Box2dStep, ItEqualsBox2dsOwnBitForBit) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random{seed};
        const auto speed = static_cast<float>(4 * seed);
        std::vector<Motion> motions(60);
        for (Motion& motion : motions) {
            motion = {{random.between(0, 6), random.between(0, 3.8f)},
                      random.between(-40, 40),
                      {random.between(-speed, speed), random.between(-speed, speed)},
                      random.between(-speed, speed)};
        }
        for (int tick = 0; tick < 30; ++tick) {
            const std::unique_ptr<b2World> stock = heap_of(motions, seed);
            stock->Step(0, 0, 0);
            warm_up(*stock);
            stock->Step(step_seconds, 8, 3);
            const std::unique_ptr<b2World> ours = heap_of(motions, seed);
            box2d::step_once(*ours, step_seconds, 8, 3, true, [&] { warm_up(*ours); });
            ASSERT_EQ(result_bits(*ours), result_bits(*stock)) << "seed " << seed << ", tick " << tick;
            motions = motions_in(*stock);
        }
    }
}

TEST(Box2dStep, ItsSinesAreThePortableOnes) {
    // From the least angles to ones far beyond the table's, of both signs.
    for (std::uint64_t bits = 0; bits < 0xff000000; bits += 4099) {
        const auto angle = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        if (std::isfinite(angle)) {
            ASSERT_EQ(box2d::sin_cos_of(angle).sin, static_cast<float>(portable::sin(angle))) << angle;
            ASSERT_EQ(box2d::sin_cos_of(angle).cos, static_cast<float>(portable::cos(angle))) << angle;
        }
    }
}

} // namespace
} // namespace tickyard::testing
