// A check of one tick's move on a 2 x 2 km level, against a Bullet ray along the same move.
#include "bullet_level.h"
#include "race.h"
#include "yard.h"

#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

using Move = std::pair<Vec2, Vec2>;

/// 10,000 walls and houses.
std::shared_ptr<const course::Course> make_country() {
    std::string text = "profile modern\nbox at=0,0,-1 size=2000,2000,1\n";
    Random random{6};
    for (int i = 0; i < 10'000; ++i) {
        const std::array numbers{random.between(-980, 980), random.between(-980, 980), random.between(0, 360),
                                 random.between(4, 16), random.between(4, 10)};
        const auto [x, y, yaw, width, depth] = numbers;
        text += fmt::format("box at={},{},0 yaw={} size={},{},3\n", x, y, yaw, width, i % 2 == 0 ? 0.3f : depth);
    }
    return course_from(text);
}

/// From anywhere on open ground, so that one after another they share no cache line.
std::vector<Move> make_moves(const CollisionMesh& mesh, std::size_t count, float distance) {
    Random random{7};
    std::vector<Move> moves;
    while (moves.size() < count) {
        const Vec2 from{random.between(-970, 970), random.between(-970, 970)};
        const Vec3 way = direction_of(random.between(0, 360)) * distance;
        if (!mesh.blocks({{from.x, from.y, 10}, down, 9})) {
            moves.emplace_back(from, from + Vec2{way.x, way.y});
        }
    }
    return moves;
}

bool ray_hits(BulletLevel& level, const Move& move) {
    const btVector3 from(move.first.x, move.first.y, 0.5f);
    const btVector3 to(move.second.x, move.second.y, 0.5f);
    btCollisionWorld::ClosestRayResultCallback result(from, to);
    level.world().rayTest(from, to, result);
    return result.hasHit();
}

/// `agreement` is the share of long moves on which the grid and the ray must agree.
Result race_grid(GridEncoding encoding, double agreement) {
    const std::shared_ptr<const course::Course> country = make_country();
    const PassabilityGrid& grid = country->grid(encoding).grid;
    BulletLevel pieces(country->layout(), BulletLevel::Form::body_a_piece, std::make_unique<btDbvtBroadphase>());
    BulletLevel mesh(country->layout(), BulletLevel::Form::one_mesh, std::make_unique<btDbvtBroadphase>());
    static_cast<btDbvtBroadphase*>(pieces.world().getBroadphase())->optimize();

    // `links` rounds to its cells, so only moves that are much longer than one can be compared. About a third hit.
    const std::vector<Move> long_moves = make_moves(country->mesh(), 5000, 20);
    for (BulletLevel* level : {&pieces, &mesh}) {
        const auto agreed = std::ranges::count_if(long_moves, [&](const Move& move) {
            return grid.check(move.first, move.second).has_value() == ray_hits(*level, move);
        });
        if (static_cast<double>(agreed) < agreement * static_cast<double>(long_moves.size())) {
            throw std::runtime_error(fmt::format("Bullet agrees on only {} of {} moves", agreed, long_moves.size()));
        }
    }

    // A sprint at 30 ticks a second.
    const std::vector<Move> moves = make_moves(country->mesh(), 100'000, 0.34f);
    const auto checking = [&moves](auto refuses) {
        return [&moves, refuses] { keep(static_cast<float>(std::ranges::count_if(moves, refuses))); };
    };
    return race(static_cast<double>(moves.size()), checking([&](const Move& move) {
                    GridWalker walker{move.first};
                    return (encoding == GridEncoding::mesh ? grid.move(walker, move.second)
                                                           : grid.check(move.first, move.second))
                        .has_value();
                }),
                {{"Bullet ray, a body a piece", checking([&](const Move& move) { return ray_hits(pieces, move); })},
                 {"Bullet ray, one triangle mesh", checking([&](const Move& move) { return ray_hits(mesh, move); })}});
}

} // namespace

Result grid() {
    return race_grid(GridEncoding::links, 0.9);
}

Result grid_mesh() {
    return race_grid(GridEncoding::mesh, 0.98);
}

} // namespace tickyard::bench
