#include "geometry/box_tree.h"

#include "core/assert.h"
#include "geometry/packed.h"

#include <bit>
#include <numeric>
#include <utility>

namespace tickyard {
namespace {

using Node = BoxTree::Node;
constexpr std::uint32_t width = BoxTree::width;

inline void put(std::vector<Node>& level, std::size_t place, const Bounds& box) {
    auto& planes = level[place / width].planes;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
        planes[axis][place % width] = box.low[axis];
        planes[axis + 3][place % width] = box.high[axis];
    }
}

/// Makes room for `count` boxes, and empties the lanes after them.
void resize(std::vector<Node>& level, std::size_t count) {
    level.resize(std::max<std::size_t>((count + width - 1) / width, 1));
    for (std::size_t place = count; place < level.size() * width; ++place) {
        put(level, place, {});
    }
}

Bounds bounds_of(const Node& node) {
    Bounds all;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
        all.add(node.box(lane));
    }
    return all;
}

/// The curve runs through a cube of this many cells a side.
constexpr std::uint32_t curve_cells = 1024;

/// Each number of ten bits, with two zeros after each bit.
constexpr std::array<std::uint32_t, curve_cells> spread_bits = [] {
    std::array<std::uint32_t, curve_cells> table{};
    for (std::uint32_t number = 1; number < curve_cells; ++number) {
        table[number] = table[number / 2] << 3 | number % 2;
    }
    return table;
}();

/// A Hilbert curve never jumps, so eight boxes in a row make a tighter node than along the plain interleaving. This
/// turns that into it, two octal digits at a time: for each of the 24 ways in which a cube can be entered and left, and
/// each cell of its 64, the cell's place along the curve and above that its own way.
constexpr auto hilbert_steps = [] {
    std::array<std::uint16_t, std::size_t{24} * 64> table{};
    const auto gray = [](unsigned number) { return number ^ number >> 1; };
    const auto turn_right = [](unsigned corner, unsigned by) { return (corner | corner << 3) >> by % 3 & 7; };
    for (unsigned index = 0; index < table.size(); ++index) {
        unsigned entry = index / 64 % 8;
        unsigned axis = index / 64 / 8;
        unsigned place = 0;
        for (const unsigned corner : {index / 8 % 8, index % 8}) {
            const unsigned seen = turn_right(corner ^ entry, axis + 1);
            const unsigned step = seen ^ seen >> 1 ^ seen >> 2;
            entry ^= turn_right(step == 0 ? 0 : gray((step - 1) & ~1U), 5 - axis);
            axis = (axis + 1 + (step == 0 ? 0 : std::countr_one((step - 1) | 1U))) % 3;
            place = 8 * place + step;
        }
        table[index] = static_cast<std::uint16_t>((8 * axis + entry) * 64 + place);
    }
    return table;
}();

std::uint64_t place_on_curve(packed::Floats point) {
    const packed::Floats inside =
        packed::min(packed::max(point, packed::Floats{}), packed::Floats{} + (curve_cells - 1.0f));
    const auto cell = __builtin_convertvector(inside, packed::Ints);
    const std::uint32_t interleaved = spread_bits[cell[0]] | spread_bits[cell[1]] << 1 | spread_bits[cell[2]] << 2;
    std::uint32_t place = 0;
    std::uint32_t step = 0;
#pragma GCC unroll 3
    for (int shift = 24; shift >= 12; shift -= 6) {
        step = hilbert_steps[(step & ~63U) | (interleaved >> shift & 63)];
        place |= (step & 63) << shift;
    }
    // The last digits order only boxes that are very close together.
    return place | (interleaved & 0xfff);
}

/// A radix sort by the top twenty of 62 bits. Few keys share those, unless their boxes are bunched up.
void sort_keys(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare) {
    constexpr std::size_t digits = 1024;
    constexpr int high = 52;
    constexpr int low = 42;
    if (keys.size() < digits / 8) {
        std::ranges::sort(keys);
        return;
    }
    std::array<std::uint32_t, digits> low_starts{};
    std::array<std::uint32_t, digits> high_starts{};
    for (const std::uint64_t key : keys) {
        ++low_starts[(key >> low) % digits];
        ++high_starts[key >> high];
    }
    std::exclusive_scan(low_starts.begin(), low_starts.end(), low_starts.begin(), 0U);
    std::exclusive_scan(high_starts.begin(), high_starts.end(), high_starts.begin(), 0U);
    spare.resize(keys.size());
    for (const std::uint64_t key : keys) {
        spare[low_starts[(key >> low) % digits]++] = key;
    }
    for (const std::uint64_t key : spare) {
        keys[high_starts[key >> high]++] = key;
    }
    const auto alike = [](std::uint64_t a, std::uint64_t b) { return a >> low == b >> low; };
    for (auto run = keys.begin(); (run = std::adjacent_find(run, keys.end(), alike)) != keys.end();) {
        const auto end = std::find_if_not(run, keys.end(), [&](std::uint64_t key) { return alike(key, *run); });
        std::sort(std::exchange(run, end), end);
    }
}

} // namespace

void BoxTree::sort_along_curve(std::span<const Bounds> boxes) {
    // The centre of an empty box is not a number, and so widens nothing.
    const auto twice_centre = [](const Bounds& box) { return packed::pack(box.low) + packed::pack(box.high); };
    packed::Floats low = packed::Floats{} + infinity;
    packed::Floats high = -low;
    for (const Bounds& box : boxes) {
        low = packed::min(twice_centre(box), low);
        high = packed::max(twice_centre(box), high);
    }
    const Vec3 size = packed::unpack(high - low);
    const float scale = curve_cells / std::max({size.x, size.y, size.z, 1e-6f});
    keys_.resize(boxes.size());
    for (std::size_t item = 0; item < boxes.size(); ++item) {
        keys_[item] = place_on_curve((twice_centre(boxes[item]) - low) * scale) << 32 | item;
    }
    sort_keys(keys_, spare_keys_);
    TICKYARD_ASSERT(std::ranges::is_sorted(keys_));
}

void BoxTree::build(std::span<const Bounds> boxes) {
    sort_along_curve(boxes);
    items_.resize(boxes.size());
    places_.resize(boxes.size());
    levels_.resize(std::max<std::size_t>(levels_.size(), 1));
    resize(levels_.front(), boxes.size());
    for (std::uint32_t place = 0; place < boxes.size(); ++place) {
        const auto item = static_cast<std::uint32_t>(keys_[place]);
        items_[place] = item;
        places_[item] = place;
        put(levels_.front(), place, boxes[item]);
    }
    build_upper_levels();
}

void BoxTree::build_upper_levels() {
    std::size_t level = 1;
    for (; levels_[level - 1].size() > 1; ++level) {
        levels_.resize(std::max(levels_.size(), level + 1));
        const std::vector<Node>& below = levels_[level - 1];
        resize(levels_[level], below.size());
        for (std::size_t place = 0; place < below.size(); ++place) {
            put(levels_[level], place, bounds_of(below[place]));
        }
    }
    levels_.resize(level);
}

void BoxTree::set(std::uint32_t item, const Bounds& box) {
    TICKYARD_ASSERT(item <= items_.size());
    if (item == items_.size()) {
        items_.push_back(item);
        places_.push_back(item);
        levels_.resize(std::max<std::size_t>(levels_.size(), 1));
        std::size_t count = items_.size();
        for (std::vector<Node>& level : levels_) {
            if (count > level.size() * width) {
                resize(level, count);
                put(level, count - 1, {});
            }
            count = level.size();
        }
        if (levels_.back().size() > 1) {
            build_upper_levels();
        }
    }
    TICKYARD_ASSERT(items_[places_[item]] == item);
    std::size_t place = places_[item];
    put(levels_.front(), place, box);
    for (std::vector<Node>& level : std::span(levels_).subspan(1)) {
        place /= width;
        const Bounds above = level[place / width].box(place % width);
        const Bounds wider{min(above.low, box.low), max(above.high, box.high)};
        if (wider.low == above.low && wider.high == above.high) {
            return;
        }
        put(level, place, wider);
    }
}

} // namespace tickyard
