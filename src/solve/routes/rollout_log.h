#pragma once

#include "solve/routes/rollout.h"

namespace tickyard::solve {

/// In metres.
inline constexpr float longest_run = 30;

/// Steps the bots of one task, and notes in its rollout where they arrive, what they meet and how they end.
class RolloutLog {
public:
    RolloutLog(Rollout& rollout, const SearchState& known);

protected:
    Bot start_segment(const Move& move);

    void begin_again();

    /// False if there is no going on.
    bool step(Bot& bot);

    LocationInfo locate(const Bot& bot);

    const LocationInfo& info_at(Index arrival) const;

    const LocationInfo& last() const;

    /// The arrival from which a jump with this run-up counts as a way on. That is the last one, unless the facts have
    /// changed since the run-up began: the jump may avoid the change, which the last arrival can no longer do.
    Index source_of(const Segment& run_up) const;

    /// Returns the location, if it is a known one.
    const Location* arrive(const Bot& bot, LocationInfo info);

    /// Returns the location, if it lands at a known one.
    const Location* land(Bot& bot);

    Rollout& rollout_;
    const Task& task_;
    const SearchState& known_;
    std::vector<float> closest_;
    /// The goals that it might come nearer to, and the conditions.
    std::vector<std::size_t> watched_;
    const Bot start_;
    const Level& level_;
    const Gait& gait_;
    const FactReader::Reading first_reading_;
    const Location& home_;
    /// The latest arrival of the segment that is being played, and where the player last stood.
    Index from_ = no_index;
    Vec3 ground_;
    /// The facts at that arrival.
    std::optional<FactReader::Reading> reading_;
    int wasted_ = 0;

private:
    void record_approach(const Bot& bot, std::size_t objective, float distance);
    void note_objectives(const Bot& bot, const Footing& before);
};

} // namespace tickyard::solve
