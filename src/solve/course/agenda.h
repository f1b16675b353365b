// What to try next. Nothing is ever ruled out, only put off: what is likely to lead somewhere new comes first.
#pragma once

#include "solve/course/outing.h"
#include "solve/course/survey.h"

#include <queue>
#include <unordered_set>

namespace tickyard::solve {

class Agenda {
public:
    Agenda(Knowledge& known, const Survey& survey, const course::World& start);

    /// `from` is the spot that it was reached from.
    void add_spot(Index spot, Index from);
    void add_launch(const Outing::Launch& launch, Index parent, Index spot, Index landmark);

    /// From a spot that is wanted. Those that it passes over are set aside until `recall`.
    std::optional<Task> next(FunctionRef<bool(const Spot&)> is_wanted);
    void recall();

    bool has_stood_in(Vec3 point) const { return visits_.contains(cell_of(point)); }

private:
    struct Entry {
        int rank = 0;
        float score = 0;
        std::uint32_t serial = 0;
        /// Most are runs, and need only their node.
        Index node = 0;
        std::shared_ptr<const Task> task;

        bool operator<(const Entry& other) const {
            return std::tie(rank, score, serial) > std::tie(other.rank, other.score, other.serial);
        }
    };

    const Standing& standing_at(Index node) const { return known_.atlas.spots[known_.atlas.nodes[node].spot].standing; }

    void push(const Task& task, int rank, float extra = 0);
    void add_aims(Index node, const Standing& standing);

    /// Whether he has been in that block with each of these facts, though not perhaps with all at once.
    bool is_familiar(Hash block, const Standing& standing) const;
    bool is_done(const Landmark& landmark, Vec3 point, const Standing& standing) const;

    /// As things stand now, and under which name its tries are counted.
    std::pair<int, Hash> rank_of(const Task& task) const;
    int promise_of(const Task& task, const Standing& standing) const;
    int tries(Hash key) const;

    Knowledge& known_;
    const Survey& survey_;
    bool scripted_;
    float ticks_a_metre_;
    /// Metres. How far and how high a leap is taken to go at most.
    float reach_;
    float rise_;

    std::priority_queue<Entry> entries_;
    std::vector<Entry> set_aside_;
    std::uint32_t serial_ = 0;
    std::unordered_map<Hash, int> visits_;
    std::unordered_map<Hash, int> tries_;
    std::unordered_set<Hash> seen_;
};

} // namespace tickyard::solve
