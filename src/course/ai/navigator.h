// Ways through a course, found by trying the real mover's collisions on a lattice.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"
#include "geometry/path_search.h"

#include <mutex>
#include <unordered_map>

namespace tickyard::course {

/// What has been learnt of a level that does not move, with one tuning. It is a cache: it changes how long a search
/// takes, and never what it finds. Clones on any threads may share it.
struct NavCache {
    /// A place is its column, row and height in one number.
    using Place = std::uint64_t;
    /// To each of the eight neighbours; 0 where there is no way.
    using Exits = std::array<Place, 8>;

    std::mutex mutex;
    std::unordered_map<Place, Exits> exits;
};

class Navigator {
public:
    /// `changing` holds the boxes of the solids that the lattice knows nothing of. Places near those are tried afresh.
    Navigator(NavCache& lattice, const Tuning& tuning, Solids solids, std::vector<Bounds> changing)
        : lattice_(lattice), tuning_(tuning), solids_(solids), changing_(std::move(changing)) {}

    /// Whether this tick has work left for another search. It bounds the cost of a crowd, whose members take turns.
    bool has_time() const { return spent_ < budget; }

    /// The corners of the way, the first one last. None if it is straight there. If there is no way, it leads as near
    /// as there is, and `reached` is false.
    struct Route {
        std::vector<Vec3> corners;
        bool reached = true;
    };
    Route find(Vec3 from, Vec3 to);

private:
    class Graph;

    /// In places visited and strides tried.
    static constexpr int budget = 3000;

    std::optional<Vec3> walk_to(Vec3 from, Vec3 to) const;
    bool is_straight(Vec3 from, Vec3 to);
    NavCache::Place exit_of(Vec3 point, Vec3 way, bool squeezes) const;
    NavCache::Exits exits_of(NavCache::Place place, bool squeezes);

    NavCache& lattice_;
    const Tuning& tuning_;
    Solids solids_;
    std::vector<Bounds> changing_;
    int spent_ = 0;
};

} // namespace tickyard::course
