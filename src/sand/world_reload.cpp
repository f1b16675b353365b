// A world carried into another version of its files.
//
// Two edits cannot be carried over: a level with another size begins again, and so does a script whose objects have
// other lines. What had been played is then set aside whole, under a name made from the size or the lines. It comes
// back when the files fit that name again, and what was played in between is set aside in its turn.
#include "sand/tick.h"
#include "sand/world.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>
#include <set>

namespace tickyard::sand {
namespace {

/// Typing a number leaves one for each digit, so those that were played longest are the ones to keep.
constexpr std::size_t most_versions = 6;

void keep_version(SetAside& versions, const std::string& name, Value saved) {
    versions.keep(name, std::move(saved));
    if (const std::vector<std::string> names = versions.names(); names.size() > most_versions) {
        versions.take(std::ranges::min(names, {}, [&](const std::string& each) {
            const Value* tick = versions.find(each)->child("tick");
            return tick != nullptr ? tick->number() : 0;
        }));
    }
}

std::string version_name(const std::string& level, Cell size) {
    return fmt::format("level {} {}x{}", level, size.x, size.y);
}

std::string script_version_name(const Level& level) {
    std::set<Hash> lines;
    for (const ThingSpawn& line : level.things) {
        if (line.kind == ThingKind::object) {
            lines.insert(line.source);
        }
    }
    return fmt::format("script {} {:016x}", level.name, hash_of(std::vector(lines.begin(), lines.end())));
}

/// Writes the cells in which two versions of a level start differently, but for the materials that have just come back
/// as they were played.
void carry_terrain(const World& old, World& world, std::span<const Code> returned) {
    const Atoms& before = old.level().terrain();
    const Atoms& after = world.level().terrain();
    std::array<Code, 256> renamed{};
    for (const Material& material : old.materials().all()) {
        renamed[static_cast<std::uint8_t>(material.code)] = world.materials().find(material.name).value_or(wall);
    }
    for (int top = 0; top < after.area().high.y; top += chunk_side) {
        for (int left = 0; left < after.area().high.x; left += chunk_side) {
            if (before.is_blank(before.chunk_of({left, top})) && after.is_blank(after.chunk_of({left, top}))) {
                continue;
            }
            Area{{left, top}, {left + chunk_side, top + chunk_side}}.within(after.area()).for_each([&](Cell cell) {
                const Atom atom = after.at(cell);
                const Atom now = world.state.atoms.at(cell);
                if (std::ranges::count(returned, atom.code) > 0 ||
                    (renamed[static_cast<std::uint8_t>(before.code(cell))] == atom.code &&
                     !(now.code == atom.code && before.at(cell).is_anchored() != atom.is_anchored()))) {
                    return;
                }
                if (now.is_in_body()) {
                    world.state.atoms.put(cell, atom);
                } else {
                    world.state.atoms.overwrite(cell, atom);
                }
            });
        }
    }
}

/// A player whose line has another type or other abilities now is given those.
void carry_loadouts(const World& old, World& world) {
    const auto line_of = [](const World& each, std::size_t index) -> const PlayerSpawn& {
        return each.level().players[index % each.level().players.size()];
    };
    for (std::size_t index = 0; index < std::min(old.state.players.size(), world.state.players.size()); ++index) {
        Player& player = world.state.players[index];
        const PlayerSpawn& before = line_of(old, index);
        const PlayerSpawn& now = line_of(world, index);
        player.type = before.type != now.type ? now.type : player.type;
        if (hash_of(before.loadout) != hash_of(now.loadout)) {
            player.loadout = now.loadout;
            refill(player.loadout, world.design().armoury);
            player.on_arrival = player.loadout;
        }
    }
}

} // namespace

World World::restarted_in(World next, std::size_t level_index) const {
    const Level& wanted = next.design().levels[level_index];
    SetAside versions = other_versions;
    if (const std::optional<Value> earlier = versions.take(version_name(wanted.name, wanted.size))) {
        next.load(*earlier);
        next.state.cuts = state.cuts + 1;
    } else {
        next.set_up({.saved = saved()});
        next.start(level_index, state.seed, Kit::fresh);
        const bool same_level = wanted.name == state.level;
        for (std::size_t index = 0; same_level && index < std::min(state.players.size(), next.state.players.size());
             ++index) {
            Player& player = next.state.players[index] = state.players[index];
            free_box(player.body.box, next.state.atoms);
        }
        next.fit_to_types();
        const Cell size = state.atoms.area().high;
        next.warnings.push_back(no_place_for(
            {next.design().title}, same_level ? fmt::format("what was played at the size {} x {}", size.x, size.y)
                                              : fmt::format("what was played in the level '{}'", state.level)));
    }
    next.set_saved(saved());
    World played = *this;
    played.other_versions = {};
    keep_version(versions, version_name(state.level, state.atoms.area().high), played.save());
    next.other_versions = std::move(versions);
    return next;
}

void World::carry_or_restart_scripts(const World& old) {
    const std::string was = script_version_name(old.level());
    const std::string is = script_version_name(level());
    const bool had_scripts = old.simulation() != nullptr;
    const bool has_scripts = simulation() != nullptr;
    if (has_scripts && had_scripts && was == is) {
        carry_scripts(old);
        return;
    }
    std::optional<Value> earlier;
    if (has_scripts) {
        earlier = other_versions.take(is);
        earlier = earlier || had_scripts ? earlier : other_versions.take(scripts_key());
    }
    if (earlier) {
        load_scripts(*earlier);
    } else {
        set_up({.saved = old.saved()});
        start_scripts(state.seed);
    }
    if (had_scripts) {
        keep_version(other_versions, has_scripts ? was : scripts_key(), to_value(old.objects()));
    }
    if (had_scripts && !earlier) {
        warnings.push_back(no_place_for({design().title}, "the state of its scripts and objects"));
    }
}

World World::carried_into(std::shared_ptr<const Design> design, int seats) const {
    World next(std::move(design), seats);
    next.warnings = warnings;
    const auto& levels = next.design().levels;
    const auto found = std::ranges::find(levels, state.level, &Level::name);
    // Where the file's own choice of level has changed, that is the one to see.
    const bool stays =
        found != levels.end() && levels[next.design().first_level].name == design_->levels[design_->first_level].name;
    if (!stays || found->size != level().size || state.atoms.area().high != level().size) {
        const std::size_t wanted = stays ? static_cast<std::size_t>(found - levels.begin()) : next.design().first_level;
        return restarted_in(std::move(next), wanted);
    }

    next.level_ = static_cast<std::size_t>(found - levels.begin());
    next.state = state;
    next.lost_materials = lost_materials;
    next.other_versions = other_versions;
    const std::vector<Code> returned = next.adopt_codes(code_table());
    next.state.atoms.wake_all();
    next.state.emitted.resize(next.level().emitters.size());
    const std::vector<const ThingSpawn*> old_lines = lines_in_play();
    const std::vector<const ThingSpawn*> new_lines = next.lines_in_play();
    const auto is_gone = [&](const auto& thing) {
        return thing.source != 0 && std::ranges::count(new_lines, thing.source, &ThingSpawn::source) == 0;
    };
    std::erase_if(next.state.blocks, is_gone);
    std::erase_if(next.state.enemies, is_gone);
    next.state.rigid.remove(is_gone, next.state.atoms);
    carry_terrain(*this, next, returned);
    next.state.rigid.take_removals(next.medium());
    for (const ThingSpawn* line : new_lines) {
        // A body may have come back with its material.
        if (std::ranges::count(old_lines, line->source, &ThingSpawn::source) == 0 &&
            (line->kind != ThingKind::rigid || std::ranges::count(returned, line->material) == 0)) {
            next.add_thing(*line);
        }
    }
    next.seat_players();
    carry_loadouts(*this, next);
    next.fit_to_types();
    next.carry_or_restart_scripts(*this);
    JobPool alone(1);
    Tick unheard{alone};
    settle(next, unheard);
    return next;
}

} // namespace tickyard::sand
