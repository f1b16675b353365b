#include "sand/atoms/slides.h"

namespace tickyard::sand {
namespace {

/// What a grain spends on one bounce, and the least that it needs for it.
constexpr int bounce_energy = 8;
constexpr int gas_flow = 3;

/// The depth of liquid that presses a second atom out of a row in one tick. A third needs four times that.
constexpr int pressing_depth = 6;
constexpr int farthest_spurt = 24;
constexpr int spurt_energy = 8;

/// Whether an atom of `code` can change places with one of `other` in its row.
bool yields(Code other, Code code) {
    return is_gas(code) ? other > code && other <= air : other < code && is_fluid(other);
}

/// One atom's view along its row.
struct RowScanner {
    const Atoms& atoms;
    Cell cell;
    Code code;

    bool is_open(int along) const { return yields(atoms.code(cell + Cell{along, 0}), code); }

    bool is_same(int along) const { return atoms.code(cell + Cell{along, 0}) == code; }

    /// Whether that cell holds the same material, falling.
    bool is_cascade(int along) const {
        return is_same(along) && (atoms.at(cell + Cell{along, 0}).state & Atom::falling) != 0;
    }

    /// Whether the atom could fall there or, if it is a gas, rise.
    bool is_drop(int along) const { return yields(atoms.code(cell + Cell{along, is_gas(code) ? -1 : 1}), code); }

    /// The offset of the nearest drop with a way to it, or 0. A tie goes to `first`, which is 1 or -1. The way may have
    /// others like it on it, so that they follow each other and do not go one at a time.
    int nearest_drop(int first, int reach) const {
        std::array clear{is_open(first), is_open(-first)};
        for (int distance = 1; distance <= reach && (clear[0] || clear[1]); ++distance) {
            for (std::size_t side = 0; side < clear.size(); ++side) {
                const int along = side == 0 ? first * distance : -first * distance;
                if (clear[side] && !is_open(along)) {
                    clear[side] = is_same(along);
                } else if (clear[side] && is_drop(along)) {
                    return along;
                }
            }
        }
        return 0;
    }

    /// How many cells in a row pass a test, from the next one on, up to `most`.
    static int run(int way, int most, auto&& test) {
        int count = 0;
        while (count < most && test(way * (count + 1))) {
            ++count;
        }
        return count;
    }
};

/// Slides towards a drop, and out over it if it is wide, with one follower for each cell that it goes.
Slide pour(const RowScanner& look, int drop, int speed) {
    const int way = drop > 0 ? 1 : -1;
    const int distance = RowScanner::run(way, speed, [&](int along) {
        return look.is_open(along) && (std::abs(along) <= std::abs(drop) || look.is_drop(along));
    });
    const int followers =
        RowScanner::run(-way, distance - 1, [&](int along) { return look.is_same(along) && !look.is_drop(along); });
    return {look.cell, look.code, static_cast<std::int8_t>(way * distance), static_cast<std::uint8_t>(followers + 1)};
}

/// Slides on in the direction that it was going, or back from a wall.
std::optional<Slide> coast(const RowScanner& look, Atom atom, int speed, int cost) {
    const int was = (atom.state & Atom::rightwards) != 0 ? 1 : -1;
    const int way = look.is_open(was) ? was : -was;
    const int distance = RowScanner::run(way, speed, [&](int along) { return look.is_open(along); });
    return distance == 0 ? std::nullopt
                         : std::optional(Slide{look.cell, look.code, static_cast<std::int8_t>(way * distance), 1,
                                               static_cast<std::uint8_t>(cost)});
}

/// The top of the liquid over a cell of it.
Cell surface_over(const Atoms& atoms, Cell cell, Code code) {
    while (atoms.code(cell - Cell{0, 1}) == code) {
        --cell.y;
    }
    return cell;
}

/// The farthest cell within reach that a liquid can spurt to, through what is already falling there.
std::optional<Cell> spurt_to(const RowScanner& look, int way, int reach) {
    std::optional<Cell> to;
    for (int along = way; std::abs(along) <= reach && (look.is_open(along) || look.is_cascade(along)); along += way) {
        to = look.is_open(along) ? std::optional(look.cell + Cell{along, 0}) : to;
    }
    return to;
}

/// Were the whole row to move up by one, the column over the gap would drop into it. Atoms of a liquid are alike, so
/// that comes to taking the top of the column to the front of the row. It is what makes deep liquid level quickly, and
/// not only trickle down its own slope. False if there is no such weight behind it.
bool press_out(Atoms& atoms, const Slide& slide, Noise noise) {
    RowScanner look{atoms, slide.from, slide.code};
    const int way = slide.by > 0 ? 1 : -1;
    const int behind = RowScanner::run(-way, sideways_reach, [&](int along) { return look.is_same(along); });
    int done = 0;
    for (; done < slide.pressed && behind > 0; ++done) {
        const std::uint64_t dice = noise.at(slide.from, Noise::For::sliding, static_cast<unsigned>(done) + 1);
        const auto top_at = [&](std::uint64_t bits) {
            const int back = 1 + static_cast<int>(Noise::share(bits) * static_cast<float>(behind));
            return surface_over(atoms, slide.from - Cell{way * back, 0}, slide.code);
        };
        // The higher of two, which keeps the surface smooth.
        const Cell top = std::ranges::min(top_at(dice), top_at(dice << 20), {}, &Cell::y);
        const int depth = slide.from.y - top.y - 1;
        const bool spurts = look.is_drop(way) || look.is_cascade(way);
        const int spurt = static_cast<int>(dice % 1024) * std::min(4 + depth, farthest_spurt) / 1024;
        const std::optional<Cell> to = spurt_to(look, way, spurts ? 1 + spurt : 1);
        if (!to || depth <= done * done * pressing_depth || !yields(atoms.code(top - Cell{0, 1}), slide.code)) {
            break;
        }
        const int state = (atoms.at(top).state & Atom::grain) | (way > 0 ? Atom::rightwards : 0);
        atoms.overwrite(top, atoms.at(*to));
        atoms.overwrite(*to,
                        {slide.code, static_cast<std::uint8_t>(state | (spurts ? std::min(depth, spurt_energy) : 0))});
        look.cell = spurts ? look.cell : *to;
    }
    return done > 0;
}

} // namespace

// Left to itself, gcc makes a call for every cell that these two read.
[[gnu::flatten]] std::optional<Slide> choose_slide(const Atoms& atoms, const Materials& materials, Cell cell,
                                                   Noise noise) {
    const Atom atom = atoms.at(cell);
    const Atom under = atoms.at(cell + Cell{0, 1});
    const bool resting = is_loose(atom.code) && !sinks(atom.code, under.code) && (under.state & Atom::falling) == 0;
    if (!resting && !is_gas(atom.code)) {
        return std::nullopt;
    }
    const RowScanner look{atoms, cell, atom.code};
    const std::uint64_t dice = noise.at(cell, Noise::For::sliding);
    const int first = (dice & 1) != 0 ? 1 : -1;
    const int drop = look.nearest_drop(first, is_powder(atom.code) ? 1 : sideways_reach);
    const int energy = atom.state & Atom::energy;
    const Slide waits{cell, atom.code};

    if (is_gas(atom.code)) {
        if (drop == 0) {
            return std::nullopt;
        }
        // In the open it wavers as it rises. Under a roof it spreads.
        return !look.is_drop(0) ? pour(look, drop, gas_flow) : ((dice & 2) != 0 ? pour(look, drop, 1) : waits);
    }
    if (is_powder(atom.code)) {
        if (drop == 0) {
            return energy >= bounce_energy ? coast(look, atom, 1, bounce_energy) : std::nullopt;
        }
        const bool dragged = atoms.code(cell + Cell{drop, 0}) > air && (dice & 6) != 0;
        return dragged ? waits : Slide{cell, atom.code, static_cast<std::int8_t>(drop)};
    }

    const float flow = materials[atom.code].flow;
    const float share = Noise::share(dice);
    // Neighbouring rows go at different speeds, or a wall of water would move off as a slab.
    const int speed = flow < 1 ? 1 : 1 + static_cast<int>(flow * (0.3f + 0.7f * share) - 0.3f);
    const int cascade = look.is_cascade(first) ? first : (look.is_cascade(-first) ? -first : 0);
    std::optional<Slide> slide;
    if (drop != 0 || cascade != 0) {
        // Beside a waterfall it goes nowhere itself, but the weight behind it still presses through.
        slide = drop != 0 ? pour(look, drop, speed) : Slide{cell, atom.code, static_cast<std::int8_t>(cascade), 0};
        slide->pressed = static_cast<std::uint8_t>(flow / 2 + Noise::share(dice << 24));
    } else if (energy > 0) {
        slide = coast(look, atom, std::min(speed, 1 + energy / 4), 1);
    }
    return slide && share >= flow ? waits : slide;
}

[[gnu::flatten]] void make_slide(Atoms& atoms, const Slide& slide, Noise noise) {
    if (slide.pressed > 0 && press_out(atoms, slide, noise)) {
        return;
    }
    const int way = slide.by > 0 ? 1 : -1;
    for (int place = 0; place < slide.count; ++place) {
        const Cell from = slide.from - Cell{way * place, 0};
        const Cell to = from + Cell{slide.by, 0};
        Atom mover = atoms.at(from);
        const Atom other = atoms.at(to);
        if (mover.code != slide.code || !yields(other.code, mover.code)) {
            return;
        }
        const int energy = std::max((mover.state & Atom::energy) - slide.cost, 0);
        mover.state =
            static_cast<std::uint8_t>((mover.state & Atom::grain) | (way > 0 ? Atom::rightwards : 0) | energy);
        atoms.overwrite(to, mover);
        atoms.overwrite(from, other);
    }
}

} // namespace tickyard::sand
