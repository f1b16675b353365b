// What happened in one replay. A review first plays each replay into one of these, in a file of its own, and then makes
// the report in a few passes over those files. So it never holds more than a few, and any machine can make any of them.
#pragma once

#include "core/field_list.h"
#include "sim/loader.h"

namespace tickyard::review {

struct Event {
    enum class Kind : std::uint8_t {
        // The steps of the funnel. Each is noted only the first time.
        level,
        goal,
        item,
        finish,
        // The rest.
        when,
        mark,
        death,
        rewind,
        still,
        quit,
        note,
        error,
        unanswered,
        /// The first moment at which an edited game differs from the recorded one.
        change,
    };

    Kind kind = Kind::mark;
    /// The name of a level, a goal or a mark; or the words of a note, an error or a condition.
    std::string text;
    std::optional<Vec3> at;
    std::string level;
    /// The ticks and the seconds that had been played, including those that were rewound.
    int tick = 0;
    double seconds = 0;
    /// How long the player stood still.
    double duration = 0;
    /// Of an error.
    std::string file;
    int line = 0;
    std::string line_text;

    bool is_step() const { return kind <= Kind::when; }

    TICKYARD_FIELDS(kind, text, at, level, tick, seconds, duration, file, line, line_text)
};

constexpr std::array<std::string_view, 14> names_of(Event::Kind /*unused*/) {
    return {"level",  "goal",  "item", "finish", "when",  "mark",       "death",
            "rewind", "still", "quit", "note",   "error", "unanswered", "change"};
}

/// An unbroken piece of one player's path.
struct Stretch {
    /// A coordinate is kept in so many parts of the world's unit.
    static constexpr float steps_a_unit = 20;

    std::string level;
    /// Each point as its tick, x, y and z, less those of the point before.
    std::vector<std::int64_t> steps;

    TICKYARD_FIELDS(level, steps)
};

/// From leaving the ground to whatever ended that.
struct Flight {
    std::string level;
    int tick = 0;
    Vec3 from;
    Vec3 to;
    bool rose = false;
    /// It ended in a death, or was rewound on its way down.
    bool lost = false;

    TICKYARD_FIELDS(level, tick, from, to, rose, lost)
};

/// The time that was spent in one cell of a level.
struct Heat {
    /// Its middle. In 3D, the height is that of the ground where the cell was first entered.
    Vec3 at;
    float seconds = 0;

    TICKYARD_FIELDS(at, seconds)
};

/// A level that was played in.
struct Visit {
    std::string level;
    /// The first tick after which the level had a player, and the files that it was played in.
    int tick = 0;
    Hash version = 0;
    bool is_flat = false;
    /// The side of a cell of heat.
    float cell = 1;
    std::vector<Heat> heat;
    /// All that the level has, whether or not they were reached.
    std::vector<std::string> goals;

    TICKYARD_FIELDS(level, tick, version, is_flat, cell, heat, goals)
};

/// A probe that was watched.
struct Series {
    std::string path;
    /// Its changes, thinned out if there were many. The last one is always there.
    std::vector<int> ticks;
    std::vector<Value> values;
    std::optional<double> least;
    std::optional<double> greatest;

    TICKYARD_FIELDS(path, ticks, values, least, greatest)
};

/// How the replay went in its own files, when it has been given to an edited game.
struct Baseline {
    bool finished = false;
    /// Only if the edit changed it.
    std::vector<Stretch> paths;

    TICKYARD_FIELDS(finished, paths)
};

struct Playthrough {
    /// The replay's path, and how many replays all the shards had together.
    std::string name;
    int of = 0;
    /// Why it was not played, if it was not. One that is skipped has nothing wrong with it.
    std::string fault;
    bool is_skipped = false;

    Identity game;
    /// The fingerprints of the versions that were played.
    std::vector<Hash> versions;
    int ticks = 0;
    double seconds = 0;
    bool finished = false;
    /// The tick from which the game no longer did what was recorded, although its files are the same.
    std::optional<int> diverged_at;
    /// There were more events than it keeps.
    bool is_abridged = false;
    std::optional<Baseline> baseline;

    std::vector<Event> events;
    std::vector<Stretch> paths;
    std::vector<Flight> flights;
    std::vector<Visit> visits;
    std::vector<Series> series;
    /// The conditions that were asked, and the probes in them that ever had a value.
    std::vector<std::string> conditions;
    std::vector<std::string> probes_seen;

    TICKYARD_FIELDS(name, of, fault, is_skipped, game, versions, ticks, seconds, finished, diverged_at, is_abridged,
                    baseline, events, paths, flights, visits, series, conditions, probes_seen)
};

inline constexpr std::string_view playthrough_ending = ".reviewed";

/// A tape is a thin replay of what the review played, with no hashes and compressed. Its files are in the store beside
/// the playthrough's.
void write_playthrough(const std::filesystem::path& file, const Playthrough& playthrough, std::string_view tape);

/// A file that is damaged gives a playthrough with a `fault`.
Playthrough read_playthrough(const std::filesystem::path& file);

/// Throws an Error if the file is damaged.
std::string read_tape(const std::filesystem::path& file);

/// The points of a stretch, each with its tick.
std::vector<std::pair<int, Vec3>> points_of(const Stretch& stretch);

} // namespace tickyard::review
