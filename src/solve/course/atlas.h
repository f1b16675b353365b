// The places that a search has stood in, how it got to each, and which lead to which.
#pragma once

#include "solve/course/pilot.h"
#include "solve/facts.h"

#include <deque>
#include <unordered_map>

namespace tickyard::solve {

using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};
inline constexpr std::size_t direction_count = 8;

/// What tells one standing place from another.
struct Standing {
    Vec3 at;
    Hash key = 0;
    /// Null if nothing has changed since the start.
    std::shared_ptr<const Facts> facts;
    /// Of where the solid objects near him have moved to; 0 if none has.
    Hash phase = 0;
    bool hurt = false;
    bool near_object = false;
    bool on_object = false;
};

/// A moment of the game, as a leg from an earlier one. The first is the start.
struct Node {
    Index parent = 0;
    Leg leg;
    /// Since the start.
    int ticks = 0;
    Index spot = 0;
};

struct Spot {
    Standing standing;
    Index node = 0;
    /// For each direction, the longest run-up with which it has been crossed: none, or 1 to 3.
    std::array<std::uint8_t, direction_count> runways{};
    /// A way out has been found from it.
    bool safe = false;
    /// The tasks that have yet to be tried from it.
    int pending = 0;
    /// While it is not safe, those that lead to it.
    std::vector<Index> sources;
};

class Atlas {
public:
    /// It keeps the start and so many of the latest moments as clones, and plays any other again when it is wanted.
    Atlas(const Game& start, std::size_t most_clones) : start_(start), most_clones_(most_clones) {}

    std::deque<Node> nodes;
    std::deque<Spot> spots;

    /// `no_index` if there is none.
    Index find(Hash key) const;

    Index add_node(Index parent, const Leg& leg, Index spot);
    Index add_spot(Standing standing, Index node);
    void keep(Index node, std::unique_ptr<Pilot> pilot);
    bool is_kept(Index node) const { return node == 0 || clones_.contains(node); }

    /// Adds the ticks that it takes. Any thread may ask, while nothing is being added.
    Pilot pilot_at(Index node, std::int64_t& ticks) const;

    std::vector<Leg> legs_to(Index node) const;

    void link(Index from, Index to);
    void make_safe(Index spot);

    /// The groups of spots from which everything has been tried, and nothing leads out. Each is in the order found.
    std::vector<std::vector<Index>> dead_regions() const;

private:
    Pilot start_;
    std::size_t most_clones_;
    std::unordered_map<Hash, Index> places_;
    std::unordered_map<Index, std::unique_ptr<Pilot>> clones_;
    std::deque<Index> clone_order_;
};

} // namespace tickyard::solve
