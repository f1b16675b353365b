#include "sand/world.h"

#include "assets/stock_sounds.h"
#include "sand/arena/loot.h"
#include "sand/bodies/islands.h"
#include "sand/bodies/status.h"
#include "sand/camera.h"
#include "sand/sand.h"
#include "sand/tick.h"

namespace tickyard::sand {

World::World(std::shared_ptr<const Design> design, int seats)
    : WorldOf(kind(), design->scripts), design_(std::move(design)), seats_(seats) {}

void World::start(std::size_t level_index, std::uint64_t seed, Kit kit) {
    level_ = level_index;
    const State old = std::exchange(state, {.level = level().name, .seed = seed, .random = {seed}});
    state.atoms = level().terrain();
    state.emitted.resize(level().emitters.size());
    state.cuts = old.cuts + 1;
    state.brushes = old.brushes;
    flashes.clear();
    lost_materials = {};
    state.earlier_ticks = kit != Kit::fresh ? old.earlier_ticks + old.tick : 0;
    for (const ThingSpawn* line : lines_in_play()) {
        add_thing(*line);
    }
    seat_players();
    for (std::size_t index = 0; index < std::min(old.players.size(), state.players.size()); ++index) {
        Player& player = state.players[index];
        const Player& before = old.players[index];
        player.joined = player.joined || before.joined;
        player.held = before.held;
        player.perks_taken = before.perks_taken;
        if (kit != Kit::fresh) {
            player.loadout = player.on_arrival = kit == Kit::carried ? before.loadout : before.on_arrival;
            player.type = before.type;
            player.shots = before.shots;
            player.deaths = before.deaths;
            refill(player.loadout, design_->armoury);
        }
    }
    fit_to_types();
    state.camera = state.atoms.area().centre();
    aim_camera(*this, 1);
    run_init(seed);
    JobPool alone(1);
    Tick unheard{alone};
    settle(*this, unheard);
}

void World::run_init(std::uint64_t seed) {
    is_generated = false;
    start_scripts(seed);
    if (*std::exchange(is_generated, std::nullopt)) {
        state.atoms.take_additions();
        anchor_islands(state.atoms);
        std::ranges::for_each(state.players, [&](Player& each) { free_box(each.body.box, state.atoms); });
        std::ranges::for_each(state.enemies, [&](Enemy& each) { free_box(each.body.box, state.atoms); });
        aim_camera(*this, 1);
    }
}

void World::fit_to_types() {
    const auto resize = [&](Box& box, Cell size) {
        if (box.area.size() != size) {
            const Cell low{box.area.low.x + (box.area.size().x - size.x) / 2, box.area.high.y - size.y};
            box.area = {low, low + size};
            free_box(box, state.atoms);
        }
    };
    for (Enemy& enemy : state.enemies) {
        resize(enemy.body.box, creature_of(enemy).physique.size);
    }
    for (Player& player : state.players) {
        Character& body = player.body;
        resize(body.box, creature_of(player).physique.size);
        body.set_most_health(creature_of(player).health);
    }
}

void World::seat_players() {
    const auto count = static_cast<std::size_t>(is_sandbox() ? 0 : std::max(seats_, level().fewest_players));
    state.players.resize(std::min(state.players.size(), count));
    while (state.players.size() < count) {
        const std::size_t index = state.players.size();
        Player& player = state.players.emplace_back();
        player.type = level().players[index % level().players.size()].type;
        player.body = spawned(creature_of(player), start_of(index));
        player.joined = static_cast<int>(index) < level().fewest_players;
        player.loadout = level().players[index % level().players.size()].loadout;
        refill(player.loadout, design_->armoury);
        player.on_arrival = player.loadout;
    }
    const auto brushes = static_cast<std::size_t>(is_sandbox() ? seats_ : 0);
    state.brushes.resize(std::min(state.brushes.size(), brushes));
    while (state.brushes.size() < brushes) {
        state.brushes.push_back(
            {.at = state.atoms.area().centre() + Vec2{12 * static_cast<float>(state.brushes.size()), 0}});
        std::string& material = state.brushes.back().material;
        if (const std::vector<Code>& palette = design_->brush.palette;
            !palette.empty() && std::ranges::count(palette, materials().find(material)) == 0) {
            material = materials()[palette.front()].name;
        }
    }
}

Vec2 World::start_of(std::size_t player) const {
    constexpr float apart = 9;
    const std::vector<PlayerSpawn>& lines = level().players;
    const std::size_t round = player / lines.size();
    return lines[player % lines.size()].at + Vec2{apart * static_cast<float>(round), 0};
}

Character World::spawned(const Creature& creature, Vec2 at) const {
    Character body{{Area::about(at, creature.physique.size)}, creature.health, creature.health};
    free_box(body.box, state.atoms);
    return body;
}

std::vector<Area> World::exits() const {
    std::vector<Area> all = state.exits;
    for (const ThingSpawn& line : level().things) {
        if (line.kind == ThingKind::exit) {
            all.push_back(Area::about(line.at, line.size));
        }
    }
    return all;
}

bool World::has_room_for(ThingKind kind) const {
    return kind == ThingKind::enemy  ? state.enemies.size() < most_enemies
           : kind == ThingKind::exit ? state.exits.size() < most_exits
                                     : state.blocks.size() < most_blocks;
}

Block& World::add_block(BlockKind kind, Vec2 centre) {
    return state.blocks.emplace_back(
        Block{.id = state.next_id++, .kind = kind, .box = {Area::about(centre, size_of(kind))}});
}

void World::add_thing(const ThingSpawn& line) {
    if (line.kind == ThingKind::rigid) {
        if (RigidBody* body = state.rigid.add(Area::about(line.at, line.size), line.material, medium())) {
            body->name = line.name;
            body->source = line.source;
        }
    } else if (line.kind == ThingKind::enemy) {
        const Creature& creature = design_->enemy_types[line.type];
        Enemy& enemy = state.enemies.emplace_back(Enemy{
            {.body = spawned(creature, line.at), .loadout = line.loadout.value_or(creature.loadout), .type = line.type},
            state.next_id++,
            line.name,
            line.source});
        enemy.body.health = enemy.body.most_health = line.health.value_or(creature.health);
        refill(enemy.loadout, design_->armoury);
    } else if (line.kind == ThingKind::exit && line.source == 0) {
        const Area wanted = Area::about(line.at, line.size);
        state.exits.push_back(nearest_free_place(state.atoms, wanted).value_or(wanted));
    } else if (line.kind != ThingKind::object && line.kind != ThingKind::exit) {
        Block& block = add_block(line.kind == ThingKind::pickup ? BlockKind::pickup : BlockKind::chest, line.at);
        block.name = line.name;
        block.source = line.source;
        block.loot = line.loot;
        if (block.kind == BlockKind::pickup && block.loot == Loot{}) {
            block.loot.perk = draw_perk(design_->armoury, state.random);
        }
        free_box(block.box, state.atoms);
    }
}

std::vector<const ThingSpawn*> World::lines_in_play() const {
    std::vector<const ThingSpawn*> lines = choose_chest_spots(level(), state.seed);
    for (const ThingSpawn& line : level().things) {
        if (line.kind != ThingKind::chest_spot) {
            lines.push_back(&line);
        }
    }
    std::ranges::sort(lines);
    return lines;
}

bool World::is_finished() const {
    return state.finished_at || (objects().ending && objects().ending->announced);
}

Vec2 World::bearing(int player, Vec2 point) const {
    const Vec3 from = position(player).value_or(Vec3{});
    // A character can only walk, so it has arrived when it is above or below the point.
    return {point.x - from.x, is_sandbox() ? from.y - point.y : 0};
}

std::optional<Vec3> World::position(int player) const {
    const auto seat = static_cast<std::size_t>(player);
    if (seat >= std::max(state.players.size(), state.brushes.size())) {
        return std::nullopt;
    }
    const Vec2 at = is_sandbox() ? state.brushes[seat].at : state.players[seat].body.centre();
    return Vec3{at.x, at.y, 0};
}

CharacterEvents walk(Combatant& combatant, const Creature& creature, const CharacterInput& stride, World& world) {
    Character& body = combatant.body;
    const float before = body.centre().x;
    const float pace = creature.physique.pace * speed_factor(body, world.materials());
    const CharacterEvents heard =
        move_character(body, creature.physique, pace, stride, world.state.rigid, world.medium());
    body.hurt(run_statuses(body, creature.physique, world.medium()));
    combatant.stride = body.box.velocity.x != 0 ? combatant.stride + std::abs(body.centre().x - before) : 0;
    combatant.hurt_ticks = std::max(combatant.hurt_ticks, 1) - 1;
    return heard;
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
        tick.sounds.push_back({.clip = stock_sound(sound),
                               .position = Vec3{at.x, at.y, 0},
                               .range = range,
                               .volume = volume,
                               .pitch = pitch});
    }
}

} // namespace tickyard::sand
