#pragma once

#include "review/questions.h"
#include "review/tracker.h"

#include <set>

namespace tickyard::review {

/// Watches one game tick by tick, and fills in its playthrough.
class Observer {
public:
    /// The questions must outlast it.
    Observer(const Questions& questions, int players);
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    /// The game starts here, or has been put here from somewhere else.
    void arrive(const Game& game, const LoadedGame& files);

    /// After each tick.
    void follow(const Game& game, std::span<const Input> inputs, std::vector<Mark>& marks);

    /// At this moment and, unless it has a place, where the first player is.
    Event& add(Event event);
    void add_error(const Error& error);

    /// The game is about to be put back to an earlier moment.
    void leave_for_the_past();

    const LevelView& level() const { return level_.value(); }
    bool has_finished() const { return out_.finished; }
    int ticks() const { return out_.ticks; }

    Playthrough finish();

private:
    void enter_level(const Game& game);
    void drop_trackers(bool lost);
    std::size_t visit_with_player();
    /// Returns whether any player moved.
    bool follow_players(bool has_marked_death);
    void follow_marks(std::vector<Mark>& marks);
    void follow_ending(const Game& game);
    void follow_stillness(bool is_active);
    void add_death(Vec3 at);
    void add_step(Event::Kind kind, const std::string& name);
    void ask(const Game& game);

    const Questions& questions_;
    Playthrough out_;
    /// Stands in for an event that there is no room for.
    Event dropped_;
    Hash version_ = 0;
    std::optional<Expectation> goal_;
    std::optional<LevelView> level_;
    std::string level_name_;
    double tick_seconds_ = 0;
    std::int64_t scripts_clock_ = 0;

    std::vector<std::optional<Tracker>> trackers_;
    std::map<std::string, Tracker::HeatIndex> heat_;
    /// Where the first player was last seen in this level.
    std::optional<Vec3> at_;
    std::set<std::tuple<Event::Kind, std::string, std::string>> steps_;
    std::string newest_item_;
    bool is_adventure_ = false;
    bool is_over_ = false;
    std::optional<double> marked_death_at_;
    /// Begins when the player stops.
    Event stillness_;
    std::vector<Input> last_inputs_;

    std::vector<char> truths_;
    std::set<std::string> probes_seen_;
    /// For each series, the ticks that must lie between two of its points.
    std::vector<int> spacings_;
};

} // namespace tickyard::review
