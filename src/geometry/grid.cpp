#include "tickyard/geometry/grid.h"

#include "core/disk.h"
#include "core/field_list.h"
#include "core/stored_file.h"
#include "tickyard/core/fields.h"

#include "geometry/walk_mesh.h"
#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr StoredFormat grid_format{"grid", 1};

/// A move that cuts through a cell for less than this share of its side has passed over the corner.
constexpr float corner_share = 0.125f;

struct Header {
    GridEncoding encoding = GridEncoding::links;
    GridFrame frame;
    std::vector<Vec2> spawns;

    TICKYARD_FIELDS(encoding, frame, spawns)
};

Vec2 corner_of(GridCell cell) {
    return {static_cast<float>(cell.column), static_cast<float>(cell.row)};
}

/// Its place in `grid_ways`.
std::size_t way_of(GridCell step) {
    if (step.column == 0 || step.row == 0) {
        return static_cast<std::size_t>(step.row == 0 ? 1 - step.column : 2 - step.row);
    }
    return step.row > 0 ? (step.column > 0 ? 4 : 5) : (step.column < 0 ? 6 : 7);
}

/// Whether a piece of a move, from 0 to 1 across its cell, goes outwards over a closed halfway mark.
bool crosses_inner_mark(std::uint8_t cell, Vec2 from, Vec2 to) {
    const unsigned crossed =
        (from.x <= 0.75f && to.x > 0.75f ? 0x10 : 0) | (from.y <= 0.75f && to.y > 0.75f ? 0x20 : 0) |
        (from.x >= 0.25f && to.x < 0.25f ? 0x40 : 0) | (from.y >= 0.25f && to.y < 0.25f ? 0x80 : 0);
    return (crossed & ~cell) != 0;
}

/// The share of a move at which it leaves a column or a row, or infinity if it ends there.
float share_at_edge(int line, float start, float end) {
    const auto low = static_cast<float>(line);
    if (end >= low && end < low + 1) {
        return infinity;
    }
    return ((end > start ? low + 1 : low) - start) / (end - start);
}

std::optional<float> within_reach(std::optional<float> z) {
    return z && std::abs(*z) <= WalkMesh::farthest ? z : std::nullopt;
}

} // namespace

Vec2 GridFrame::centre_of(GridCell at) const {
    return (corner_of(at + GridCell{first_column, first_row}) + Vec2{0.5f, 0.5f}) * cell;
}

GridCell GridFrame::cell_near(Vec2 point) const {
    const auto along = [&](float metres, int first, int count) {
        const float place = metres * (1 / cell) - static_cast<float>(first);
        return place > 0 ? static_cast<int>(std::min(place, static_cast<float>(count - 1))) : 0;
    };
    return {along(point.x, first_column, columns), along(point.y, first_row, rows)};
}

PassabilityGrid::PassabilityGrid(GridEncoding encoding, GridFrame frame, std::vector<std::uint8_t> cells,
                                 std::vector<Vec2> spawns, std::shared_ptr<const WalkMesh> mesh)
    : encoding_(encoding), frame_(frame), cells_(std::move(cells)), spawns_(std::move(spawns)), mesh_(std::move(mesh)),
      cells_a_metre_(1 / frame.cell), corner_(corner_of({frame.first_column, frame.first_row})),
      size_(corner_of({frame.columns, frame.rows})) {
    // Within this a float tells every cell from the next.
    const float farthest = mesh_ ? std::min(float{1 << 21}, 2 * WalkMesh::farthest / frame.cell) : 1 << 21;
    if (!(frame.cell >= 0.001f && frame.cell <= 1e4f) || frame.columns < 1 || frame.rows < 1 ||
        std::max({std::abs(corner_.x), std::abs(corner_.y), size_.x, size_.y}) > farthest) {
        throw Error("the grid's size makes no sense");
    }
    if (cells_.size() != (has_a_bit_a_cell() ? (frame.count() + 7) / 8 : frame.count())) {
        throw Error("the grid's cells do not match its size");
    }
    if ((encoding == GridEncoding::mesh) != (mesh_ != nullptr)) {
        throw Error("the grid's mesh does not match its encoding");
    }
}

PassabilityGrid PassabilityGrid::load(const std::string& path) {
    return parse(read_file(path), display_path(path));
}

PassabilityGrid PassabilityGrid::parse(std::string_view bytes, const std::string& name) {
    const StoredFile stored = read_stored(bytes, grid_format, name);
    try {
        const std::string* cells = stored.blocks.size() >= 2 ? stored.blocks[1].as<std::string>() : nullptr;
        if (cells == nullptr || stored.cut_short) {
            throw Error("it is cut short");
        }
        auto header = from_value<Header>(stored.blocks.front());
        return {header.encoding,
                header.frame,
                {cells->begin(), cells->end()},
                std::move(header.spawns),
                stored.blocks.size() > 2 ? WalkMesh::from_block(stored.blocks[2]) : nullptr};
    } catch (const Error& error) {
        throw Error(fmt::format("{} is damaged: {}", name, error.what()), "export it again");
    }
}

std::string PassabilityGrid::file_bytes() const {
    StoredWriter writer(grid_format);
    writer.add(to_value(Header{encoding_, frame_, spawns_}));
    writer.add(std::string(cells_.begin(), cells_.end()));
    if (mesh_) {
        writer.add(mesh_->block());
    }
    return writer.take();
}

std::uint8_t PassabilityGrid::at(GridCell cell) const {
    if (!frame_.holds(cell)) {
        return 0;
    }
    const std::size_t index = frame_.index_of(cell);
    return has_a_bit_a_cell() ? static_cast<std::uint8_t>(cells_[index / 8] >> index % 8 & 1) : cells_[index];
}

bool PassabilityGrid::is_open(GridCell from, std::size_t way) const {
    if (way >= (encoding_ == GridEncoding::links ? 8 : 4) || !frame_.holds(from + grid_ways[way])) {
        return false;
    }
    return has_a_bit_a_cell() ? at(from + grid_ways[way]) != 0 : (at(from) >> way & 1) != 0;
}

GridWalker PassabilityGrid::place(Vec2 point, std::optional<float> z) const {
    point = covers(point) ? point : frame_.centre_of(frame_.cell_near(point));
    return mesh_ ? mesh_->place(point, within_reach(z)) : GridWalker{point};
}

std::optional<Vec2> PassabilityGrid::move(GridWalker& walker, Vec2 to, std::optional<float> z) const {
    if (!mesh_) {
        const std::optional<Vec2> back = check(walker.at, to);
        walker.at = back.value_or(to);
        return back;
    }
    if (walk_on_mesh(walker, to, z)) {
        return std::nullopt;
    }
    if (z && walker.seconds_in_air > 0) {
        mesh_->let_down(walker);
    }
    return walker.at;
}

/// Leaves the walker as it was, unless the whole move is allowed.
bool PassabilityGrid::walk_on_mesh(GridWalker& walker, Vec2 to, std::optional<float> z) const {
    if (!covers(walker.at) || !covers(to) || (z && !within_reach(z))) {
        return false;
    }
    // A long move goes piece by piece, so that each asks only the triangles beside it, if any.
    constexpr float longest_piece = 2;
    const int pieces = static_cast<int>(length(to - walker.at) / longest_piece) + 1;
    GridWalker moved = walker;
    for (int done = 1; done <= pieces; ++done) {
        const float share = static_cast<float>(done) / static_cast<float>(pieces);
        const Vec2 next = done == pieces ? to : mix(walker.at, to, share);
        const std::optional<float> next_z = z ? std::optional(mix(walker.z, *z, share)) : std::nullopt;
        if (WalkMesh::stays_down(moved, next_z) && is_all_open(moved.at, next)) {
            moved.at = next;
        } else if (!mesh_->walk(moved, next, next_z)) {
            return false;
        }
    }
    if (z && !mesh_->agrees(moved, *z)) {
        return false;
    }
    // With no height to go by, one who falls without moving must still be seen to land. Reports are this far apart.
    if (constexpr float seconds_a_report = 1.0f / 15; !z && moved.seconds_in_air > 0) {
        moved.seconds_in_air = std::max(moved.seconds_in_air, walker.seconds_in_air + seconds_a_report);
    }
    walker = moved;
    return true;
}

bool PassabilityGrid::is_all_open(Vec2 from, Vec2 to) const {
    return at(frame_.cell_near(from)) != 0 && !trace(from, to);
}

std::optional<Vec2> PassabilityGrid::check_on_mesh(Vec2 from, Vec2 to) const {
    if (is_all_open(from, to)) {
        return std::nullopt;
    }
    GridWalker walker = place(from);
    return covers(from) ? move(walker, to) : walker.at;
}

std::optional<Vec2> PassabilityGrid::trace(Vec2 from, Vec2 to) const {
    const Vec2 start = in_cells(from);
    const Vec2 end = in_cells(to);
    if (!is_inside(start) || !std::isfinite(end.x) || !std::isfinite(end.y)) {
        return frame_.centre_of(frame_.cell_near(from));
    }
    GridCell cell{static_cast<int>(start.x), static_cast<int>(start.y)};
    const GridCell onward{end.x > start.x ? 1 : -1, end.y > start.y ? 1 : -1};
    const float extent = std::max(std::abs(end.x - start.x), std::abs(end.y - start.y));
    // Each turn goes one cell further the same way, and the grid's edge is closed, so this ends.
    for (Vec2 entry = start;;) {
        const float across = share_at_edge(cell.column, start.x, end.x);
        const float along = share_at_edge(cell.row, start.y, end.y);
        const float share = std::min(across, along);
        if (encoding_ == GridEncoding::inner) {
            const Vec2 exit = share < infinity ? mix(start, end, share) : end;
            if (crosses_inner_mark(at(cell), std::exchange(entry, exit) - corner_of(cell), exit - corner_of(cell))) {
                return frame_.centre_of(cell);
            }
        }
        if (share == infinity) {
            return std::nullopt;
        }
        const bool diagonal = encoding_ == GridEncoding::links && std::abs(across - along) * extent < corner_share;
        const GridCell step{diagonal || across <= along ? onward.column : 0,
                            diagonal || along < across ? onward.row : 0};
        if (!is_open(cell, way_of(step))) {
            return frame_.centre_of(cell);
        }
        cell = cell + step;
    }
}

} // namespace tickyard
