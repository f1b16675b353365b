// Searches a game by cloning and stepping it. Whatever it finds comes with the input that shows it.
#pragma once

#include "sim/content.h"
#include "timeline/expectation.h"

#include <atomic>

#include <functional>

namespace tickyard::solve {

struct Progress {
    std::int64_t ticks = 0;
    std::int64_t budget = 0;
    int reached = 0;
    int goals = 0;
};

/// An expectation that a search asks of many states, on many threads.
struct SearchCondition : Expectation {
    SearchCondition(Expectation expectation) : Expectation(std::move(expectation)) {}

    /// Whether any state has had a value to compare. Copies share it.
    std::shared_ptr<std::atomic<bool>> was_compared = std::make_shared<std::atomic<bool>>();
};

struct Options {
    Setup setup;
    /// In ticks, so that a search finds the same on any machine. The default depends on the game.
    std::optional<std::int64_t> budget;
    /// With either, the game's own goals, breaches and dead ends are left out.
    std::optional<SearchCondition> until;
    std::optional<SearchCondition> never;
    /// Whether an adventure's unrelated puzzles are searched apart.
    bool reduce = true;
    /// Called many times a second. Returning false ends the search, which keeps what it has found.
    std::function<bool(const Progress&)> on_progress;
};

struct Jump {
    std::string move;
    int frame = 0;
    Vec3 at;
    /// The timing window: the number of consecutive frames on which the jump succeeds.
    int window = 0;
};

struct Route {
    /// The lines of a .play file, all but its `game`.
    std::string play_lines;
    int ticks = 0;
    std::vector<Vec3> path;
    std::vector<Jump> jumps;
    /// For an adventure, its steps in words.
    std::vector<std::string> steps;
    /// For a game that is neither a course nor an adventure, its input on each tick.
    std::vector<Input> inputs;
};

struct Finding {
    std::string name;
    /// False only for a goal. Its route, if it has one, is then the closest approach.
    bool reached = true;
    std::optional<Route> route;
    std::optional<Vec3> at;
    std::optional<float> distance;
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

/// A box that is too thin to show among the floor cells.
struct Wall {
    Vec3 at;
    Vec2 size;
    float yaw = 0;
};

struct Report {
    /// Every state was visited.
    bool exhaustive = false;
    bool interrupted = false;
    std::int64_t ticks = 0;
    std::int64_t budget = 0;
    /// The states or places that it reached, and those of them that it had no time to find a way out of.
    std::int64_t places = 0;
    std::int64_t undecided = 0;
    int rate = 60;

    std::vector<Finding> goals;
    std::vector<Finding> dead_ends;
    std::vector<Finding> breaches;
    std::vector<Finding> errors;
    /// The quickest way to respawn, and the edges that the player respawns by running over.
    std::optional<Finding> fall;
    std::vector<Vec3> fall_places;
    /// An endless series of respawns. It is no failure, since only the simplest escapes are tried.
    std::optional<Finding> respawn_loop;
    /// What can never occur in an adventure.
    std::vector<Finding> unused;
    std::vector<Message> warnings;
    /// For a condition that no state had a value for, so that it could not have been met.
    std::optional<Error> unchecked;

    std::vector<FloorCell> ground;
    std::vector<Wall> walls;
    /// Where the player starts, and the objects that the layout places.
    std::vector<std::pair<std::string, Vec3>> signs;
    /// A floor cell's side, in metres.
    float cell_size = 1;
    /// An adventure's puzzles, for Graphviz.
    std::string graph;

    bool passed() const {
        return std::ranges::all_of(goals, &Finding::reached) && dead_ends.empty() && breaches.empty() &&
               errors.empty() && !unchecked;
    }
};

/// Throws an Error if the game cannot start, or a condition or a `SolverMove` will not do.
Report solve(const Content& content, const Options& options, JobPool& jobs);

} // namespace tickyard::solve
