#include "course/tick.h"

#include "course/ai/brain.h"
#include "course/layout/faces.h"
#include "course/script/course_environment.h"
#include "sim/profiler.h"

namespace tickyard::course {
namespace {

/// Looks at the whole path of the feet, so that a fast player cannot pass through a goal.
void note_places(Progress& progress, const Layout& layout, Vec3 from, Vec3 to, PlayerEvents& happened) {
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

PlayerEvents move_player(World& world, std::size_t index, const Input& input, std::optional<Vec3> scripted_velocity,
                         Tick& tick) {
    Player& player = world.state.players[index];
    Progress& progress = world.state.progress;
    const Tuning& tuning = world.tuning(index);
    const bool finished = progress.finished;
    const Body before = player.body;
    const std::uint32_t cuts = player.cuts;
    if (tuning.walks) {
        step_player(player, input, {!finished, scripted_velocity}, tuning, OwnSolids(world, player).solids());
    } else {
        const objects::Object* vehicle = objects::object_of_player(world.objects(), static_cast<int>(index));
        const Pose still{player.feet(), rotation_about(up, before.heading)};
        follow_vehicle(player, input, vehicle != nullptr ? world.objects().objects.store.world_pose(*vehicle) : still,
                       tuning, world.level_solids());
    }
    if (player.noclip && tuning.walks) {
        return {};
    }

    const Body& body = player.body;
    PlayerEvents happened{.damage = before.health - body.health};
    if (body.climb && !before.climb) {
        happened.climb = body.traversal;
    }
    // A jump that was asked for early begins on the very tick of the landing.
    const bool bounced = !scripted_velocity && before.motion.velocity.z < 0 && body.motion.velocity.z > 0 &&
                         before.modern.coyote_ticks_left <= 1;
    if (tuning.walks && !before.motion.grounded && !before.climb && (body.motion.grounded || bounced)) {
        happened.landing_speed = std::max(-before.motion.velocity.z, 0.0f);
    }
    if (!finished) {
        note_places(progress, world.layout(), (player.cuts == cuts ? before : body).visible_feet(), body.visible_feet(),
                    happened);
    }
    for (const std::string& goal : happened.goals) {
        tick.marks.push_back({goal, body.visible_feet(), Mark::Kind::goal});
    }

    const bool fell_out = body.visible_feet().z < world.course().kill_z(tuning);
    happened.respawned =
        fell_out || player.dead_ticks > dead_seconds * tuning.rate || world.scripted.players[index].recalled;
    if (happened.respawned) {
        tick.marks.push_back({"", body.visible_feet(), Mark::Kind::death});
        ++player.respawns;
        world.send_home(index);
    }
    return happened;
}

/// Runs each NPC's AI and attacks. Returns the input that will move each of them.
std::vector<Input> fight_with_npcs(World& world, Melee& melee) {
    std::vector<Npc>& npcs = world.state.npcs.all;
    const Tuning& tuning = world.tuning();
    const NeighbourGrid crowd(world.state, 1.3f * personal_space(tuning));
    Navigator navigator = world.navigator();
    const Perception perception{world.state, world.course().moves(), tuning, world.solids(), crowd, navigator};
    std::vector<Input> pads(npcs.size());
    // A different one is first on each tick, so that all get their turn at the navigator.
    for (std::size_t turn = 0; turn < npcs.size(); ++turn) {
        const std::size_t index = (turn + std::size_t{world.state.tick} * 61) % npcs.size();
        if (!npcs[index].origin.passive && npcs[index].is_alive() && !world.state.progress.finished) {
            pads[index] = think(npcs[index], perception);
        }
    }
    for (std::size_t index = 0; index < npcs.size(); ++index) {
        melee.act(npcs[index], melee_input_of(pads[index], npcs[index], 0, tuning), npcs[index].brain.foe);
    }
    return pads;
}

void move_npc(Npc& npc, const Input& pad, const World& world) {
    const Tuning& tuning = world.tuning();
    const Body before = npc.body;
    if (npc.feet().z < world.course().kill_z(tuning)) {
        npc.body.health = 0;
    } else {
        move_person(npc, intent_of(pad, npc, 0, tuning), tuning, OwnSolids(world, npc).solids());
    }
    end_tick(npc, before, pad.buttons, tuning);
}

} // namespace

Events move_people(World& world, std::span<const Input> inputs,
                   const std::array<std::optional<Vec3>, most_players>& scripted_velocities, Tick& tick) {
    CourseState& state = world.state;
    std::vector<Npc>& npcs = state.npcs.all;
    // A player who is alone has nobody to fight, so the buttons are left to the scripts.
    const bool has_opponents = state.players.size() + npcs.size() > 1;
    const ProfileZone zone("fighting");
    Melee melee(state, world.course().moves(), world.tuning(), world.solids(), tick);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        Player& player = state.players[index];
        const Tuning& tuning = world.tuning(index);
        const bool fights = has_opponents && tuning.melee && !scripted_velocities.at(index) && !player.noclip &&
                            !state.progress.finished;
        melee.act(player, fights ? melee_input_of(inputs[index], player, player.camera.heading, tuning) : MeleeInput{});
    }
    const std::vector<Input> pads = npcs.empty() ? std::vector<Input>() : fight_with_npcs(world, melee);
    Events events{.blows = melee.finish()};
    zone.next("players and fighters moving");
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        events.players.at(index) = move_player(world, index, inputs[index], scripted_velocities.at(index), tick);
    }
    for (std::size_t index = 0; index < npcs.size(); ++index) {
        move_npc(npcs[index], pads[index], world);
    }
    if (has_opponents && world.tuning().melee) {
        keep_apart(state, world.tuning(), world.solids());
    }
    return events;
}

void World::begin_tick(Tick& /*tick*/) {
    ++state.tick;
    state.progress.ticks += state.progress.finished ? 0 : 1;
}

void World::take_input(std::size_t player, const Input& input) {
    if (state.progress.finished && ending().announced &&
        input.buttons.without(state.players[player].held).has(Button::start)) {
        restart();
    }
}

void World::with_environment(std::span<const Input> inputs, FunctionRef<void(objects::Environment&)> visit) {
    CourseEnvironment environment(*this, inputs);
    visit(environment);
}

void World::move_unscripted(std::span<const Input> inputs, Tick& tick) {
    move_people(*this, inputs, {}, tick);
}

void World::end_tick(Tick& /*tick*/) {
    gather_solids();
    state.progress.finished = state.progress.finished || objects().ending;
    if (wants_restart()) {
        restart();
    }
}

} // namespace tickyard::course
