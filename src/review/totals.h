// What all the playthroughs come to. It grows with the game and with what can happen in it, and not with their number.
#pragma once

#include "review/playthrough.h"

#include <set>

namespace tickyard::review {

/// A moment of the playthrough at that place of the list.
struct Moment {
    std::size_t playthrough = 0;
    int tick = 0;
};

/// Seconds, counted in tenths.
class Times {
public:
    void add(double seconds);
    int count() const { return count_; }
    /// Null if there are none. A share of 0.5 is the median.
    Value quantile(double share) const;

private:
    std::map<std::int64_t, int> counts_;
    int count_ = 0;
};

/// A level, a goal, an item, a condition or the finish.
struct FunnelStep {
    Event::Kind kind = Event::Kind::level;
    std::string name;
    std::string level;
    /// When each session first reached it.
    Times times;
    /// The sessions that did not finish, and reached no new step after this one.
    int last_for = 0;
};

/// Events that are the same thing: one error, one mark, or one thing that was tried.
struct Group {
    /// The one that came soonest in its session.
    Event example;
    Moment moment;
    int count = 0;
    int sessions = 0;
};

struct LevelTotals {
    /// Without its heat.
    Visit visit;
    /// For each version of the files, how many sessions played it, and a moment in the first of those.
    std::map<Hash, std::pair<int, Moment>> versions;
    std::map<std::array<float, 3>, Heat> heat;
    int flights = 0;

    /// A moment in the version that most sessions played.
    Moment example() const;
};

struct Totals {
    Identity game;
    int expected = 0;
    int sessions = 0;
    int finished = 0;
    /// Those that were also played in their own files, how many of them finished there, and how many changed.
    int compared = 0;
    int finished_before = 0;
    int changed = 0;
    int unreadable = 0;
    int skipped = 0;
    int diverged = 0;
    int abridged = 0;
    Times lengths;
    std::set<Hash> versions;
    std::map<Event::Kind, int> counts;

    std::vector<FunnelStep> funnel;
    /// By name alone, whichever level they are in.
    std::map<std::string, Times> goals;
    /// In the order in which they were first seen.
    std::vector<LevelTotals> levels;
    std::map<std::pair<Event::Kind, std::string>, Group> groups;
    std::vector<std::string> watched;
    std::vector<std::string> conditions;
    std::set<std::string> probes_seen;

    void add(const Playthrough& playthrough, std::size_t index);

    /// Puts the funnel in the order in which sessions went through it.
    void sort_funnel();

    /// The commonest first.
    std::vector<const Group*> groups_of(Event::Kind kind) const;
};

/// What events of one kind have in common if they are one group.
std::string cause_of(const Event& event);

} // namespace tickyard::review
