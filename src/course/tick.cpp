#include "course/tick.h"

#include "course/commands.h"
#include "course/layout/faces.h"
#include "course/script/course_stage.h"

namespace tickyard::course {
namespace {

/// Looks at the whole path of the feet, so that no speed can skip a place.
void note_places(Progress& progress, const Layout& layout, Vec3 from, Vec3 to, Happenings& happened) {
    for (const Goal& goal : layout.goals) {
        if (length(nearest_on_segment(goal.at, from, to) - goal.at) > goal.radius || progress.has_reached(goal.name)) {
            continue;
        }
        progress.goals.push_back(goal.name);
        progress.finished = progress.finished || goal.exit;
        happened.goals.push_back(goal.name);
    }
    for (const Forbid& forbid : layout.forbids) {
        if (path_meets_box(from, to, forbid.box) && !progress.has_entered(forbid.name)) {
            progress.forbidden.push_back(forbid.name);
        }
    }
}

} // namespace

Happenings move_player(World& world, std::size_t index, const Input& input, std::optional<Vec3> drive) {
    Player& player = world.state.players[index];
    Progress& progress = world.state.progress;
    const Tuning& tuning = world.tuning(index);
    const bool finished = progress.finished;
    const Body before = player.body;
    step_player(player, input, {!finished, drive}, tuning, world.solids());
    if (player.noclip) {
        return {};
    }

    const Body& body = player.body;
    Happenings happened{.damage = before.health - body.health};
    if (body.climb && !before.climb) {
        happened.climb = body.traversal;
    }
    // A jump that was asked for early begins on the very tick that he lands.
    const bool bounced =
        !drive && before.motion.velocity.z < 0 && body.motion.velocity.z > 0 && before.modern.coyote_ticks_left <= 1;
    if (!before.motion.grounded && !before.climb && (body.motion.grounded || bounced)) {
        happened.landing_speed = std::max(-before.motion.velocity.z, 0.0f);
    }
    if (!finished) {
        note_places(progress, world.layout(), before.visible_feet(), body.visible_feet(), happened);
    }

    const bool fell_out = body.visible_feet().z < tuning.kill_z.value_or(world.course().default_kill_z());
    happened.respawned =
        fell_out || player.dead_ticks > dead_seconds * tuning.rate || world.scripted.players[index].recalled;
    if (happened.respawned) {
        ++player.respawns;
        world.send_home(index);
    }
    return happened;
}

void step_world(World& world, std::span<const Input> given, Tick& tick) {
    CourseState& state = world.state;
    ++state.tick;
    state.progress.ticks += state.progress.finished ? 0 : 1;

    // They keep only the commands that are for the scripts.
    std::array<Input, most_players> all;
    const std::span inputs(all.data(), state.players.size());
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        inputs[index] = index < given.size() && given[index].present ? given[index] : Input{.present = false};
        std::erase_if(inputs[index].commands,
                      [&](const std::string& command) { return run_command(world, index, command, tick); });
        if (state.progress.finished && world.ending().announced &&
            inputs[index].buttons.without(state.players[index].held).has(Button::start)) {
            world.restart();
        }
    }

    if (!world.simulation) {
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            move_player(world, index, inputs[index]);
        }
        return;
    }
    CourseStage stage(world, inputs);
    world.simulation->step(inputs, stage, tick);
    world.gather_solids();
    state.progress.finished = state.progress.finished || world.simulation->state().ending;
    if (world.simulation->wants_start()) {
        world.restart();
    }
}

} // namespace tickyard::course
