// A world carried into another version of its files.
#include "sand/script/sand_stage.h"
#include "sand/tick.h"
#include "sand/world.h"
#include "tickyard/core/fields.h"

namespace tickyard::sand {
namespace {

bool has_source(std::span<const ThingLine> lines, Hash source) {
    return std::ranges::count(lines, source, &ThingLine::source) > 0;
}

bool same_objects(const Level& a, const Level& b) {
    const auto all_in = [](const Level& one, const Level& other) {
        return std::ranges::all_of(one.things, [&](const ThingLine& line) {
            return line.kind != ThingKind::object || has_source(other.things, line.source);
        });
    };
    return all_in(a, b) && all_in(b, a);
}

/// Writes the cells in which two versions of a level start differently.
void carry_terrain(const World& old, World& world) {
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
                if (renamed[static_cast<std::uint8_t>(before.code(cell))] == atom.code &&
                    !(now.code == atom.code && before.at(cell).is_anchored() != atom.is_anchored())) {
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

/// A player whose line has other abilities now is given those.
void carry_loadouts(const World& old, World& world) {
    const auto line_of = [](const World& each, std::size_t index) {
        return hash_of(each.level().players[index % each.level().players.size()].loadout);
    };
    for (std::size_t index = 0; index < std::min(old.state.players.size(), world.state.players.size()); ++index) {
        if (Player& player = world.state.players[index]; line_of(old, index) != line_of(world, index)) {
            player.loadout = world.level().players[index % world.level().players.size()].loadout;
            refill(player.loadout, world.design().armoury);
            player.on_arrival = player.loadout;
        }
    }
}

} // namespace

World World::carried_into(std::shared_ptr<const Design> design, int seats) const {
    World next(std::move(design), seats);
    const auto& levels = next.design().levels;
    const auto found = std::ranges::find(levels, state.level, &Level::name);
    // Where the file's own choice of level has changed, that is the one to see.
    const bool stays =
        found != levels.end() && levels[next.design().first_level].name == design_->levels[design_->first_level].name;
    if (!stays || found->size != level().size || state.atoms.area().high != level().size) {
        next.start(stays ? static_cast<std::size_t>(found - levels.begin()) : next.design().first_level, state.seed,
                   Kit::fresh);
        for (std::size_t index = 0; stays && index < std::min(state.players.size(), next.state.players.size());
             ++index) {
            Player& player = next.state.players[index] = state.players[index];
            free_box(player.body.box, next.state.atoms);
        }
        return next;
    }

    next.level_ = static_cast<std::size_t>(found - levels.begin());
    next.state = state;
    next.adopt_codes(code_table());
    next.state.atoms.wake_all();
    next.state.emitted.resize(next.level().emitters.size());
    const std::vector<const ThingLine*> old_lines = lines_in_play();
    const std::vector<const ThingLine*> new_lines = next.lines_in_play();
    const auto is_gone = [&](const auto& thing) {
        return thing.source != 0 && std::ranges::count(new_lines, thing.source, &ThingLine::source) == 0;
    };
    std::erase_if(next.state.blocks, is_gone);
    std::erase_if(next.state.enemies, is_gone);
    next.state.rigid.remove(is_gone, next.state.atoms);
    carry_terrain(*this, next);
    next.state.rigid.take_losses(next.medium());
    for (const ThingLine* line : new_lines) {
        if (std::ranges::count(old_lines, line->source, &ThingLine::source) == 0) {
            next.add_thing(*line);
        }
    }
    next.seat_players();
    carry_loadouts(*this, next);
    if (next.script && script && same_objects(level(), next.level())) {
        next.script = script->carried_into(next.design().rules);
        next.script->seat(seats);
    } else if (next.script) {
        SandStage stage(next);
        next.script->set_up({.saved = script ? script->saved() : Value()});
        next.script->start(stage, state.seed, seats);
    }
    JobPool alone(1);
    Tick unheard{alone};
    settle(next, unheard);
    return next;
}

} // namespace tickyard::sand
