// A world into a save and out again, and into another version of its files.
#include "sand/camera.h"
#include "sand/script/sand_stage.h"
#include "sand/tick.h"
#include "sand/world.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

/// Codes depend on the table, so a save says which name each stood for.
Value::Map codes_of(const Materials& materials) {
    Value::Map codes;
    for (const Material& material : materials.all()) {
        codes.emplace_back(material.name, material.code);
    }
    return codes;
}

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

Value World::save() const {
    Value::Map saved = *to_value(state).as<Value::Map>();
    saved.emplace_back("materials", codes_of(materials()));
    if (script) {
        saved.emplace_back("script", to_value(script->state()));
    }
    return saved;
}

Hash World::hash() const {
    Hasher hasher;
    hash_into(hasher, state);
    if (script) {
        hash_into(hasher, script->state());
    }
    return hasher.result();
}

void World::adopt_codes(const Value::Map& old_codes) {
    std::array<Code, 256> codes{};
    codes[static_cast<std::uint8_t>(wall)] = wall;
    bool same = true;
    for (const auto& [name, old] : old_codes) {
        const std::optional<Code> code = materials().find(name);
        const auto old_code = from_value<Code>(old);
        if (old_code == air || old_code == wall) {
            throw Error("state.materials is out of range");
        }
        codes[static_cast<std::uint8_t>(old_code)] = code.value_or(air);
        same = same && code == old_code;
        if (!code) {
            warnings.push_back({{design_->title},
                                fmt::format("the material '{}' is gone, and any atoms of it with it", name),
                                true,
                                "to keep them, declare it again and rewind, or load the save again"});
        }
    }
    if (!same) {
        state.atoms.recode(codes);
    }
    for (Particle& particle : state.particles) {
        particle.atom = recoded(particle.atom, codes[static_cast<std::uint8_t>(particle.atom.code)]);
    }
    std::erase_if(state.particles,
                  [](const Particle& each) { return each.atom.code == air || each.atom.code == wall; });
    state.rigid.rebuild(codes, medium());
}

void World::check_ranges() const {
    const Area room = state.atoms.area().grown(largest_side);
    const auto is_near = [&](Vec2 point) { return room.holds(cell_at(point)); };
    const auto fits = [&](const Box& box, Cell size) {
        return room.holds(box.area.low) && box.area.high == box.area.low + size && length(box.remainder) < 1 &&
               within_top_speed(box.velocity) == box.velocity;
    };
    const auto counts = [](auto... numbers) { return ((numbers >= 0 && numbers < 2'000'000'000) && ...); };
    const auto brush_fits = [&](const Brush& brush) {
        return is_near(brush.at) && brush.radius >= 0 && brush.radius < 100;
    };
    const auto can_fight = [&](const Combatant& each) {
        return fits(each.body.box, character_size) && length(each.aim) < 2 && each.loadout.is_sound() &&
               counts(each.body.coyote, each.body.jump_wanted) && each.stride >= 0 && each.stride < 1e9f;
    };
    const auto can_play = [&](const Player& each) {
        return can_fight(each) && counts(each.dead_ticks) && each.on_arrival.is_sound();
    };
    const auto can_chase = [&](const Enemy& each) {
        return can_fight(each) && is_near(each.quarry) && counts(each.id);
    };
    const auto can_fly = [&](Shot shot) {
        const Hash before = hash_of(shot.stats);
        confine(shot.stats);
        return is_near(shot.position) && length(shot.velocity) < 2 * fastest_flight && counts(shot.age) &&
               hash_of(shot.stats) == before &&
               (!shot.payload || (shot.payload->perks.size() <= perk_slots && std::abs(shot.payload->delay) <= 10));
    };
    const bool fine =
        !state.atoms.area().empty() && counts(state.tick, state.earlier_ticks) && is_near(state.camera) &&
        state.zoom >= widest_zoom && state.zoom <= 1 &&
        std::ranges::all_of(state.particles, [&](const Particle& each) { return is_near(each.position); }) &&
        std::ranges::all_of(state.emitted, counts) &&
        std::ranges::all_of(state.blocks, [&](const Block& block) { return fits(block.box, size_of(block.kind)); }) &&
        std::ranges::all_of(state.brushes, brush_fits) && std::ranges::all_of(state.players, can_play) &&
        std::ranges::all_of(state.enemies, can_chase) && std::ranges::all_of(state.shots, can_fly);
    if (!fine) {
        throw Error("this is not the state of a sand level");
    }
}

void World::load(const Value& saved) {
    World loaded(design_, seats_);
    read_into(loaded.state, saved);
    const Value* codes = saved.child("materials");
    if (codes == nullptr || codes->as<Value::Map>() == nullptr) {
        throw Error("this is not the state of a sand level");
    }
    loaded.check_ranges();
    loaded.level_ = design_->project ? design_->level_named(loaded.state.level) : 0;
    loaded.adopt_codes(*codes->as<Value::Map>());
    loaded.state.emitted.resize(loaded.level().emitters.size());
    loaded.seat_players();
    if (const Value* objects = saved.child("script"); script && objects != nullptr) {
        loaded.script->load(*objects, seats_);
    } else if (script) {
        SandStage stage(loaded);
        loaded.script->start(stage, loaded.state.seed, seats_);
    }
    *this = std::move(loaded);
}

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
            player.body.box.area =
                nearest_free_place(next.state.atoms, player.body.box.area).value_or(player.body.box.area);
        }
        return next;
    }

    next.level_ = static_cast<std::size_t>(found - levels.begin());
    next.state = state;
    next.adopt_codes(codes_of(materials()));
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
