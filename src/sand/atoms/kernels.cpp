// Highway compiles this file once for each instruction set, scalar included, and picks one when the program runs.
#include "sand/atoms/kernels.h"

#include "core/assert.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sand/atoms/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tickyard::sand::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int8_t, chunk_side> tag;
using Lanes = hn::Vec<decltype(tag)>;
using Mask = hn::Mask<decltype(tag)>;

HWY_INLINE Lanes all(int value) {
    return hn::Set(tag, static_cast<std::int8_t>(value));
}

HWY_INLINE Mask has(Lanes lanes, int bit) {
    return hn::TestBit(lanes, all(bit));
}

HWY_INLINE Mask mask_of(std::uint64_t bits) {
    return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
}

HWY_INLINE std::uint64_t bits_of(Mask mask) {
#if HWY_TARGET == HWY_WASM
    // Highway 1.0 does this with two multiplications.
    return wasm_i8x16_bitmask(mask.raw);
#else
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
#endif
}

/// Some atoms of one row.
struct AtomVector {
    Lanes code;
    Lanes state;
};

HWY_INLINE AtomVector load(const std::int8_t* at) {
    return {hn::Load(tag, at + chunk_side), hn::Load(tag, at)};
}

HWY_INLINE void store(const AtomVector& run, std::int8_t* at) {
    hn::Store(run.code, tag, at + chunk_side);
    hn::Store(run.state, tag, at);
}

HWY_INLINE AtomVector choose(Mask mask, const AtomVector& yes, const AtomVector& no) {
    return {hn::IfThenElse(mask, yes.code, no.code), hn::IfThenElse(mask, yes.state, no.state)};
}

HWY_INLINE Mask loose_lanes(Lanes code) {
    return hn::And(hn::Gt(code, all(air)), hn::Lt(code, all(first_fixed)));
}

/// The vector form of `sinks`.
HWY_INLINE Mask sinking_lanes(Lanes upper, Lanes lower) {
    return hn::AndNot(has(hn::And(upper, lower), 1), hn::And(hn::Gt(upper, lower), hn::Lt(upper, all(first_fixed))));
}

/// Whether anything in a row can sink, or has energy to lose.
HWY_INLINE bool is_busy(const std::int8_t* row, const std::int8_t* under) {
    for (std::size_t x = 0; x < chunk_side; x += hn::Lanes(tag)) {
        const AtomVector here = load(row + x);
        const Mask lively = hn::Gt(hn::And(here.state, all(Atom::energy | Atom::falling)), all(0));
        if (bits_of(hn::Or(sinking_lanes(here.code, load(under + x).code), hn::And(lively, loose_lanes(here.code)))) !=
            0) {
            return true;
        }
    }
    return false;
}

/// Moves the atoms of `rows[0]` into the rows under it. Through air or a gas they drop by one cell for every four
/// points of energy. Anything else is passed one cell at a time, where `coins` has its bit.
HWY_INLINE void drop_row(const std::array<std::int8_t*, fastest_fall + 1>& rows, std::uint64_t coins) {
    for (std::size_t x = 0; x < chunk_side; x += hn::Lanes(tag)) {
        const AtomVector here = load(rows[0] + x);
        const AtomVector first = load(rows[1] + x);
        const Lanes energy = hn::And(here.state, all(Atom::energy));
        const Mask loose = loose_lanes(here.code);
        const Mask drops = hn::And(loose, hn::Lt(first.code, all(air + 1)));
        const Mask passes = hn::And(sinking_lanes(here.code, first.code), mask_of(coins >> x));

        const Lanes kept = hn::AndNot(all(Atom::energy | Atom::falling), here.state);
        const Lanes faster = hn::Or(hn::Min(hn::Add(energy, all(1)), all(Atom::energy)), all(Atom::falling));
        const Lanes slower = hn::Max(hn::Sub(energy, all(1)), all(0));
        const Lanes state = hn::IfThenElse(loose, hn::Or(kept, hn::IfThenElse(drops, faster, slower)), here.state);
        const AtomVector mover{here.code, state};

        // Each depth takes the mover if it gets that far and no further, and hands back what was there.
        AtomVector left = mover;
        AtomVector target = first;
        Mask reaches = hn::Or(drops, passes);
        Mask may_go_on = drops;
        for (std::size_t depth = 1; depth < fastest_fall; ++depth) {
            const AtomVector next = load(rows[depth + 1] + x);
            may_go_on = hn::And(may_go_on, hn::And(hn::Lt(next.code, all(air + 1)),
                                                   hn::Gt(energy, all(4 * static_cast<int>(depth) - 1))));
            const Mask stops = hn::AndNot(may_go_on, reaches);
            left = choose(stops, target, left);
            store(choose(stops, mover, target), rows[depth] + x);
            target = next;
            reaches = may_go_on;
        }
        store(choose(reaches, mover, target), rows[fastest_fall] + x);
        store(choose(reaches, target, left), rows[0] + x);
    }
}

void fall_strip(Strip& strip, int left, std::span<const Rows> before, Noise noise) {
    // A row is looked at if it was dirty, or the one under it was, before or in this very sweep.
    bool under_dirty = false;
    for (std::size_t chunk_row = before.size(); chunk_row-- > 0;) {
        Rows due = before[chunk_row] | before[chunk_row] >> 1 | Rows{under_dirty} << (chunk_side - 1);
        // The lowest rows of the last chunk are wall.
        const std::size_t next = std::min(chunk_row + 1, before.size() - 1);
        due &= next == chunk_row ? ~Rows{0} >> fastest_fall : ~Rows{0};
        Chunk* chunk = strip.chunks[chunk_row].get();
        Chunk* below = strip.chunks[next].get();
        Rows busy = 0;
        while (due != 0) {
            const int y = static_cast<int>(std::bit_width(due)) - 1;
            const Rows bit = Rows{1} << y;
            due &= ~bit;
            const auto row = [&](int at) { return at < chunk_side ? chunk->row(at) : below->row(at - chunk_side); };
            if (!is_busy(row(y), row(y + 1))) {
                continue;
            }
            if (busy == 0) {
                chunk = &unshare(strip.chunks[chunk_row]);
                below = y + fastest_fall >= chunk_side ? &unshare(strip.chunks[next]) : below;
            }
            drop_row({row(y), row(y + 1), row(y + 2), row(y + 3), row(y + 4)},
                     noise.at({left, static_cast<int>(chunk_row) * chunk_side + y}, Noise::For::sinking));
            busy |= bit;
            due |= bit >> 1;
        }
        TICKYARD_ASSERT(busy == 0 || strip.chunks[chunk_row].use_count() == 1);
        TICKYARD_ASSERT(busy >> (chunk_side - fastest_fall) == 0 || strip.chunks[next].use_count() == 1);
        for (int depth = 0; depth <= fastest_fall; ++depth) {
            strip.dirty[chunk_row] |= busy << depth;
            strip.dirty[next] |= depth > 0 ? busy >> (chunk_side - depth) : 0;
        }
        strip.awake = strip.awake || busy != 0;
        under_dirty = ((before[chunk_row] | busy) & 1) != 0;
    }
}

/// For codes above air.
HWY_INLINE Mask member_lanes(Lanes code, const CodeSet& set) {
#if HWY_TARGET == HWY_SCALAR
    const int one = hn::GetLane(code) & 0x7f;
    return has(all(set[static_cast<std::size_t>(one % 16)] >> one / 16), 1);
#else
    alignas(16) static constexpr std::array<std::int8_t, 16> bit_of{1, 2, 4, 8, 16, 32, 64, -128};
    alignas(16) const auto bytes = std::bit_cast<std::array<std::int8_t, 16>>(set);
    const Lanes byte = hn::TableLookupBytes(hn::LoadDup128(tag, bytes.data()), hn::And(code, all(15)));
    return hn::TestBit(
        byte, hn::TableLookupBytes(hn::LoadDup128(tag, bit_of.data()), hn::And(hn::ShiftRight<4>(code), all(7))));
#endif
}

/// `is_fluid`, and lighter than `code`.
HWY_INLINE Mask yielding_lanes(Lanes other, Lanes code) {
    return hn::AndNot(has(other, 1), hn::Lt(other, code));
}

Rows scan_chunk(const Chunk& chunk, const Chunk& below, Rows rows, const CodeSet& reactive,
                std::span<Candidates, chunk_side> found) {
    // What lies beyond the chunk's first and last column is not known here.
    constexpr std::uint64_t edges = 1 | std::uint64_t{1} << (chunk_side - 1);
    Rows any = 0;
    for (; rows != 0; rows &= rows - 1) {
        const int y = std::countr_zero(rows);
        const std::int8_t* under_row = y + 1 < chunk_side ? chunk.row(y + 1) : below.row(0);
        Candidates candidates;
        for (std::size_t x = 0; x < chunk_side; x += hn::Lanes(tag)) {
            const AtomVector here = load(chunk.row(y) + x);
            const AtomVector under = load(under_row + x);
            const Mask gas = hn::Lt(here.code, all(air));
            candidates.reactive |= bits_of(hn::Or(gas, member_lanes(here.code, reactive))) << x;
            const Mask resting = hn::AndNot(
                hn::Or(sinking_lanes(here.code, under.code), has(under.state, Atom::falling)), loose_lanes(here.code));
            if (bits_of(hn::Or(resting, gas)) == 0) {
                continue;
            }
            // A powder also needs a drop beside it, or the energy to bounce.
            const Mask held = hn::AndNot(has(here.state, 8), has(here.code, 1));
            const auto open = [&](std::ptrdiff_t side) HWY_ATTR {
                const Lanes beside = hn::LoadU(tag, chunk.codes(y) + x + side);
                const Mask drop = yielding_lanes(hn::LoadU(tag, under_row + chunk_side + x + side), here.code);
                const Mask slides =
                    hn::AndNot(hn::AndNot(drop, held), hn::And(resting, yielding_lanes(beside, here.code)));
                const Mask cascade =
                    hn::And(hn::Eq(beside, here.code), has(hn::LoadU(tag, chunk.row(y) + x + side), Atom::falling));
                return hn::Or(hn::Or(slides, hn::And(resting, hn::AndNot(has(here.code, 1), cascade))),
                              hn::And(hn::Gt(beside, here.code), hn::Lt(beside, all(air + 1))));
            };
            candidates.may_slide |=
                (bits_of(hn::Or(open(-1), open(1))) << x) | (bits_of(hn::Or(resting, gas)) << x & edges);
        }
        found[static_cast<std::size_t>(y)] = candidates;
        any |= Rows{(candidates.may_slide | candidates.reactive) != 0} << y;
    }
    return any;
}

RowKinds scan_row(const std::int8_t* row) {
    RowKinds kinds;
    for (std::size_t x = 0; x < chunk_side; x += hn::Lanes(tag)) {
        const AtomVector here = load(row + x);
        const Mask fixed = hn::Gt(here.code, all(first_fixed - 1));
        const Mask odd = has(here.code, 1);
        kinds.air |= bits_of(hn::Eq(here.code, all(air))) << x;
        kinds.liquid |= bits_of(hn::AndNot(odd, loose_lanes(here.code))) << x;
        kinds.powder |= bits_of(hn::And(odd, loose_lanes(here.code))) << x;
        kinds.fixed |= bits_of(fixed) << x;
        kinds.ground |= bits_of(hn::AndNot(has(here.state, Atom::falling), hn::Or(fixed, odd))) << x;
        kinds.in_body |= bits_of(hn::And(fixed, has(here.state, Atom::in_body))) << x;
    }
    return kinds;
}

} // namespace
} // namespace tickyard::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickyard::sand {
namespace {

HWY_EXPORT(fall_strip);
HWY_EXPORT(scan_chunk);
HWY_EXPORT(scan_row);

} // namespace

void fall(Strip& strip, int left, std::span<const Rows> before, Noise noise) {
    TICKYARD_ASSERT(before.size() == strip.chunks.size());
    TICKYARD_ASSERT(strip.chunks.back()->codes(chunk_side - fastest_fall)[0] == wall);
    HWY_DYNAMIC_DISPATCH(fall_strip)(strip, left, before, noise);
}

Rows find_candidates(const Chunk& chunk, const Chunk& below, Rows rows, const CodeSet& reactive,
                     std::span<Candidates, chunk_side> found) {
    return HWY_DYNAMIC_DISPATCH(scan_chunk)(chunk, below, rows, reactive, found);
}

RowKinds kinds_in_row(const Atoms& atoms, Cell start) {
    TICKYARD_ASSERT(start.x % chunk_side == 0);
    if (!atoms.area().holds(start)) {
        return {.fixed = ~Columns{0}, .ground = ~Columns{0}};
    }
    return HWY_DYNAMIC_DISPATCH(scan_row)(atoms.chunk_of(start).row(start.y % chunk_side));
}

} // namespace tickyard::sand
#endif
