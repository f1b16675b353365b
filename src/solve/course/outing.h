// One task of a search, played. Many run at once, and each only reads what the search knew when they began.
#pragma once

#include "core/function_ref.h"
#include "solve/course/atlas.h"
#include "solve/course/marks.h"

namespace tickyard::solve {

enum class Obstacle : std::uint8_t { none, edge, wall, arrival };

struct Task {
    enum class Kind : std::uint8_t {
        /// In each of the eight directions, as far as it goes.
        runs,
        /// To a landmark.
        aim,
        /// At the obstacle that a run met: jumps and climbs, or the game's own moves.
        jumps,
        tricks,
        /// Stands, for lifts and doors.
        wait,
        /// The same with far more patience, as a last resort.
        linger,
        /// Each technique on the spot.
        fidget,
    };

    Kind kind = Kind::runs;
    Index node = 0;
    Move move;
    Obstacle obstacle = Obstacle::none;
    Index landmark = no_index;
    /// Where the landmark or the obstacle is.
    Vec3 at;
};

/// A standing place that a leg came to.
struct Arrival {
    /// Each begins at the task's node.
    Leg leg;
    Standing standing;
    /// The arrival before it, or with `no_index` the task's node.
    Index from = no_index;
    /// Only if the place is new.
    std::unique_ptr<Pilot> pilot;
    int direction = 0;
    std::uint8_t runway = 0;
};

struct Outing {
    /// Something in a run's way. The leg ends a second before it.
    struct Launch {
        Leg leg;
        Index from;
        Obstacle obstacle;
        Vec3 at;
        Hash key;
    };

    struct Sighting {
        std::size_t mark;
        Leg leg;
        /// 0 if it was met.
        float distance;
    };

    /// The game finished, or the player respawned, or a script failed.
    struct Exit {
        Leg leg;
        Index from;
        std::optional<Vec3> fell_from;
        std::optional<Error> error;
    };

    Task task;
    std::int64_t ticks = 0;
    /// The task's own node, if it had to be played again.
    std::unique_ptr<Pilot> start;
    std::vector<Arrival> arrivals;
    std::vector<Launch> launches;
    std::vector<Sighting> sightings;
    std::vector<Exit> exits;
    /// The first arrival that a script could not draw. It is no way out.
    std::optional<Exit> glitch;
};

/// All that an outing reads.
struct Knowledge {
    explicit Knowledge(const Quest& quest);

    std::vector<Mark> marks;
    /// For each, how near the search has come. 0 once it has been met.
    std::vector<float> closest;
    Technique jump;
    Technique drop;
    /// The game's own moves, and then what can be made of them and a jump.
    std::vector<Technique> tricks;
    std::size_t plain_tricks = 0;
    Sieve sieve;
    std::map<objects::Id, Bounds> solids_at_start;
    Atlas atlas;

    /// `like` is one that may have the same facts.
    Standing standing_of(const Pilot& pilot, const Standing& like) const;
};

Facts course_facts(const Game& game);

void go_out(Outing& outing, const Knowledge& known);

/// Steps until he stands again, or for at most a few seconds. `step` returns false to end it sooner.
void fly(Pilot& pilot, FunctionRef<bool()> step);

} // namespace tickyard::solve
