#pragma once

#include "review/level_view.h"
#include "review/playthrough.h"

#include <unordered_map>

namespace tickyard::review {

/// Follows one player through one stay in a level, for that player's path, flights and heat.
class Tracker {
public:
    /// The place in `Visit::heat` of each cell that has been entered. Trackers of one level share it.
    using HeatIndex = std::unordered_map<Hash, std::size_t>;

    /// How a player got from one tick to the next.
    enum class Move : std::uint8_t { none, step, warp, respawn };

    Tracker(Playthrough& out, std::size_t visit, HeatIndex& heat, Sighting first, int tick);

    /// `seconds` is the length of that tick.
    Move follow(Sighting now, int tick, float seconds);

    /// Ends the path where the player was last seen, and the next tick begins a new one. A flight that is cut has no
    /// outcome, unless it was lost.
    void cut(bool lost);

    Vec3 at() const { return last_.at; }

    /// Where to show something that happens in the air: in 3D, at the height of the take-off. For a fall, that is
    /// where the player sank out of sight, and not some way under the next floor.
    Vec3 over_ground(Vec3 point) const;

    /// Whether the player has dropped well below the take-off.
    bool is_falling() const { return flight_ && height_of(last_.at - flight_->from) < -visit().cell; }

private:
    Visit& visit() const { return out_->visits[visit_]; }
    float height_of(Vec3 move) const { return visit().is_flat ? -move.y : move.z; }
    Hash cell_key(Vec3 at) const;
    bool is_respawn(Vec3 to) const;
    void add_point(Vec3 at, int tick);
    void extend_path();
    void follow_flight(Sighting now, float seconds);
    void end_flight(bool lost);
    void add_heat(float seconds);

    Playthrough* out_;
    std::size_t visit_;
    HeatIndex* heat_;
    Sighting last_;
    int tick_;
    Vec3 move_;
    Vec3 start_;
    /// Where warps began that were no respawn.
    std::vector<Vec3> doors_;

    /// The index of the open stretch, the sums of its steps, and the pace at which it goes on from its last point.
    std::optional<std::size_t> stretch_;
    std::array<std::int64_t, 4> written_{};
    Vec3 written_at_;
    Vec3 pace_;

    std::optional<Flight> flight_;
    float flight_seconds_ = 0;
    /// Where the flight was last about as high as its take-off.
    Vec3 sank_at_;
    std::optional<std::pair<Hash, std::size_t>> heat_cell_;
};

} // namespace tickyard::review
