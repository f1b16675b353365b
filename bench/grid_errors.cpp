// How often each encoding of the grid is wrong, on the shipped courses. It times nothing, and is the same on every run.
#include "games.h"
#include "race.h"

#include "core/disk.h"
#include "course/movement/mover.h"
#include "course/world.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

using Move = std::pair<Vec3, Vec3>;

std::optional<Vec2> check(const PassabilityGrid& grid, const Move& move) {
    return grid.check({move.first.x, move.first.y}, {move.second.x, move.second.y});
}

/// 400 walks of 20 s from the spawns, at a run and with no jumps, turning every second, as a client would report them.
/// It obeys corrections, so every move starts where a referee would have let it be.
std::vector<Move> honest_moves(const course::Layout& layout, const Solids& solids, const PassabilityGrid& grid) {
    const course::Tuning& tuning = layout.tuning;
    const int ticks_a_move = (tuning.rate + 19) / 20;
    Random random{8};
    std::vector<Move> moves;
    for (std::size_t walk = 0; walk < 400; ++walk) {
        const course::Marker& spawn = layout.spawns[walk % layout.spawns.size()];
        course::Body body = course::spawn_body(spawn.at, spawn.heading, tuning, solids);
        Vec3 last = body.visible_feet();
        Vec3 way;
        // A walk ends where it leaves the ground for good.
        for (int tick = 0; tick < 20 * tuning.rate && body.health > 0 && solids.blocks({last + up, down}); ++tick) {
            if (tick % ticks_a_move == 0 && tick > 0) {
                if (const std::optional<Vec2> back = check(grid, moves.emplace_back(last, body.visible_feet()))) {
                    course::put_body(body, {back->x, back->y, body.visible_feet().z}, tuning);
                    course::dig_out(body, tuning, solids);
                }
                last = body.visible_feet();
            }
            way = tick % tuning.rate == 0 ? direction_of(random.between(0, 360)) : way;
            course::move_body(body, {way, 1}, tuning, solids);
        }
    }
    return moves;
}

/// From where those walks went: straight through a waist-high wall that is within 2 m, and so far out of its other
/// side, onto ground of the same height.
std::vector<Move> crossing_moves(std::span<const Move> honest, const Solids& solids, float beyond) {
    Random random{9};
    std::vector<Move> moves;
    for (const auto& [feet, next] : honest) {
        const Vec3 way = direction_of(random.between(0, 360));
        const std::optional<Hit> near = solids.cast({feet + up * 0.7f, way, 2});
        if (!near || std::abs(near->normal.z) > 0.1f) {
            continue;
        }
        const std::optional<Hit> far = solids.cast({near->point + way * 0.01f, way, 8, 0, true});
        const Vec3 end = far ? far->point + way * beyond : near->point;
        if (far && !solids.contains(end) && solids.blocks({end, down, 0.9f})) {
            moves.emplace_back(feet, end);
        }
    }
    return moves;
}

double percent_refused(const PassabilityGrid& grid, std::span<const Move> moves) {
    const auto refused = std::ranges::count_if(moves, [&](const Move& move) { return check(grid, move).has_value(); });
    return 100.0 * static_cast<double>(refused) / static_cast<double>(moves.size());
}

} // namespace

void print_grid_errors() {
    fmt::print("{:<9} {:<8} {:>5} {:>8} {:>12} {:>9} {:>16} {:>14}\n", "course", "encoding", "cell", "honest",
               "corrected %", "crossing", "through 0.5 m %", "through 3 m %");
    for (const std::string name : {"default", "parkour", "rooftops", "combat"}) {
        DiskFiles files(TICKYARD_SOURCE "/examples/" + name);
        const std::shared_ptr<const course::Course> course = load_with(course::load_course, files, "game.layout");
        const std::array meshes{&course->mesh()};
        for (const auto& [encoding, cell] : {std::pair(GridEncoding::links, 2.0f),
                                             {GridEncoding::inner, 2.0f},
                                             {GridEncoding::bits, 0.7f},
                                             {GridEncoding::links, 0.5f}}) {
            const PassabilityGrid grid = bake_grid(course->layout(), course->mesh(), encoding, cell).grid;
            const std::vector<Move> honest = honest_moves(course->layout(), Solids(meshes), grid);
            const std::vector<Move> near = crossing_moves(honest, Solids(meshes), 0.5f);
            const std::vector<Move> far = crossing_moves(honest, Solids(meshes), 3);
            fmt::print("{:<9} {:<8} {:>5} {:>8} {:>12.2f} {:>9} {:>16.1f} {:>14.1f}\n", name, name_of(encoding), cell,
                       honest.size(), percent_refused(grid, honest), near.size(), 100 - percent_refused(grid, near),
                       100 - percent_refused(grid, far));
        }
    }
}

} // namespace tickyard::bench
