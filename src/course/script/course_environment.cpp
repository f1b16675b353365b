#include "course/script/course_environment.h"

#include "course/movement/mover.h"
#include "course/npc_list.h"
#include "course/script/course_api.h"
#include "course/script/fighter_api.h"
#include "course/tick.h"
#include "course/view/person_model.h"
#include "objects/bodies/forces.h"
#include "objects/bodies/joints.h"
#include "objects/components/systems.h"
#include "objects/lua/lua_vm.h"
#include "objects/view/object_view.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

using objects::Data;

/// How much larger than the body a player's collider is, so that a wall or a floor also counts as a touch.
constexpr float touch_margin = 0.03f;

void report(objects::ScriptContext& context, const Data& player, const PlayerEvents& happened) {
    if (happened.climb) {
        context.vm.call("on_climb", std::array{player, Data(name_of(*happened.climb))});
    }
    if (happened.landing_speed) {
        context.vm.call("on_land", std::array{player, Data(*happened.landing_speed)});
    }
    if (happened.damage > 0) {
        context.vm.call("on_hit", std::array{player, Data(happened.damage), Data("fall")});
    }
    if (happened.respawned) {
        context.vm.call("on_respawn", std::array{player});
    }
}

void report(objects::ScriptContext& context, const MeleeHit& blow) {
    const Data attacker = context.terrain.player_handle(blow.attacker);
    const Data victim = context.terrain.player_handle(blow.victim);
    if (blow.move == nullptr) {
        context.vm.call("on_mug", std::array{attacker, victim, Data(static_cast<std::int64_t>(blow.amount))});
        return;
    }
    if (blow.victim >= -most_players && blow.amount > 0) {
        context.vm.call("on_hit", std::array{victim, Data(blow.amount), Data(blow.move->name), attacker});
    }
    context.vm.call("on_strike", std::array{attacker, victim, Data(blow.move->name), Data(blow.amount)});
}

void take_back_goal(Progress& progress, const Layout& layout, const std::string& name) {
    std::erase(progress.goals, name);
    progress.finished = std::ranges::any_of(
        layout.goals, [&](const Goal& goal) { return goal.exit && progress.has_reached(goal.name); });
}

/// How far ahead of the hips a player can push.
constexpr float arms = 0.2f;
/// A player pushes at this many times a walk, however fast the approach was.
constexpr float push_pace = 1.5f;

struct PlayerPush {
    Convex hips;
    Vec3 way;
};

std::optional<PlayerPush> push_of(const Player& player, const Input& input, const Tuning& tuning) {
    const Intent intent = intent_of(input, player, player.camera.heading, tuning);
    if (intent.strength <= 0 || !player.body.motion.grounded || !player.is_alive() || player.noclip ||
        player.fight.is_busy()) {
        return std::nullopt;
    }
    return PlayerPush{capsule_at({player.feet() + up * (tuning.step + tuning.radius)}, 0.9f * tuning.radius, 0),
                      intent.direction};
}

/// It is stood on the ground there, at rest.
void bring_vehicle_to(objects::ScriptContext& context, const Player& player) {
    objects::Store& store = context.store;
    const objects::Object* vehicle =
        object_of_player(context.state, static_cast<int>(objects::player_of_id(player.id)));
    if (vehicle == nullptr) {
        return;
    }
    const objects::Id id = vehicle->id;
    const Pose before = store.world_pose(*vehicle);
    store.set(id, objects::Slot::orientation, objects::Angles{player.body.heading});
    const std::optional<Collider> body = collider_of(store, *store.find(id), false);
    const float lift = body ? store.world_pose(*store.find(id)).position.z - body->shape.bounds().low.z : 0;
    store.move_to(id, objects::widen(player.body.visible_feet() + up * lift));
    store.set(id, objects::Slot::velocity, objects::Vector{});
    context.trails.note_jump(id);
    // A car's wheels reach lower than its own collider.
    if (const float sunk = player.body.visible_feet().z - objects::bring_joined_along(context, id, before).low.z;
        sunk > 0) {
        const Pose low = store.world_pose(*store.find(id));
        store.move_to(id, objects::widen(low.position + up * sunk));
        objects::bring_joined_along(context, id, low);
    }
}

Convex capsule_of(const Person& person, const Tuning& tuning, float margin) {
    const Pose middle{person.body.visible_feet() + up * (tuning.height / 2)};
    return capsule_at(middle, tuning.radius + margin, std::max(tuning.height / 2 - tuning.radius, 0.0f));
}

} // namespace

objects::Surface CourseTerrain::surface_of(const Triangle& triangle) const {
    const std::vector<Shape>& shapes = world_.layout().shapes;
    const Shape& shape = triangle.shape < shapes.size() ? shapes[triangle.shape]
                                                        : world_.props()->shapes()[triangle.shape - shapes.size()];
    return {shape.tag.empty() ? std::nullopt : std::optional(shape.tag), shape.material, shape.area};
}

std::vector<Collider> CourseTerrain::players() const {
    std::vector<Collider> colliders;
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        const Player& player = world_.state.players[index];
        const Tuning& tuning = world_.tuning(index);
        if (!player.noclip) {
            colliders.push_back({id_of_player(index), capsule_of(player, tuning, touch_margin), objects::player_layer});
        }
    }
    return colliders;
}

std::vector<Collider> CourseTerrain::other_bodies() const {
    std::vector<Collider> colliders;
    for (const Npc& npc : world_.state.npcs.all) {
        if (npc.is_alive()) {
            colliders.push_back({npc.id, capsule_of(npc, world_.tuning(), 0), objects::npc_layer});
        }
    }
    return colliders;
}

std::optional<objects::Id> CourseTerrain::body_named(std::string_view name) const {
    const Npc* npc = find_npc(world_.state.npcs, name);
    return npc != nullptr ? std::optional<objects::Id>(npc->id) : std::nullopt;
}

std::optional<Pose> CourseTerrain::player_pose(objects::Id id) const {
    const Person* person = find_person(world_.state, id);
    if (person == nullptr) {
        return std::nullopt;
    }
    return Pose{drawn_feet(person->figure, person->body), rotation_about(up, person->body.heading)};
}

std::optional<Transform> CourseTerrain::bone_of(objects::Id id, std::string_view bone) const {
    const Person* person = find_person(world_.state, id);
    const Look* look = person != nullptr ? look_of(*person, world_.layout()) : nullptr;
    if (person != nullptr && look == nullptr) {
        throw Error(fmt::format("a mannequin has no bone '{}'", bone),
                    "give the layout a line such as 'player model=hero.glb'");
    }
    if (look == nullptr || !look->model) {
        return std::nullopt;
    }
    const PosedPerson posed = pose_person(*person, *look, world_);
    return objects::bone_pose(posed.pose, objects::node_named(*look->model, look->file, bone), posed.placed);
}

Camera CourseTerrain::camera(const objects::ScriptContext& context, int player) const {
    const auto index = static_cast<std::size_t>(player);
    return scripted_camera(context.state).value_or(world_.lens(index, {}));
}

Data CourseTerrain::player_handle(objects::Id id) const {
    return objects::Handle{id >= -most_players ? &player_class() : &fighter_class(), id};
}

void CourseEnvironment::begin(objects::ScriptContext& /*context*/) {
    world_.gather_solids();
    riders_.begin();
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        if (const std::optional<Vec3> own = std::exchange(world_.scripted.players[index].undriven, std::nullopt)) {
            set_velocity(world_.state.players[index].body, *own, world_.tuning(index));
        }
    }
}

Input CourseEnvironment::input_for(std::size_t player) {
    Input input = inputs_[player];
    // A press stays hidden until the button is let go, or the mover would see it on the next tick.
    Buttons& hidden = world_.scripted.players[player].hidden;
    hidden = {static_cast<std::uint16_t>(hidden.with(orders_.at(player).consumed).bits & input.buttons.bits)};
    input.buttons = input.buttons.without(hidden);
    // The stick is relative to whatever camera shows the player.
    if (const std::optional<Camera> camera = scripted_camera(world_.objects())) {
        world_.state.players[player].camera.heading = camera->heading;
        input.right = {};
        input.look = {};
    }
    return input;
}

void CourseEnvironment::push_bodies(objects::ScriptContext& /*context*/, objects::BodyForces& forces) {
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        const Tuning& tuning = world_.tuning(index);
        if (const auto push =
                tuning.walks ? push_of(world_.state.players[index], inputs_[index], tuning) : std::nullopt) {
            forces.lean_ahead(push->hips, push->way * (push_pace * tuning.walk), arms);
        }
    }
}

void CourseEnvironment::move(objects::ScriptContext& context) {
    std::vector<Input> inputs;
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        inputs.push_back(input_for(index));
        const Tuning& tuning = world_.tuning(index);
        if (const auto push = push_of(world_.state.players[index], inputs.back(), tuning)) {
            objects::push_ahead(context, push->hips, push->way * (push_pace * tuning.walk * tuning.dt()), arms);
        }
    }
    world_.gather_solids();
    std::array<std::optional<Vec3>, most_players> drives;
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        const Orders& orders = orders_.at(index);
        const Motion& motion = world_.state.players[index].body.motion;
        if (orders.placed) {
            riders_.dismount(world_.state.players[index]);
        }
        if (orders.drive) {
            world_.scripted.players[index].undriven = level(motion.velocity);
        }
        drives.at(index) = orders.drive;
    }
    const std::vector<Collider> starts = players();
    riders_.move_people(context);
    const Events events = move_people(world_, inputs, drives, context.tick);
    for (const Collider& end : players()) {
        const std::size_t index = objects::player_of_id(end.id);
        const auto start = std::ranges::find(starts, end.id, &Collider::id);
        if (start != starts.end() && *start != end && !events.players.at(index).respawned) {
            Trail trail = Trail::straight(*start, end.shape);
            trail.appeared = orders_.at(index).placed;
            context.trails.add(std::move(trail));
        }
    }
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        for (const std::string& goal : events.players.at(index).goals) {
            const std::vector<Data> answers =
                context.vm.call("on_goal", std::array{player_handle(id_of_player(index)), Data(goal)}, true);
            if (std::ranges::count(answers, Data(false)) > 0) {
                take_back_goal(world_.state.progress, world_.layout(), goal);
            }
        }
    }
    if (world_.state.progress.finished) {
        world_.finish_scripts();
    }
    for (const MeleeHit& blow : events.blows) {
        // A script that heard of an earlier one may have removed either of the two.
        if (find_person(world_.state, blow.attacker) != nullptr && find_person(world_.state, blow.victim) != nullptr) {
            report(context, blow);
        }
    }
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (events.players.at(index).respawned && !world_.tuning().walks) {
            bring_vehicle_to(context, world_.state.players[index]);
        }
        report(context, player_handle(id_of_player(index)), events.players.at(index));
    }
}

} // namespace tickyard::course
