#include "sand/world.h"

#include "objects/assets/stock_sounds.h"
#include "sand/camera.h"
#include "sand/script/sand_stage.h"
#include "sand/tick.h"

namespace tickyard::sand {

World::World(std::shared_ptr<const Design> design, int seats) : design_(std::move(design)), seats_(seats) {
    if (design_->rules) {
        script.emplace(design_->rules);
    }
}

void World::start(std::size_t level_index, std::uint64_t seed) {
    level_ = level_index;
    const State old = std::exchange(state, {.level = level().name, .seed = seed, .random = {seed}});
    state.atoms = level().terrain();
    state.emitted.resize(level().emitters.size());
    state.cuts = old.cuts + 1;
    state.brushes = old.brushes;
    flashes.clear();
    for (const ThingLine& line : level().things) {
        add_thing(line);
    }
    seat_players();
    for (std::size_t index = 0; index < std::min(old.players.size(), state.players.size()); ++index) {
        state.players[index].joined = state.players[index].joined || old.players[index].joined;
        state.players[index].held = old.players[index].held;
    }
    state.camera = state.atoms.area().centre();
    aim_camera(*this, 1);
    if (script) {
        SandStage stage(*this);
        script->start(stage, seed, seats_);
    }
    JobPool alone(1);
    Tick unheard{alone};
    settle(*this, unheard);
}

void World::seat_players() {
    const auto count = static_cast<std::size_t>(is_sandbox() ? 0 : std::max(seats_, level().fewest_players));
    state.players.resize(std::min(state.players.size(), count));
    while (state.players.size() < count) {
        state.players.push_back(
            {.body = spawned(state.players.size()), .joined = std::ssize(state.players) < level().fewest_players});
    }
    state.brushes.resize(is_sandbox() ? static_cast<std::size_t>(seats_) : 0, {.at = state.atoms.area().centre()});
}

Character World::spawned(std::size_t player) const {
    constexpr float apart = 9;
    const std::vector<PlayerLine>& lines = level().players;
    const std::size_t round = player / lines.size();
    Character body = Character::at(lines[player % lines.size()].at + Vec2{apart * static_cast<float>(round), 0});
    body.box.area = nearest_free_place(state.atoms, body.box.area).value_or(body.box.area);
    return body;
}

Block& World::add_block(BlockKind kind, Vec2 centre) {
    return state.blocks.emplace_back(
        Block{.id = state.next_id++, .kind = kind, .box = {Area::about(centre, size_of(kind))}});
}

void World::add_thing(const ThingLine& line) {
    if (line.kind == ThingKind::rigid) {
        if (RigidBody* body = state.rigid.add(Area::about(line.at, line.size), line.material, medium())) {
            body->name = line.name;
            body->source = line.source;
        }
    } else if (line.kind != ThingKind::object) {
        Block& block = add_block(line.kind == ThingKind::chest ? BlockKind::chest : BlockKind::pickup, line.at);
        block.name = line.name;
        block.source = line.source;
        block.box.area = nearest_free_place(state.atoms, block.box.area).value_or(block.box.area);
    }
}

void World::show(Flash::Kind kind, Vec2 at, float radius, Vec3 colour) {
    constexpr std::size_t most = 256;
    if (flashes.size() < most) {
        flashes.push_back({kind, state.tick, at, radius, colour});
    }
}

void play(Tick& tick, std::string_view sound, Vec2 at, float volume, float pitch) {
    constexpr std::size_t most_a_tick = 6;
    constexpr float range = 500;
    if (tick.sounds.size() < most_a_tick) {
        tick.sounds.push_back({.clip = objects::stock_sound(sound),
                               .position = Vec3{at.x, at.y, 0},
                               .range = range,
                               .volume = volume,
                               .pitch = pitch});
    }
}

} // namespace tickyard::sand
