#include "sand/tick.h"

#include "sand/arena/enemies.h"
#include "sand/arena/players.h"
#include "sand/atoms/blast.h"
#include "sand/brush.h"
#include "sand/camera.h"
#include "sand/script/sand_environment.h"
#include "sim/flat.h"
#include "sim/profiler.h"

namespace tickyard::sand {
namespace {

/// Any more in one tick do not go off.
constexpr std::size_t most_blasts = 24;

/// Cells a tick and points of health, at the middle of a blast with a radius of 16.
constexpr float blast_kick = 6;
constexpr float blast_damage = 40;
/// The share of that damage which the shooter and the shooter's friends take.
constexpr float friendly_share = 0.15f;

/// How far a blast pushes and hurts, in radii.
constexpr float kick_reach = 1.5f;

constexpr std::int64_t longest_flash = 40;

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

/// The velocity that a blast gives to something whose middle is at a point. It lifts a little, which looks better.
Vec2 kick_at(const Blast& blast, Vec2 point, float own_radius) {
    const Vec2 away = point - blast.at;
    const float nearness = 1 - std::max(length(away) - own_radius, 0.0f) / (kick_reach * blast.radius);
    const Vec2 way = away * (1 / std::max(length(away), 1.0f)) + Vec2{0, -0.4f};
    return way * (std::max(nearness, 0.0f) * blast_kick * std::sqrt(blast.radius / 16) / std::max(length(way), 1.0f));
}

/// The share of a box that a blast reaches, by its top, its middle and its bottom.
float exposure_of(const Box& box, const BlastCover& cover) {
    const Cell middle = cell_at(box.centre());
    const std::array<Cell, 3> parts{{{middle.x, box.area.low.y}, middle, {middle.x, box.area.high.y - 1}}};
    return static_cast<float>(std::ranges::count_if(parts, [&](Cell cell) { return !cover.shield_of(cell); })) / 3;
}

/// A body is no cover for itself.
bool is_exposed(const RigidBody& body, const BlastCover& cover) {
    const std::optional<Cell> shield = cover.shield_of(cell_at(body.position));
    return !shield || body.shape->bitmap.at(BodyFrame(body).to_bitmap(*shield)) != air;
}

void set_off(World& world, const Blast& blast, Tick& tick) {
    State& state = world.state;
    const BlastCover cover(blast, kick_reach * blast.radius + static_cast<float>(character_size.y), state.atoms,
                           world.materials());
    blast_atoms(blast, cover, state.atoms, state.particles, world.materials(), world.noise());
    for (RigidBody& body : state.rigid.all()) {
        constexpr float heaviest_thrown = 250;
        if (const Vec2 kick = kick_at(blast, body.position, length(body.shape->bitmap.size.corner()) / 2);
            kick != Vec2{} && is_exposed(body, cover)) {
            push(body, body.position + Vec2{kick.x > 0 ? -1.0f : 1.0f, 0},
                 kick * (0.7f * std::min(body.shape->mass, heaviest_thrown)));
        }
    }
    const auto kick_of = [&](const Box& box, float radius) {
        const Vec2 kick = kick_at(blast, box.centre(), radius);
        return kick != Vec2{} ? kick * exposure_of(box, cover) : kick;
    };
    for (std::size_t index = 0; index < world.obstacles.size(); ++index) {
        const Bounds bounds = world.obstacles[index].shape.bounds();
        const Box box{{cell_at(flat(bounds.low)), cell_at(flat(bounds.high)) + Cell{1, 1}}};
        world.obstacle_kicks[index] = world.obstacle_kicks[index] + kick_of(box, length(flat(bounds.size())) / 2);
    }
    for (Block& block : state.blocks) {
        block.box.velocity = within_top_speed(block.box.velocity + kick_of(block.box, 4) * 0.5f);
    }
    for_each_combatant(state, [&](Combatant& each, std::int32_t id) {
        const Vec2 kick = kick_of(each.body.box, 6);
        shove(each.body, kick);
        each.hurt(length(kick) / blast_kick * blast_damage *
                  (are_foes(world.design(), blast.owner, id) ? 1 : friendly_share));
    });
    world.show(Flash::Kind::blast, blast.at, blast.radius);
    play(tick, "explosion", blast.at, std::min(blast.radius / 20, 1.0f), std::clamp(16 / blast.radius, 0.7f, 1.8f));
}

void set_off_blasts(World& world, Tick& tick) {
    world.blasts.resize(std::min(world.blasts.size(), most_blasts));
    for (const Blast& blast : world.blasts) {
        set_off(world, blast, tick);
    }
    world.blasts.clear();
    world.state.rigid.take_removals(world.medium());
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
