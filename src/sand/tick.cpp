#include "sand/tick.h"

#include "sand/arena/blasts.h"
#include "sand/arena/enemies.h"
#include "sand/arena/players.h"
#include "sand/brush.h"
#include "sand/camera.h"
#include "sand/script/sand_environment.h"
#include "sim/profiler.h"

namespace tickyard::sand {
namespace {

constexpr std::int64_t longest_flash = 50;

void emit(World& world) {
    State& state = world.state;
    for (std::size_t index = 0; index < state.emitted.size(); ++index) {
        const Emitter& emitter = world.level().emitters[index];
        if ((!emitter.count || state.emitted[index] < *emitter.count) && state.atoms.code(emitter.at) == air) {
            state.atoms.put(emitter.at, new_atom(emitter.code, world.noise().at(emitter.at, Noise::For::birth)));
            state.emitted[index] += emitter.count ? 1 : 0;
        }
    }
}

} // namespace

void move_everything(World& world, std::span<const Input> inputs, Tick& tick, RunLua run_lua, MayPaint may_paint) {
    State& state = world.state;
    for (std::size_t index = 0; index < std::min(state.brushes.size(), inputs.size()); ++index) {
        use_brush(world, index, inputs[index], tick, may_paint);
    }
    const ProfileZone zone("players, enemies and shots");
    ShotSystem shots(world, tick, run_lua);
    move_players(world, inputs, shots, tick);
    move_enemies(world, shots, tick);
    shots.fire_orders();
    shots.fly_shots();
    zone.next("blasts");
    set_off_blasts(world, tick);
    zone.next("rigid bodies");
    state.rigid.move(world.medium());
    zone.next("atoms");
    fly(state.particles, state.atoms, world.noise());
}

void settle(World& world, Tick& tick) {
    set_off_blasts(world, tick);
    world.state.rigid.wake_disturbed(world.state.atoms);
}

void World::begin_tick(Tick& tick) {
    ++state.tick;
    std::erase_if(flashes, [&](const Flash& flash) { return state.tick - flash.tick > longest_flash; });
    const ProfileZone zone("atoms");
    update(state.atoms, materials(), noise(), tick.jobs, blasts);
    emit(*this);
    zone.next("rigid bodies");
    // Before any command can copy or move a body, it has to hear of what burned.
    state.rigid.take_removals(medium());
}

void World::with_environment(std::span<const Input> inputs, FunctionRef<void(objects::Environment&)> visit) {
    SandEnvironment environment(*this, inputs);
    visit(environment);
}

void World::move_unscripted(std::span<const Input> inputs, Tick& tick) {
    move_everything(*this, inputs, tick, no_lua, [](std::size_t, Code) { return true; });
}

void World::end_tick(Tick& tick) {
    fallen.clear();
    settle(*this, tick);
    // Last of all, so that none ends a tick buried.
    for (Block& block : state.blocks) {
        move_block_body(block.box, block.stuck, state.atoms);
    }
    constexpr float camera_share = 0.12f;
    aim_camera(*this, camera_share);
    if (wants_restart()) {
        const std::string& name = objects().start.level;
        const std::size_t next = name.empty() ? design_->first_level : design_->level_named(name);
        start(next, state.random.next(), next == level_ ? Kit::as_on_arrival : Kit::carried);
    }
    follow_progress(*this, tick);
}

} // namespace tickyard::sand
