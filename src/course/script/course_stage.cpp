#include "course/script/course_stage.h"

#include "course/movement/mover.h"
#include "course/script/course_api.h"
#include "course/script/riding.h"
#include "course/tick.h"
#include "objects/lua/machine.h"
#include "objects/view/object_view.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

using objects::Data;

/// How much larger than he is a player's collider is, so that what stops him or holds him up also touches him.
constexpr float reach = 0.03f;

void report(objects::Turn& turn, const Data& player, const Happenings& happened) {
    if (happened.climb) {
        turn.machine.call("on_climb", std::array{player, Data(name_of(*happened.climb))});
    }
    if (happened.landing_speed) {
        turn.machine.call("on_land", std::array{player, Data(*happened.landing_speed)});
    }
    if (happened.damage > 0) {
        turn.machine.call("on_hit", std::array{player, Data(happened.damage), Data("fall")});
    }
    for (const std::string& goal : happened.goals) {
        turn.machine.call("on_goal", std::array{player, Data(goal)});
    }
    if (happened.respawned) {
        turn.machine.call("on_respawn", std::array{player});
    }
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
            const Pose middle{player.body.visible_feet() + up * (tuning.height / 2)};
            colliders.push_back(
                {id_of_player(index),
                 capsule_at(middle, tuning.radius + reach, std::max(tuning.height / 2 - tuning.radius, 0.0f)),
                 objects::player_layer});
        }
    }
    return colliders;
}

std::optional<Pose> CourseTerrain::player_pose(objects::Id id) const {
    if (id < -std::ssize(world_.state.players)) {
        return std::nullopt;
    }
    const Player& player = world_.state.players[player_of_id(id)];
    return Pose{drawn_feet(player.figure, player.body), rotation_about(up, player.body.heading)};
}

Camera CourseTerrain::camera(const objects::Turn& turn, int player) const {
    const auto index = static_cast<std::size_t>(player);
    return scripted_camera(turn.state)
        .value_or(lens_of(world_.state.players[index].camera, world_.tuning(index), world_.solids()));
}

Data CourseTerrain::player_handle(objects::Id id) const {
    return objects::Handle{&player_class(), id};
}

void CourseStage::begin(objects::Turn& /*turn*/) {
    world_.gather_solids();
    solids_before_ = world_.solid_objects();
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        const std::optional<Hit> ground = solids_before_.empty() ? std::nullopt : ground_under(world_, index);
        ridden_.at(index) = ground ? owner_of(solids_before_, ground->triangle) : nullptr;
        if (const std::optional<Vec3> own = std::exchange(world_.scripted.players[index].undriven, std::nullopt)) {
            set_velocity(world_.state.players[index].body, *own, world_.tuning(index));
        }
    }
}

Input CourseStage::input_for(std::size_t player) {
    Input input = inputs_[player];
    // A press stays hidden until the button is let go, or the mover would see it on the next tick.
    Buttons& hidden = world_.scripted.players[player].hidden;
    hidden = {static_cast<std::uint16_t>(hidden.with(orders_.at(player).consumed).bits & input.buttons.bits)};
    input.buttons = input.buttons.without(hidden);
    // The stick is relative to whatever camera he is seen by.
    if (const std::optional<Camera> camera = scripted_camera(world_.simulation->state())) {
        world_.state.players[player].camera.heading = camera->heading;
        input.right = {};
        input.look = {};
    }
    return input;
}

void CourseStage::move(objects::Turn& turn) {
    world_.gather_solids();
    std::vector<Happenings> happened;
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        const Orders& orders = orders_.at(index);
        const Motion& motion = world_.state.players[index].body.motion;
        move_with_solids(world_, index, solids_before_, orders.placed ? nullptr : ridden_.at(index));
        if (orders.drive) {
            world_.scripted.players[index].undriven = level(motion.velocity);
        }
        happened.push_back(move_player(world_, index, input_for(index), orders.drive));
    }
    if (world_.state.progress.finished) {
        world_.simulation->finish();
    }
    for (std::size_t index = 0; index < happened.size(); ++index) {
        report(turn, player_handle(id_of_player(index)), happened[index]);
    }
}

} // namespace tickyard::course
