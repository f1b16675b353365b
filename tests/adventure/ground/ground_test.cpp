#include "adventure/ground/ground.h"

#include "support/story_rig.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

using adventure::Ground;
using adventure::Ring;

Ring ring_of(Rect box) {
    return {box.corner, {box.end().x, box.corner.y}, box.end(), {box.corner.x, box.end().y}};
}

float length_of(Vec2 from, const std::vector<Vec2>& route) {
    float sum = 0;
    for (const Vec2 to : route) {
        sum += length(to - std::exchange(from, to));
    }
    return sum;
}

const Ring yard = ring_of({{0, 0}, {1000, 1000}});

TEST(Ground, GoesRoundAWallByItsNearerEnd) {
    const Ground ground = Ground::of_polygons(yard, {ring_of({{400, 200}, {200, 700}})});
    for (const float y : {250.0f, 500.0f, 540.0f, 560.0f, 850.0f}) {
        const float aside = std::min(y - 200, 900 - y);
        EXPECT_NEAR(length_of({100, y}, ground.route({100, y}, {900, y})), 200 + 2 * length(Vec2{300, aside}), 1) << y;
    }
}

TEST(Ground, EndsAtTheNearestPointThatCanBeReached) {
    const Ground ground = Ground::of_polygons(yard, {ring_of({{400, -10}, {200, 1020}})});
    EXPECT_LT(length(ground.route({100, 100}, {900, 700}).back() - Vec2{400, 700}), 1);
    EXPECT_LT(length(ground.route({100, 100}, {-50, 300}).back() - Vec2{0, 300}), 1);
}

TEST(Ground, HasNoWayBetweenObstaclesThatTouch) {
    const Ground ground =
        Ground::of_polygons(yard, {ring_of({{400, 0}, {200, 500}}), ring_of({{400, 500}, {200, 500}})});
    EXPECT_LT(ground.route({100, 500}, {900, 500}).back().x, 401);
}

TEST(Ground, RoutesAreAsShortAsASearchOfEveryCornerAndCrossNothing) {
    Random random{9};
    for (int round = 0; round < 30; ++round) {
        std::vector<Rect> boxes;
        std::vector<Ring> blocked;
        std::vector<Vec2> points{{20, random.between(0, 1000)}, {980, random.between(0, 1000)}};
        for (int count = 0; count < 7; ++count) {
            boxes.push_back({{random.between(50, 700), random.between(50, 700)},
                             {random.between(40, 240), random.between(40, 240)}});
            std::ranges::copy(blocked.emplace_back(ring_of(boxes.back())), std::back_inserter(points));
        }
        const auto is_clear = [&](Vec2 from, Vec2 to) {
            return std::ranges::none_of(boxes, [&](Rect whole) {
                const Rect box = whole.grown(-0.05f);
                float enters = 0;
                float leaves = 1;
                for (const auto axis : {&Vec2::x, &Vec2::y}) {
                    const float way = to.*axis - from.*axis + 1e-9f;
                    const float near = (box.corner.*axis - from.*axis) / way;
                    const float far = (box.end().*axis - from.*axis) / way;
                    enters = std::max(enters, std::min(near, far));
                    leaves = std::min(leaves, std::max(near, far));
                }
                return enters < leaves;
            });
        };
        std::vector<float> best(points.size(), infinity);
        best[0] = 0;
        for (std::vector<float> before; before != best;) {
            before = best;
            for (std::size_t pair = 0; pair < points.size() * points.size(); ++pair) {
                const std::size_t from = pair / points.size();
                const std::size_t to = pair % points.size();
                const float through = best[from] + length(points[to] - points[from]);
                best[to] = through < best[to] && is_clear(points[from], points[to]) ? through : best[to];
            }
        }
        const std::vector<Vec2> route = Ground::of_polygons(yard, blocked).route(points[0], points[1]);
        EXPECT_NEAR(length_of(points[0], route), best[1], 1) << round;
        Vec2 from = points[0];
        for (const Vec2 to : route) {
            EXPECT_TRUE(is_clear(std::exchange(from, to), to)) << round;
        }
    }
}

TEST(Ground, OfAMapIsItsGreyPixelsAndDarkerIsNearer) {
    const Image map = painted(100, 100, [](int x, int y) {
        const auto grey = static_cast<std::uint8_t>(250 - 2 * x);
        const bool wall = x >= 40 && x < 60 && y < 80;
        return wall ? std::array<std::uint8_t, 4>{200, 0, 0, 255} : std::array<std::uint8_t, 4>{grey, grey, grey, 255};
    });
    const Ground ground = Ground::of_map(map, {1000, 1000});
    EXPECT_NEAR(length_of({100, 400}, ground.route({100, 400}, {900, 400})), 1200, 25);
    EXPECT_LT(ground.nearness({10, 900}), 0.1f);
    EXPECT_NEAR(ground.nearness({990, 100}), 1 - 52.0 / 255, 0.02);
}

} // namespace
} // namespace tickyard::testing
