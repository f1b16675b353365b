// Searches a game by cloning and stepping it. Whatever it finds comes with the input that shows it.
#pragma once

#include "sim/content.h"
#include "timeline/expectation.h"

#include <atomic>
#include <functional>
#include <map>
#include <set>

namespace tickyard::solve {

struct Progress {
    std::int64_t ticks = 0;
    std::int64_t budget = 0;
    int reached = 0;
    int goals = 0;
    std::int64_t places = 0;
};

/// An expectation that a search asks of many states, on many threads.
struct SearchCondition : Expectation {
    SearchCondition(Expectation expectation)
        : Expectation(std::move(expectation)),
          were_compared(std::make_shared<std::vector<std::atomic<bool>>>(tests_in(*this).size())) {}

    /// For each of its tests, whether any state has had a value to compare. Copies share it.
    std::shared_ptr<std::vector<std::atomic<bool>>> were_compared;
};

struct Options {
    Setup setup;
    /// In ticks, so that a search finds the same on any machine. The default depends on the game.
    std::optional<std::int64_t> budget;
    /// With either, the game's own goals, breaches and dead ends are left out.
    std::optional<SearchCondition> until;
    std::optional<SearchCondition> never;
    /// The search keeps to play in which this is never false, and looks for no dead ends.
    std::optional<SearchCondition> as_long_as;
    /// The probe of a number that the search tries to make as great as it can. It looks for no dead ends.
    std::optional<std::string> maximise;
    /// How the game is won. Without it, `solve` takes the game's own.
    std::optional<SearchCondition> goal;
    /// Whether an adventure's unrelated puzzles are searched apart.
    bool reduce = true;
    /// Called many times a second. Returning false ends the search, which keeps what it has found.
    std::function<bool(const Progress&)> on_progress;

    /// Those of the four that are given.
    std::vector<const SearchCondition*> conditions() const;
    /// The probes that those and `maximise` read.
    std::vector<std::string> paths() const;
};

struct Jump {
    std::string move;
    int frame = 0;
    Vec3 at;
    /// The timing window: the number of consecutive frames on which the jump succeeds.
    int window = 0;
    /// Where it comes down, and the `Plan::level` that it is in.
    Vec3 lands;
    std::string level;
};

/// A stretch of a route, in the world's own units.
struct Trail {
    std::string level;
    std::vector<Vec3> points;
};

struct Route {
    /// The lines of a .play file, all but its `game`.
    std::string play_lines;
    int ticks = 0;
    std::vector<Trail> trails;
    std::vector<Jump> jumps;
    /// The frames on which the player respawns.
    std::vector<int> respawns;
    /// For an adventure or a game of turns, its steps in words.
    std::vector<std::string> steps;
    /// For all but an adventure, its input on each tick.
    std::vector<Input> inputs;
};

struct Finding {
    std::string name;
    /// False only for a goal. Its route, if it has one, is then the closest approach.
    bool reached = true;
    std::optional<Route> route;
    std::optional<Vec3> at;
    /// The `Plan::level` that it is in.
    std::string level;
    std::optional<float> distance;
    /// For the greatest that `maximise` found.
    std::optional<double> value;
    /// How many ticks had been searched when it was first found.
    std::int64_t found_after = 0;
    std::string detail;
    Place place;
};

/// A square of floor.
struct FloorCell {
    enum class Status : std::uint8_t { unreached, reached, trap };

    Vec3 at;
    Status status = Status::unreached;
};

/// A box that is too thin to show among the floor cells, or in a flat game any that is solid.
struct Wall {
    Vec3 at;
    Vec2 size;
    float yaw = 0;
};

/// What a search knows of one level's ground, in the world's own units.
struct Plan {
    enum class View : std::uint8_t { space, above, side };

    std::string level;
    View view = View::space;
    /// A floor cell's side.
    float cell_size = 1;
    std::vector<FloorCell> ground;
    std::vector<Wall> walls;
    /// Where the player starts, and the objects that play a part.
    std::vector<std::pair<std::string, Vec3>> signs;
    /// The edges that the player respawns by running over.
    std::vector<Vec3> fall_places;
};

/// What a search did not tell apart, by name.
struct Coverage {
    /// The game shows that these do not matter.
    std::set<std::string> left_out;
    /// These take too many values.
    std::set<std::string> rough;
    /// Whether the game's own `key` said what matters.
    bool is_by_key = false;
};

struct Report {
    enum class Method : std::uint8_t { routes, turns, adventure, random };

    Method method = Method::random;
    /// Every state was visited.
    bool exhaustive = false;
    bool interrupted = false;
    /// No route to the goal has fewer moves than the one given.
    bool is_shortest = false;
    bool wanted_dead_ends = false;
    bool looked_for_dead_ends = false;
    std::int64_t ticks = 0;
    std::int64_t budget = 0;
    /// The states or places that it reached, and those of them that it had no time to find a way out of.
    std::int64_t places = 0;
    std::int64_t undecided = 0;
    /// In a game of turns, the positions from which the goal cannot be reached. They are no failure.
    std::int64_t lost_positions = 0;
    int rate = 60;
    Coverage coverage;
    /// The text of `never` and of `as_long_as`, or empty.
    std::string never;
    std::string as_long_as;

    std::vector<Finding> goals;
    std::vector<Finding> dead_ends;
    std::vector<Finding> breaches;
    /// The names of the forbidden places that were not reached.
    std::vector<std::string> unbreached;
    std::vector<Finding> errors;
    std::optional<Finding> greatest;
    /// The quickest way to respawn.
    std::optional<Finding> fall;
    /// An endless series of respawns. It is no failure, since only the simplest escapes are tried.
    std::optional<Finding> respawn_loop;
    /// What can never occur in an adventure.
    std::vector<Finding> unused;
    std::vector<Message> warnings;
    /// For a condition that no state had a value for, so that it could not have been met.
    std::optional<Error> unchecked;

    std::vector<Plan> plans;
    /// An adventure's puzzles, for Graphviz.
    std::string graph;

    bool passed() const {
        return std::ranges::all_of(goals, &Finding::reached) && dead_ends.empty() && breaches.empty() &&
               errors.empty() && !unchecked;
    }
};

/// Throws an Error if the game cannot start, or a condition, a turn or a `SolverMove` will not do.
Report solve(const Content& content, Options options, JobPool& jobs);

} // namespace tickyard::solve
