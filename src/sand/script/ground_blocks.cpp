#include "sand/script/ground_blocks.h"

#include "geometry/polygon.h"
#include "objects/space/space.h"
#include "sand/bodies/outline.h"
#include "sand/bodies/shape.h"

#include <set>

namespace tickyard::sand {
namespace {

/// They are counted from one tile outside the world, where its walls are.
Area tiles_under(Area area, const Atoms& atoms) {
    const Area inside = area.within(atoms.area());
    const auto tile_of = [](Cell cell) { return Cell{cell.x / tile_side + 1, cell.y / tile_side + 1}; };
    return inside.empty() ? Area{}
                          : Area{tile_of(inside.low) - Cell{inside.low.x == 0, inside.low.y == 0},
                                 tile_of(inside.high) + Cell{1, 1}};
}

/// How far a point goes before it passes from the open into the ground. A shape round it can go no further.
float distance_to_ground(const Atoms& atoms, Vec3 from, Vec3 direction, float distance) {
    const float limit = std::min(distance, 4.0f * largest_side);
    bool has_been_clear = false;
    for (int step = 0; static_cast<float>(step) < limit; ++step) {
        const Vec3 point = from + direction * static_cast<float>(step);
        const bool is_ground = atoms.at(cell_at({point.x, point.y})).is_ground();
        if (is_ground && has_been_clear) {
            return static_cast<float>(step);
        }
        has_been_clear = has_been_clear || !is_ground;
    }
    return limit;
}

} // namespace

GroundBlocks::GroundBlocks(const Atoms& atoms, std::span<const Area> areas) : atoms_(&atoms) {
    std::set<std::pair<int, int>> tiles;
    for (const Area area : areas) {
        tiles_under(area, atoms).for_each([&](Cell tile) { tiles.emplace(tile.y, tile.x); });
    }
    for (const auto& [row, column] : tiles) {
        blocks_in({column, row});
    }
}

void GroundBlocks::add_in(Area area) {
    tiles_under(area, *atoms_).for_each([&](Cell tile) { blocks_in(tile); });
}

void GroundBlocks::add_along(const Convex& shape, Vec3 direction, float distance) {
    const float travel = distance_to_ground(*atoms_, shape.centre, direction, distance);
    const Bounds start = shape.bounds().grown(1);
    const auto overlaps = [&](const Collider& block) { return contact(block.shape, shape).has_value(); };
    bool has_overlap = false;
    for (int gone = 0; static_cast<float>(gone) <= travel; gone += tile_side) {
        const Vec3 from = direction * static_cast<float>(gone);
        const Vec3 to = direction * std::min(static_cast<float>(gone + tile_side), travel);
        const Vec3 low = start.low + min(from, to);
        const Vec3 high = start.high + max(from, to);
        tiles_under({cell_at({low.x, low.y}), cell_at({high.x, high.y}) + Cell{1, 1}}, *atoms_)
            .for_each([&](Cell tile) {
                if (!has_overlap) {
                    const std::span<const Collider> blocks = blocks_in(tile);
                    has_overlap = distance == 0 && std::ranges::any_of(blocks, overlaps);
                }
            });
    }
}

const ColliderSet& GroundBlocks::colliders() {
    if (std::exchange(in_set_, colliders_.size()) != colliders_.size()) {
        set_.assign(colliders_);
    }
    return set_;
}

std::span<const Collider> GroundBlocks::blocks_in(Cell tile) {
    const auto [entry, is_new] = tiles_.try_emplace({tile.y, tile.x});
    auto& [begin, end] = entry->second;
    if (is_new) {
        const Cell high{tile.x * tile_side, tile.y * tile_side};
        begin = colliders_.size();
        add_blocks({high - Cell{tile_side, tile_side}, high});
        end = colliders_.size();
    }
    return std::span(colliders_).subspan(begin, end - begin);
}

void GroundBlocks::add_blocks(Area tile) {
    Bitmap ground = Bitmap::filled(tile.size(), air);
    ground.area().for_each([&](Cell cell) {
        const Atom atom = atoms_->at(tile.low + cell);
        ground.set(cell, atom.is_ground() ? atom.code : air);
    });
    for_each_rectangle(std::move(ground.codes), tile.size().x, [&](Code code, int x, int y, int width, int height) {
        const Area block{{x, y}, {x + width, y + height}};
        colliders_.push_back({std::ssize(codes_), box_of(block.moved(tile.low)), objects::level_layers});
        codes_.push_back(code);
    });
}

} // namespace tickyard::sand
