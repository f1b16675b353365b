// Boxes fall into a pile in a bin. The peer is the library that we solve with, keeping its own world as it usually
// does.
#include "our_lua.h"

#include <box2d_maths.h>

#include <box2d/box2d.h>
#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include <deque>

namespace tickyard::bench {
namespace {

/// By then all have landed, and few have gone to sleep.
constexpr int ticks = 360;
constexpr float gravity = 10;
constexpr float friction = 0.5f;

/// In metres, with z up. The boxes are 1 m across.
struct Pile {
    explicit Pile(bool is_flat) : flat(is_flat) {
        const int across = flat ? 32 : 6;
        const int deep = flat ? 1 : 6;
        const float half = static_cast<float>(across) * 0.75f + 0.5f;
        walls = {
            {{0, 0, -1}, {half, half, 1}}, {{-half - 1, 0, 40}, {1, half, 42}}, {{half + 1, 0, 40}, {1, half, 42}}};
        if (!flat) {
            walls.insert(walls.end(), {{{0, -half - 1, 40}, {half, 1, 42}}, {{0, half + 1, 40}, {half, 1, 42}}});
        }
        Random random{1};
        const auto place = [&](int index, int count) {
            return 1.5f * (static_cast<float>(index % count) - static_cast<float>(count - 1) / 2) +
                   random.between(-0.24f, 0.24f);
        };
        for (int index = 0; index < (flat ? 1000 : 500); ++index) {
            const int layer = index / (across * deep);
            const float x = place(index, across) + (layer % 2 == 0 ? -0.35f : 0.35f);
            boxes.push_back({x, flat ? 0 : place(index / across, deep), 1 + 1.5f * static_cast<float>(layer)});
        }
    }

    std::string lua() const {
        const float metre = flat ? 32 : 1;
        const auto vector = [&](Vec3 a, float downwards) {
            return flat ? fmt::format("{{ {}, {} }}", a.x * metre, a.z * metre * downwards)
                        : fmt::format("{{ {}, {}, {} }}", a.x, a.y, a.z);
        };
        std::string code = fmt::format(
            "{}\nTemplate('box', {{ collider = {{ box = {} }}, body = {{ gravity = {} }} }})\nfunction init()\n",
            flat ? "Game { pixels = { 1280, 720 } }" : "", metre / 2, gravity * metre);
        for (const auto& [centre, half] : walls) {
            code +=
                fmt::format("MakeObject {{ posori = {{ position = {} }}, collider = {{ box = {}, solid = true }} }}\n",
                            vector(centre, -1), vector(half, 1));
        }
        for (const Vec3 box : boxes) {
            code += fmt::format("MakeObject {{ template = 'box', posori = {{ position = {} }} }}\n", vector(box, -1));
        }
        return code + fmt::format("end function digest() local sum = 0 for box in Each('box') do sum = sum + "
                                  "box.posori.position.{} end return sum / {} end",
                                  flat ? "y" : "z", static_cast<float>(boxes.size()) * (flat ? -metre : 1));
    }

    bool flat;
    /// Each is a centre and a half size.
    std::vector<std::pair<Vec3, Vec3>> walls;
    std::vector<Vec3> boxes;
};

/// Both return the boxes' mean height at the end.
float play_in_box2d(const Pile& pile) {
    b2World world({0, -gravity});
    const auto add = [&](Vec3 centre, Vec3 half, b2BodyType type) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = {centre.x, centre.z};
        b2PolygonShape box;
        box.SetAsBox(half.x, half.z);
        world.CreateBody(&definition)->CreateFixture(&box, 1)->SetFriction(friction);
    };
    for (const auto& [centre, half] : pile.walls) {
        add(centre, half, b2_staticBody);
    }
    for (const Vec3 box : pile.boxes) {
        add(box, {0.5f, 0.5f, 0.5f}, b2_dynamicBody);
    }
    repeated(ticks, [&] { world.Step(1.0f / 60, 8, 3); })();
    float sum = 0;
    for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
        sum += body->GetType() == b2_dynamicBody ? body->GetPosition().y : 0;
    }
    return sum / static_cast<float>(pile.boxes.size());
}

float play_in_bullet(const Pile& pile) {
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broad_phase, &solver, &configuration);
    world.setGravity({0, 0, -gravity});
    const auto add = [&](Vec3 centre, Vec3 half, float mass) {
        btRigidBody& body = bodies.emplace_back(mass, nullptr, &shapes.emplace_back(btVector3(half.x, half.y, half.z)),
                                                btVector3(1, 1, 1) * (mass / 6));
        body.getWorldTransform().setOrigin({centre.x, centre.y, centre.z});
        // Bullet multiplies the two.
        body.setFriction(std::sqrt(friction));
        world.addRigidBody(&body);
    };
    for (const auto& [centre, half] : pile.walls) {
        add(centre, half, 0);
    }
    for (const Vec3 box : pile.boxes) {
        add(box, {0.5f, 0.5f, 0.5f}, 1);
    }
    repeated(ticks, [&] { world.stepSimulation(1.0f / 60, 0); })();
    float sum = 0;
    for (const btRigidBody& body : bodies) {
        sum += body.isStaticObject() ? 0 : body.getWorldTransform().getOrigin().z();
    }
    return sum / static_cast<float>(pile.boxes.size());
}

Result falling(const Pile& pile, const char* name, float (*play_in_peer)(const Pile&)) {
    std::optional<OurLua> game;
    float height = 0;
    const Result result = race(ticks, repeated(ticks, [&] { game->tick(); }),
                               {{name, [&] { height = play_in_peer(pile); }}}, [&] { game.emplace(pile.lua()); });
    if (const double ours = std::stod(game->digest()); std::abs(ours / height - 1) > 0.15) {
        throw std::runtime_error(fmt::format("the piles' mean heights are {} and {}", ours, height));
    }
    return result;
}

} // namespace

Result bodies_2d() {
    return falling(Pile(true), "Box2D 2.4.1", play_in_box2d);
}

Result bodies_3d() {
    return falling(Pile(false), "Bullet 3.24", play_in_bullet);
}

Result bodies_at_rest() {
    OurLua game(Pile(true).lua() + " function digest() for box in Each('box') do if not box.body.asleep then return "
                                   "false end end return true end");
    for (int seconds = 0; game.digest() != "true"; ++seconds) {
        repeated(60, [&] { game.tick(); })();
        if (seconds == 120) {
            throw std::runtime_error("the pile did not go to sleep");
        }
    }
    return race_with_lua_tables(ticks, repeated(ticks, [&] { game.tick(); }), [] {});
}

} // namespace tickyard::bench
