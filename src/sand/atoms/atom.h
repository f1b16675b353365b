// One cell of the grid, in two bytes, and the whole-number geometry of cells.
#pragma once

#include "core/field_list.h"
#include "core/hash_mixing.h"
#include "tickyard/core/vector.h"

#include <array>
#include <cstdint>

namespace tickyard::sand {

/// A material. Codes rise with density, so one signed comparison says which of two atoms sinks: gases are below air,
/// then come liquids (even) and powders (odd), then all that is fixed.
using Code = std::int8_t;

inline constexpr Code air = 0;
inline constexpr Code first_fixed = 84;
/// Beyond the world's edge.
inline constexpr Code wall = 127;

constexpr bool is_gas(Code code) {
    return code < air;
}
constexpr bool is_fixed(Code code) {
    return code >= first_fixed;
}
/// A liquid or a powder.
constexpr bool is_loose(Code code) {
    return code > air && code < first_fixed;
}
/// Air, a gas or a liquid.
constexpr bool is_fluid(Code code) {
    return code < first_fixed && (code & 1) == 0;
}
constexpr bool is_liquid(Code code) {
    return code > air && is_fluid(code);
}
constexpr bool is_powder(Code code) {
    return is_loose(code) && (code & 1) != 0;
}
/// Fixed or a powder.
constexpr bool is_solid(Code code) {
    return !is_fluid(code);
}
/// Whether `upper` changes places with an atom of `lower` just under it.
constexpr bool sinks(Code upper, Code lower) {
    return upper < first_fixed && upper > lower && (upper & lower & 1) == 0;
}

struct Atom {
    // The bits of `state`, for what can move. Energy grows by one in each tick of a fall, and is spent after it.
    static constexpr std::uint8_t energy = 0x0f;
    static constexpr std::uint8_t falling = 0x10;
    static constexpr std::uint8_t rightwards = 0x20;
    // For what is fixed.
    static constexpr std::uint8_t anchored = 0x01;
    static constexpr std::uint8_t in_body = 0x20;
    /// For both: which of four grains of its colour it has.
    static constexpr std::uint8_t grain = 0xc0;

    Code code = air;
    std::uint8_t state = 0;

    bool operator==(const Atom&) const = default;

    bool is_in_body() const { return is_fixed(code) && (state & in_body) != 0; }
    bool is_anchored() const { return is_fixed(code) && (state & anchored) != 0; }
    /// What can be stood on: solid, and not on its way down.
    bool is_ground() const { return is_solid(code) && (state & falling) == 0; }

    TICKYARD_FIELDS(code, state)
};

/// An atom at rest. Fixed ones are all alike, so that chunks full of them can be shared.
constexpr Atom new_atom(Code code, std::uint64_t noise) {
    const bool plain = code == air || is_fixed(code);
    return {code, static_cast<std::uint8_t>(plain ? 0 : noise & (Atom::grain | Atom::rightwards))};
}

/// From the top left, with y down.
struct Cell {
    int x = 0;
    int y = 0;

    bool operator==(const Cell&) const = default;

    Vec2 corner() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    Vec2 centre() const { return corner() + Vec2{0.5f, 0.5f}; }

    TICKYARD_FIELDS(x, y)
};

constexpr Cell operator+(Cell a, Cell b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Cell operator-(Cell a, Cell b) {
    return {a.x - b.x, a.y - b.y};
}

inline constexpr std::array<Cell, 4> four_ways{{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}};

/// Any point has one, however far out it is.
inline Cell cell_at(Vec2 point) {
    // It rounds down without std::floor, for which plain x86-64 has no instruction.
    const auto whole = [](float along) {
        const float limited = std::clamp(along, -1e6f, 1e6f);
        const int towards_zero = static_cast<int>(limited);
        return towards_zero - int{static_cast<float>(towards_zero) > limited};
    };
    return {whole(point.x), whole(point.y)};
}

/// A rectangle of cells. `high` is just outside it.
struct Area {
    Cell low;
    Cell high;

    bool operator==(const Area&) const = default;

    /// The cells of a box of this size that lie most nearly round a point.
    static Area about(Vec2 centre, Cell size) {
        const Cell low = cell_at(centre - size.corner() * 0.5f + Vec2{0.5f, 0.5f});
        return {low, low + size};
    }

    Cell size() const { return high - low; }
    Vec2 centre() const { return (low + high).corner() * 0.5f; }
    bool empty() const { return high.x <= low.x || high.y <= low.y; }
    bool holds(Cell cell) const { return cell.x >= low.x && cell.x < high.x && cell.y >= low.y && cell.y < high.y; }
    bool meets(const Area& other) const { return !within(other).empty(); }

    Area moved(Cell by) const { return {low + by, high + by}; }
    Area grown(int by) const { return {low - Cell{by, by}, high + Cell{by, by}}; }
    Area within(const Area& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }

    /// In rows from the top.
    void for_each(auto&& visit) const {
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                visit(Cell{x, y});
            }
        }
    }

    TICKYARD_FIELDS(low, high)
};

/// Random bits that depend on a tick, a cell and a purpose, and not on the order in which they are asked for.
struct Noise {
    enum class For : std::uint8_t { sinking, sliding, order, birth, flight, reacting };

    std::uint64_t key = 0;

    static constexpr Noise of(std::uint64_t seed, std::int64_t tick) {
        return {mix_bits(mix_bits(seed + 1) + static_cast<std::uint64_t>(tick))};
    }

    constexpr std::uint64_t at(Cell cell, For purpose, unsigned number = 0) const {
        const std::uint64_t place =
            std::uint64_t{static_cast<std::uint16_t>(cell.x)} << 16 | std::uint64_t{static_cast<std::uint16_t>(cell.y)};
        const std::uint64_t counter = place << 32 | std::uint64_t{number} << 8 | static_cast<std::uint64_t>(purpose);
        return mix_bits(key + counter * 0x9e3779b97f4a7c15);
    }

    /// From 0 up to 1, by the highest bits.
    static constexpr float share(std::uint64_t bits) { return static_cast<float>(bits >> 40) * 0x1p-24f; }
};

} // namespace tickyard::sand
