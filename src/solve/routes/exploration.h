#pragma once

#include "solve/routes/findings.h"

namespace tickyard::solve {

/// The objects that are gone, in order.
std::vector<Hash> gone_at(const LocationInfo& info);

/// All that a search for routes has learnt. It plays rollouts, and takes in what they found.
class Exploration {
protected:
    Exploration(SearchContext& context, bool fine);

    void run_rollouts(std::vector<Rollout>& rollouts);

    /// For a bot that is in no level, at this node.
    void enter_level(Bot bot, Index node, Index from);

    SearchContext& context_;
    Report& report_;
    const bool is_course_;
    Levels levels_;
    SearchState known_;
    VisitedGraph& graph_ = known_.graph;
    Frontier frontier_;
    Sightings seen_;
    const bool has_way_out_;
    bool has_won_ = false;
    /// The locations from which the player respawns, loses or leaves the level, while the game has not been won.
    std::vector<Index> respawn_sources_;
    /// The objects that went as something else was used up.
    std::set<Hash> paid_for_;
    std::set<Index> waited_at_;
    std::set<Hash> respawn_kinds_;
    std::set<std::string> watched_endings_;

private:
    using Exit = Rollout::Exit;

    std::size_t clones_to_keep() const;
    /// `from` is `no_index` for the start.
    Index arrive(LocationInfo info, Index parent, const Segment& segment, std::unique_ptr<Bot> bot, Index from);
    void on_new_location(Index location, Index from);
    /// A level with no player to steer may be the credits, which end the game by themselves.
    void watch_ending(Bot bot, Index node, Index from);
    void merge(Rollout& rollout);
    bool is_sooner(const FoundNode& best, Index start, const Segment& segment) const;
    void merge(const Rollout::Approach& approach, Index start);
    void add_error(const Error& error, Index start, const Segment& segment);
    void merge(Exit& exit, Index start, Index from);
    void note_respawn(const Exit& exit, Index start, const LocationInfo& before);
};

} // namespace tickyard::solve
