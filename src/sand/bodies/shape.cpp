#include "sand/bodies/shape.h"

namespace tickyard::sand {
namespace {

/// In cells: how far a quad's side may be from the atoms that it stands for.
constexpr float quad_tolerance = 0.8f;

/// The columns of a row from `left` up to `right`.
struct RowSpan {
    int left = 0;
    int right = 0;
};

/// Whether the sides from the first span to the last pass close to all those between.
bool is_straight(std::span<const RowSpan> spans) {
    const RowSpan first = spans.front();
    const RowSpan last = spans.back();
    for (std::size_t row = 0; row < spans.size(); ++row) {
        const float share = (static_cast<float>(row) + 0.5f) / static_cast<float>(spans.size());
        const auto strays = [&](int RowSpan::* side) {
            return std::abs(static_cast<float>(first.*side - spans[row].*side) +
                            static_cast<float>(last.*side - first.*side) * share) > quad_tolerance;
        };
        if (strays(&RowSpan::left) || strays(&RowSpan::right)) {
            return false;
        }
    }
    return true;
}

/// The whole run of atoms round a cell.
RowSpan span_at(const Bitmap& bitmap, Cell cell) {
    RowSpan span{cell.x, cell.x};
    while (bitmap.at({span.right, cell.y}) != air) {
        ++span.right;
    }
    while (span.right > cell.x && bitmap.at({span.left - 1, cell.y}) != air) {
        --span.left;
    }
    return span;
}

/// Grows each downwards, a run at a time, for as long as its sides stay straight.
std::vector<std::array<Vec2, 4>> cover_with_quads(Bitmap left_over) {
    std::vector<std::array<Vec2, 4>> quads;
    std::vector<RowSpan> spans;
    left_over.area().for_each([&](Cell start) {
        spans.clear();
        for (RowSpan next = span_at(left_over, start); next.right > next.left;) {
            const int y = start.y + static_cast<int>(spans.size());
            spans.push_back(next);
            if (!is_straight(spans)) {
                spans.pop_back();
                break;
            }
            Area{{next.left, y}, {next.right, y + 1}}.for_each([&](Cell cell) { left_over.set(cell, air); });
            next = span_at(left_over, {(next.left + next.right) / 2, y + 1});
        }
        if (!spans.empty()) {
            const int bottom = start.y + static_cast<int>(spans.size());
            quads.push_back({Cell{spans.front().left, start.y}.corner(), Cell{spans.front().right, start.y}.corner(),
                             Cell{spans.back().right, bottom}.corner(), Cell{spans.back().left, bottom}.corner()});
        }
    });
    return quads;
}

} // namespace

std::vector<Piece> pieces_of(const Bitmap& bitmap) {
    // With a border of air, no neighbour is out of bounds.
    const Cell border{1, 1};
    Bitmap left_over = Bitmap::filled(bitmap.size + border + border, air);
    bitmap.area().for_each([&](Cell cell) { left_over.set(cell + border, bitmap.codes[bitmap.index(cell)]); });
    std::vector<Piece> pieces;
    std::vector<Cell> cells(bitmap.codes.size() + 1);
    std::size_t count = 0;
    // It has no branch, since one would be mispredicted for nearly every atom.
    const auto take = [&](Cell cell) {
        cells[count] = cell;
        count += std::size_t{std::exchange(left_over.codes[left_over.index(cell + border)], air) != air};
    };
    bitmap.area().for_each([&](Cell start) {
        count = 0;
        take(start);
        for (std::size_t next = 0; next < count; ++next) {
            const Cell from = cells[next];
            for (const Cell way : eight_ways) {
                take(from + way);
            }
        }
        if (count > 0) {
            pieces.push_back(cut_out({cells.data(), count}, [&](Cell cell) { return bitmap.at(cell); }));
        }
    });
    std::ranges::stable_sort(pieces, std::greater(), &Piece::atom_count);
    return pieces;
}

Shape::Shape(Bitmap atoms, const Materials& materials) : bitmap(std::move(atoms)), quads(cover_with_quads(bitmap)) {
    // In doubles, so that an even box has its centre exactly at its middle.
    double total = 0;
    double moment_x = 0;
    double moment_y = 0;
    double second_moment = 0;
    bitmap.area().for_each([&](Cell cell) {
        const double weight = bitmap.at(cell) != air ? std::max(materials[bitmap.at(cell)].density, 0.01f) : 0;
        const double x = cell.x + 0.5;
        const double y = cell.y + 0.5;
        total += weight;
        moment_x += weight * x;
        moment_y += weight * y;
        second_moment += weight * (x * x + y * y + 1.0 / 6);
    });
    centre_of_mass = {static_cast<float>(moment_x / total), static_cast<float>(moment_y / total)};
    mass = static_cast<float>(total);
    inertia = static_cast<float>(second_moment - (moment_x * moment_x + moment_y * moment_y) / total);
    for (std::array<Vec2, 4>& quad : quads) {
        for (Vec2& corner : quad) {
            corner = corner - centre_of_mass;
        }
    }
    hash = hash_bytes({reinterpret_cast<const char*>(bitmap.codes.data()), bitmap.codes.size()},
                      static_cast<Hash>(bitmap.size.x));
}

} // namespace tickyard::sand
