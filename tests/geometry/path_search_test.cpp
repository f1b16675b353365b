#include "geometry/path_search.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

/// A grid of 9 x 9 with a wall down its middle, which may have a gap at the top.
struct WalledGrid {
    using Search = PathSearch<std::array<int, 2>>;
    static constexpr Vec3 goal{8, 0, 0};

    bool has_gap = false;
    std::size_t budget = 1000;
    Search search;

    bool has_budget() const { return search.cell_count() < budget; }
    bool skips(const Search::Node& node) const { return search.cheapest_in(node.cell) != &node; }
    static bool arrives(const Search::Node& node) { return node.at == goal; }
    static float distance_left(const Search::Node& node) { return length(goal - node.at); }

    void expand(std::size_t index) {
        for (const auto& [across, along] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const int x = search[index].cell[0] + across;
            const int y = search[index].cell[1] + along;
            const Search::Node next{
                {static_cast<float>(x), static_cast<float>(y), 0}, {x, y}, index, search[index].cost + 1};
            const Search::Node* known = search.cheapest_in(next.cell);
            const bool open = std::min(x, y) >= 0 && std::max(x, y) <= 8 && (x != 4 || (has_gap && y == 8));
            if (open && (known == nullptr || next.cost < known->cost)) {
                search.offer(next, distance_left(next), 0);
            }
        }
    }

    Search::Path path() {
        search.offer({}, 0, 0);
        return search.run(*this);
    }
};

TEST(PathSearch, FindsTheShortestWayRound) {
    const auto [points, reached] = WalledGrid{.has_gap = true}.path();
    EXPECT_TRUE(reached);
    EXPECT_EQ(points.size(), 1 + 8 + 8 + 8);
    EXPECT_EQ(points.back(), WalledGrid::goal);
}

TEST(PathSearch, WithNoWayOrNoBudgetItLeadsAsNearAsItGot) {
    for (WalledGrid grid : {WalledGrid{}, WalledGrid{.has_gap = true, .budget = 15}}) {
        const auto [points, reached] = grid.path();
        EXPECT_FALSE(reached);
        EXPECT_EQ(points.back(), (Vec3{3, 0, 0}));
    }
}

} // namespace
} // namespace tickyard::testing
