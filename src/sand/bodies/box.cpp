#include "sand/bodies/box.h"

#include "objects/space/collider.h"
#include "sand/atoms/particles.h"

namespace tickyard::sand {
namespace {

/// Cells a tick.
constexpr float fastest_sinking = 0.7f;

std::int64_t cost_of(Cell move) {
    const std::int64_t across = std::int64_t{2} * move.x;
    const std::int64_t upright = std::int64_t{move.y} * (move.y > 0 ? 3 : 1);
    return across * across + upright * upright;
}

/// The cheapest move to a free place inside a window, in one pass over it.
std::optional<Cell> best_move_within(const Atoms& atoms, Area area, Area window) {
    const Cell size = area.size();
    // Of two that are as good, the one towards the middle of the world, which favours neither side.
    const int inwards = area.centre().x < atoms.area().centre().x ? 1 : -1;
    std::vector<int> free_above(static_cast<std::size_t>(std::max(window.size().x, 0)));
    std::optional<Cell> best;
    for (int y = window.low.y; y < window.high.y; ++y) {
        int free_beside = 0;
        for (int x = window.low.x; x < window.high.x; ++x) {
            int& height = free_above[static_cast<std::size_t>(x - window.low.x)];
            height = is_solid(atoms.code({x, y})) ? 0 : height + 1;
            free_beside = height >= size.y ? free_beside + 1 : 0;
            const Cell move = Cell{x + 1, y + 1} - area.high;
            if (free_beside >= size.x && (!best || cost_of(move) < cost_of(*best) ||
                                          (move == Cell{-best->x, best->y} && sign_of(move.x) == inwards))) {
                best = move;
            }
        }
    }
    return best;
}

} // namespace

Convex box_of(Area area, float grown) {
    const Vec2 half = area.size().corner() * 0.5f + Vec2{grown, grown};
    return *objects::shape_from(objects::Vector{half.x, half.y, 0}, {}, {}, {{area.centre().x, area.centre().y, 0}},
                                true);
}

std::optional<Area> nearest_free_place(const Atoms& atoms, Area area) {
    for (int reach = 4;; reach *= 3) {
        const Area window = area.grown(reach).within(atoms.area());
        const std::optional<Cell> move = best_move_within(atoms, area, window);
        if (window == atoms.area() || (move && cost_of(*move) <= std::int64_t{reach} * reach)) {
            return move ? std::optional(area.moved(*move)) : std::nullopt;
        }
    }
}

void move_block_body(Box& box, bool& stuck, const Atoms& atoms) {
    if (solids_in(atoms, box.area) > 0) {
        const std::optional<Area> place =
            stuck && atoms.awake_cells() == 0 ? std::nullopt : nearest_free_place(atoms, box.area);
        stuck = !place;
        box = {place.value_or(box.area)};
        return;
    }
    stuck = false;
    const auto can_move = [&](Cell by) { return solids_in(atoms, box.area.moved(by)) == 0; };
    if (box.velocity.y >= 0 && !can_move({0, 1})) {
        box = {box.area};
        return;
    }
    const bool sinking = is_liquid(atoms.code(cell_at(box.centre())));
    box.velocity = within_top_speed(box.velocity);
    box.velocity.y = std::min(box.velocity.y + gravity, sinking ? fastest_sinking : float{fastest_fall});
    const Cell steps = box.take_steps();
    const auto go = [&](Cell way, int count) {
        for (; count > 0 && can_move(way); --count) {
            box.area = box.area.moved(way);
        }
        return count == 0;
    };
    if (!go({sign_of(steps.x), 0}, std::abs(steps.x))) {
        box.stop_across();
    }
    if (!go({0, sign_of(steps.y)}, std::abs(steps.y))) {
        box.stop_falling();
    }
}

} // namespace tickyard::sand
