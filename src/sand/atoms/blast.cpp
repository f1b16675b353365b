#include "sand/atoms/blast.h"

namespace tickyard::sand {
namespace {

/// Cells a tick, at the middle of a blast with a radius of 16.
constexpr float blast_speed = 5;

/// Its power falls to a half at the rim.
bool breaks(const Blast& blast, Cell cell, const Material& material) {
    const float nearness = 1 - length(cell.centre() - blast.at) / blast.radius;
    return nearness >= 0 && material.strength < blast.power * (1 + nearness) / 2;
}

} // namespace

bool outlasts(const Blast& blast, Cell cell, const Atoms& atoms, const Materials& materials) {
    return is_fixed(atoms.code(cell)) && !breaks(blast, cell, materials[atoms.code(cell)]);
}

BlastCover::BlastCover(Vec2 at, float reach, const Atoms& atoms, FunctionRef<bool(Cell)> shields)
    : centre_(cell_at(at)), area_(Area{centre_, centre_}.grown(static_cast<int>(reach) + 2).within(atoms.area())) {
    area_.for_each([&](Cell cell) { shields_.push_back(shields(cell)); });
    if (std::ranges::find(shields_, true) == shields_.end()) {
        shields_.clear();
    }
}

std::optional<Cell> BlastCover::shield_of(Cell target) const {
    // It steps along one axis at a time, so a wall whose atoms meet only at their corners is still a wall.
    const Cell way = target - centre_;
    const Cell steps{std::abs(way.x), std::abs(way.y)};
    Cell cell = centre_;
    for (Cell done; !shields_.empty() && done.x + done.y + 1 < steps.x + steps.y;) {
        if ((2 * std::int64_t{done.x} + 1) * steps.y < (2 * std::int64_t{done.y} + 1) * steps.x) {
            cell.x += way.x > 0 ? 1 : -1;
            ++done.x;
        } else {
            cell.y += way.y > 0 ? 1 : -1;
            ++done.y;
        }
        const Cell within = cell - area_.low;
        if (area_.holds(cell) &&
            shields_[static_cast<std::size_t>(std::int64_t{within.y} * area_.size().x + within.x)]) {
            return cell;
        }
    }
    return std::nullopt;
}

void blast_atoms(const Blast& blast, const BlastCover& cover, Atoms& atoms, Particles& particles,
                 const Materials& materials, Noise noise) {
    const Code fire = materials.named("fire");
    const float top_speed = blast_speed * std::sqrt(blast.radius / 16);
    for_each_within(atoms, blast.at, blast.radius, [&](Cell cell) {
        if (cover.shield_of(cell)) {
            return;
        }
        const Atom atom = atoms.at(cell);
        const Material& material = materials[atom.code];
        const std::uint64_t dice = noise.at(cell, Noise::For::birth);
        const Vec2 away = cell.centre() - blast.at;
        const float nearness = 1 - length(away) / blast.radius;
        if (atom.code == air && Noise::share(dice) < 0.6f * nearness) {
            atoms.overwrite(cell, new_atom(fire, dice));
        }
        const bool lit = Noise::share(dice << 24) < 4 * material.flammable;
        if (lit) {
            atoms.put(cell, new_atom(materials.burnt(atom.code), dice));
        }
        if (atom.code > air && (is_loose(atom.code) || breaks(blast, cell, material))) {
            const Vec2 way = away * (1 / std::max(length(away), 1.0f));
            // What is driven into the ground has nowhere to go but back out.
            const Vec2 thrown{way.x, -0.4f - 0.6f * std::abs(way.y)};
            fling(atoms, particles, cell, thrown * (top_speed * (0.45f + 0.55f * Noise::share(dice))));
        }
    });
}

} // namespace tickyard::sand
