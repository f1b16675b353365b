#include "sand/probes.h"

#include "core/text.h"
#include "core/transformed.h"
#include "sand/bodies/status.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

void count_row(const Chunk& chunk, Cell start, std::array<AtomCount, 256>& tallies) {
    const int y = start.y % chunk_side;
    const std::int8_t* row = chunk.row(y);
    // Every cell is like the next, as in most of a large world.
    const bool even = std::memcmp(row, row + 1, chunk_side - 1) == 0 &&
                      std::memcmp(chunk.codes(y), chunk.codes(y) + 1, chunk_side - 1) == 0;
    const int width = even ? chunk_side : 1;
    for (int x = 0; x < chunk_side; x += width) {
        if (const Atom atom = chunk.at(x, y); atom.code != air && !atom.is_in_body()) {
            AtomCount& tally = tallies[static_cast<std::uint8_t>(atom.code)];
            tally.count += width;
            tally.x += width * (start.x + x + width / 2.0);
            tally.y += width * (start.y + 0.5);
        }
    }
}

Value atoms_probe(const World& world) {
    const std::array<AtomCount, 256> tallies = atom_counts(world.state);
    Value::Map all{{"awake", world.state.atoms.awake_cells()}};
    for (const Material& material : world.materials().all()) {
        const AtomCount& tally = tallies[static_cast<std::uint8_t>(material.code)];
        const auto mean = [&](double sum) {
            return tally.count > 0 ? Value::rounded(static_cast<float>(sum / static_cast<double>(tally.count)))
                                   : Value();
        };
        all.emplace_back(material.name, Value::Map{{"count", tally.count}, {"x", mean(tally.x)}, {"y", mean(tally.y)}});
    }
    return all;
}

Value::Map place_of(Vec2 point) {
    return {{"x", Value::rounded(point.x)}, {"y", Value::rounded(point.y)}};
}

Value things_probe(const State& state) {
    Value::Map all;
    for (const Block& block : state.blocks) {
        if (!block.name.empty()) {
            Value::Map thing = place_of(block.box.area.centre());
            thing.emplace_back("covered", solids_in(state.atoms, block.box.area));
            all.emplace_back(block.name, std::move(thing));
        }
    }
    for (const Enemy& enemy : state.enemies) {
        if (!enemy.name.empty()) {
            Value::Map thing = place_of(enemy.body.centre());
            thing.insert(thing.end(), {{"covered", solids_in(state.atoms, enemy.body.box.area)},
                                       {"health", Value::rounded(enemy.body.health)}});
            all.emplace_back(enemy.name, std::move(thing));
        }
    }
    for (const RigidBody& body : state.rigid.all()) {
        if (body.name.empty()) {
            continue;
        }
        int covered = 0;
        for (const CellRow row : BodyFrame(body).footprint()) {
            row.for_each([&](Cell cell) {
                covered += is_solid(state.atoms.code(cell)) && !state.atoms.at(cell).is_in_body() ? 1 : 0;
            });
        }
        const std::vector<Code>& codes = body.shape->bitmap.codes;
        Value::Map thing = place_of(body.position);
        constexpr float degrees_a_radian = 57.29578f;
        thing.insert(thing.end(), {{"covered", covered},
                                   {"angle", Value::rounded(wrap_degrees(body.angle * degrees_a_radian))},
                                   {"atoms", std::ssize(codes) - std::ranges::count(codes, air)},
                                   {"awake", body.is_awake()}});
        all.emplace_back(body.name, std::move(thing));
    }
    return all;
}

Value chests_probe(const State& state) {
    Value::List all;
    for (const Block& block : state.blocks) {
        if (block.kind == BlockKind::chest) {
            Value::Map chest = place_of(block.box.area.centre());
            chest.emplace_back("open", block.open);
            all.emplace_back(std::move(chest));
        }
    }
    return all;
}

Value abilities_probe(const Loadout& loadout, const Armoury& armoury) {
    Value::List all;
    for (const Weapon& weapon : loadout.weapons) {
        all.emplace_back(Value::Map{{"id", weapon.id},
                                    {"clip_size", clip_size(weapon, armoury)},
                                    {"ammo", weapon.ammo},
                                    {"cooldown", Value::rounded(static_cast<float>(weapon.cooldown) / tick_rate)},
                                    {"perks", to_value(weapon.perks)}});
    }
    return all;
}

/// The seconds left of each.
Value statuses_probe(const World& world, const Character& body) {
    Value::Map all;
    for (const Status& status : world.materials().statuses) {
        all.emplace_back(status.name, Value::rounded(static_cast<float>(ticks_of(body, status.name)) / tick_rate));
    }
    return all;
}

Value exits_probe(const World& world) {
    return transformed(world.exits(), [](Area exit) { return Value(place_of(exit.centre())); });
}

Value enemies_probe(const World& world) {
    Value::List all;
    for (const Enemy& enemy : world.state.enemies) {
        Value::Map one = place_of(enemy.body.centre());
        one.insert(one.end(), {{"health", Value::rounded(enemy.body.health)},
                               {"alert", enemy.alert_ticks > 0},
                               {"type", world.creature_of(enemy).name},
                               {"statuses", statuses_probe(world, enemy.body)}});
        all.emplace_back(std::move(one));
    }
    return all;
}

Value pickups_probe(const State& state) {
    Value::List all;
    for (const Block& block : state.blocks) {
        if (block.kind == BlockKind::pickup) {
            Value::Map one = place_of(block.box.area.centre());
            one.emplace_back(block.loot.ability.empty() ? "perk" : "ability", block.loot.perk + block.loot.ability);
            all.emplace_back(std::move(one));
        }
    }
    return all;
}

Value players_probe(const World& world) {
    Value::List all;
    for (const Player& player : world.state.players) {
        const Character& body = player.body;
        Value::Map one = place_of(body.centre());
        one.insert(one.end(), {{"vx", Value::rounded(body.box.velocity.x * tick_rate)},
                               {"vy", Value::rounded(body.box.velocity.y * tick_rate)},
                               {"health", Value::rounded(body.health)},
                               {"joined", player.joined},
                               {"grounded", body.grounded},
                               {"swimming", body.swimming},
                               {"covered", solids_in(world.state.atoms, body.box.area)},
                               {"burning", body.burning > 0},
                               {"wet", body.wet > 0},
                               {"poisoned", body.poisoned > 0},
                               {"statuses", statuses_probe(world, body)},
                               {"type", world.creature_of(player).name},
                               {"deaths", player.deaths},
                               {"shots", player.shots},
                               {"chosen", player.loadout.chosen + 1},
                               {"abilities", abilities_probe(player.loadout, world.design().armoury)}});
        all.emplace_back(std::move(one));
    }
    return all;
}

Value brushes_probe(const State& state) {
    Value::List all;
    for (const Brush& brush : state.brushes) {
        Value::Map one = place_of(brush.at);
        one.insert(one.end(), {{"material", brush.material}, {"radius", brush.radius}});
        all.emplace_back(std::move(one));
    }
    return all;
}

} // namespace

std::array<AtomCount, 256> atom_counts(const State& state) {
    std::array<AtomCount, 256> tallies;
    const Atoms& atoms = state.atoms;
    for (int left = 0; left < atoms.area().high.x; left += chunk_side) {
        for (int y = 0; y < atoms.area().high.y; ++y) {
            if (const Chunk& chunk = atoms.chunk_of({left, y}); !atoms.is_blank(chunk)) {
                count_row(chunk, {left, y}, tallies);
            }
        }
    }
    const auto add = [&](Code code, Vec2 at) {
        AtomCount& tally = tallies[static_cast<std::uint8_t>(code)];
        tally = {tally.count + 1, tally.x + at.x, tally.y + at.y};
    };
    for (const Particle& particle : state.particles) {
        add(particle.atom.code, particle.position);
    }
    for (const RigidBody& body : state.rigid.all()) {
        const BodyFrame frame(body);
        const Bitmap& bitmap = body.shape->bitmap;
        bitmap.area().for_each([&](Cell cell) { add(bitmap.at(cell), frame.to_world(cell.centre())); });
    }
    tallies[air] = {};
    return tallies;
}

std::optional<Value> World::own_probe(std::string_view path) const {
    if (path == "atoms.awake") {
        return state.atoms.awake_cells();
    }
    std::int64_t ticks = state.finished_at ? *state.finished_at - state.earlier_ticks : state.tick;
    ticks = objects().ending ? objects().ending->tick : ticks;
    return probe_branches(path, {{"atoms", [&] { return atoms_probe(*this); }},
                                 {"things", [&] { return things_probe(state); }},
                                 {"chests", [&] { return chests_probe(state); }},
                                 {"players", [&] { return players_probe(*this); }},
                                 {"enemies", [&] { return enemies_probe(*this); }},
                                 {"exits", [&] { return exits_probe(*this); }},
                                 {"enemy_count", [&] { return Value(state.enemies.size()); }},
                                 {"pickups", [&] { return pickups_probe(state); }},
                                 {"bullet_count", [&] { return Value(state.shots.size()); }},
                                 {"brushes", [&] { return brushes_probe(state); }},
                                 {"bodies", [&] { return Value(state.rigid.all().size()); }},
                                 {"particles", [&] { return Value(state.particles.size()); }},
                                 {"level", [&] { return Value(state.level); }},
                                 {"time", [&] { return Value(static_cast<double>(ticks) / tick_rate); }},
                                 {"finished", [&] { return Value(state.finished_at || objects().ending); }}});
}

std::vector<std::string> World::own_probe_choices(std::string_view path) const {
    if (path == "level") {
        return names_in(design_->levels, &Level::name);
    }
    if (path_matches(path, "players.*.type") || path_matches(path, "enemies.*.type")) {
        return names_in((path.starts_with("players") ? design_->player_types : design_->enemy_types).all,
                        &Creature::name);
    }
    if (path_matches(path, "brushes.*.material")) {
        std::vector<std::string> names = names_in(materials().all(), &Material::name);
        names.emplace_back("air");
        return names;
    }
    if (path_matches(path, "players.*.abilities.*.id") || path_matches(path, "pickups.*.ability")) {
        return names_in(design_->armoury.abilities, &Ability::name);
    }
    if (path_matches(path, "players.*.abilities.*.perks.*.id") || path_matches(path, "pickups.*.perk")) {
        return names_in(design_->armoury.perks, &Perk::name);
    }
    return {};
}

std::vector<std::string> World::own_probes_to_expect() const {
    std::vector<std::string> paths;
    if (!is_sandbox()) {
        paths.insert(paths.end(), {"finished", "enemy_count"});
    }
    if (!state.level.empty()) {
        paths.emplace_back("level");
    }
    for (std::size_t number = 1; number <= state.players.size(); ++number) {
        for (const char* name : {"x", "y", "health"}) {
            paths.push_back(fmt::format("players.{}.{}", number, name));
        }
    }
    const std::array<AtomCount, 256> tallies = atom_counts(state);
    for (const Material& material : materials().all()) {
        if (tallies[static_cast<std::uint8_t>(material.code)].count > 0) {
            paths.push_back(fmt::format("atoms.{}.count", material.name));
        }
    }
    return paths;
}

std::string World::own_summary() const {
    const std::array<AtomCount, 256> tallies = atom_counts(state);
    std::string text = (state.level.empty() ? "" : fmt::format("level: {}\n", state.level)) + "atoms:";
    for (const Material& material : materials().all()) {
        if (const std::int64_t count = tallies[static_cast<std::uint8_t>(material.code)].count; count > 0) {
            text += fmt::format(" {} {},", count, material.name);
        }
    }
    text += fmt::format(" {} awake\n", counted(state.atoms.awake_cells(), "cell"));
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        const Character& body = state.players[index].body;
        text += fmt::format("player {}: at {},{}, health {}\n", index + 1, short_number(body.centre().x),
                            short_number(body.centre().y), short_number(body.health));
    }
    return text;
}

} // namespace tickyard::sand
