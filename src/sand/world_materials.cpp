// A world under another table of materials. Codes are given out by density, so any edit of the table may change them
// all.
#include "core/state_ranges.h"
#include "core/transformed.h"
#include "sand/world.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

using Recoding = std::array<Code, 256>;

/// All that there was of one material when the files lost it.
struct LostMaterial {
    /// The code that each name had then.
    Value codes = Value::Map{};
    /// A grid with nothing else in it.
    Atoms atoms;
    Particles particles;
    std::vector<RigidBody> bodies;

    static void fields(auto& self, auto&& field) {
        field("materials", self.codes);
        field("atoms", self.atoms);
        field("particles", self.particles);
        field("bodies", self.bodies);
    }
};

/// What has gone becomes air.
Recoding recoding_of(const Value::Map& old_codes, const Materials& materials) {
    Recoding codes{};
    codes[static_cast<std::uint8_t>(wall)] = wall;
    for (const auto& [name, old] : old_codes) {
        const auto old_code = from_value<Code>(old);
        if (old_code == air || old_code == wall) {
            throw Error("state.materials is out of range");
        }
        codes[static_cast<std::uint8_t>(old_code)] = materials.find(name).value_or(air);
    }
    return codes;
}

void recode(Particles& particles, const Recoding& codes) {
    for (Particle& particle : particles) {
        particle.atom = recoded(particle.atom, codes[static_cast<std::uint8_t>(particle.atom.code)]);
    }
    std::erase_if(particles, [](const Particle& each) { return each.atom.code == air || each.atom.code == wall; });
}

void for_each_atom(const Atoms& atoms, auto&& visit) {
    for (int top = 0; top < atoms.area().high.y; top += chunk_side) {
        for (int left = 0; left < atoms.area().high.x; left += chunk_side) {
            if (!atoms.is_blank(atoms.chunk_of({left, top}))) {
                Area{{left, top}, {left + chunk_side, top + chunk_side}}.within(atoms.area()).for_each([&](Cell cell) {
                    visit(cell, atoms.at(cell));
                });
            }
        }
    }
}

} // namespace

Value::Map World::code_table() const {
    return transformed(materials().all(), [](const Material& each) { return std::pair(each.name, Value(each.code)); });
}

void World::set_aside_material(const std::string& name, Code code, const Value::Map& old_codes) {
    LostMaterial lost{old_codes, Atoms(state.atoms.area().high), {}, state.rigid.made_of(code)};
    std::ranges::copy_if(state.particles, std::back_inserter(lost.particles),
                         [&](const Particle& each) { return each.atom.code == code; });
    bool any = !lost.particles.empty() || !lost.bodies.empty();
    for_each_atom(state.atoms, [&](Cell cell, Atom atom) {
        if (atom.code == code && !atom.is_in_body()) {
            lost.atoms.overwrite(cell, atom);
            any = true;
        }
    });
    if (any) {
        lost_materials.keep(name, to_value(lost));
        warnings.push_back(no_place_for({design_->title}, fmt::format("the atoms of the material '{}'", name)));
    }
}

void World::put_back_material(const Value& saved) {
    LostMaterial lost;
    read_state(lost, saved);
    const Recoding codes = recoding_of(detail::content_of<Value::Map>(lost.codes), materials());
    for_each_atom(lost.atoms, [&](Cell cell, Atom old) {
        const Atom atom = recoded(old, codes[static_cast<std::uint8_t>(old.code)]);
        if (atom.code == air || atom.code == wall) {
            return;
        }
        // Of two that want one cell, the one that can move looks for another.
        if (is_fixed(state.atoms.code(cell))) {
            state.particles.push_back({cell.centre(), {}, new_atom(atom.code, atom.state)});
        } else {
            fling(state.atoms, state.particles, cell, {});
            state.atoms.overwrite(cell, atom);
        }
    });
    recode(lost.particles, codes);
    std::ranges::copy(lost.particles, std::back_inserter(state.particles));
    state.rigid.put_back(std::move(lost.bodies), codes, medium());
}

std::vector<Code> World::adopt_codes(const Value::Map& old_codes) {
    const Recoding codes = recoding_of(old_codes, materials());
    const std::vector<std::string> lost_before = lost_materials.names();
    std::array<bool, 256> seen{};
    bool same = true;
    for (const auto& [name, old] : old_codes) {
        const auto old_code = from_value<Code>(old);
        same = same && materials().find(name) == old_code;
        if (!std::exchange(seen[static_cast<std::uint8_t>(old_code)], true) && !materials().find(name)) {
            set_aside_material(name, old_code, old_codes);
        }
    }
    if (!same) {
        state.atoms.recode(codes);
    }
    recode(state.particles, codes);
    state.rigid.rebuild(codes, medium());

    std::vector<Code> returned;
    for (const std::string& name : lost_before) {
        if (const std::optional<Code> code = materials().find(name)) {
            put_back_material(*lost_materials.take(name));
            returned.push_back(*code);
        }
    }
    return returned;
}

} // namespace tickyard::sand
