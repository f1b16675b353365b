// What to try next. Nothing is ever ruled out, only put off: what is likely to lead somewhere new comes first.
#pragma once

#include "solve/course/rollout.h"
#include "solve/course/survey.h"

#include <queue>
#include <unordered_set>

namespace tickyard::solve {

class Frontier {
public:
    Frontier(SearchState& known, const Survey& survey, const course::World& start);

    /// `from` is the location that it was reached from.
    void add_location(Index location, Index from);
    void add_take_off(const Rollout::TakeOff& take_off, Index parent, Index location, Index landmark);

    /// From a location that is wanted. Those that it passes over are set aside until `restore_skipped`.
    std::optional<Task> next(FunctionRef<bool(const Location&)> is_wanted);
    void restore_skipped();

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

    const LocationInfo& info_at(Index node) const {
        return known_.graph.locations[known_.graph.nodes[node].location].info;
    }

    void push(const Task& task, int rank, float extra = 0);
    void add_aims(Index node, const LocationInfo& info);

    /// Whether he has been in that block with each of these facts, though not perhaps with all at once.
    bool is_familiar(Hash block, const LocationInfo& info) const;
    bool is_done(const Landmark& landmark, Vec3 point, const LocationInfo& info) const;

    /// As things stand now, and under which name its tries are counted.
    std::pair<int, Hash> rank_of(const Task& task) const;
    int rank_by_floors(const Task& task, const LocationInfo& info) const;
    int tries(Hash key) const;

    SearchState& known_;
    const Survey& survey_;
    bool scripted_;
    float ticks_a_metre_;
    /// Metres. How far and how high a leap is taken to go at most.
    float reach_;
    float rise_;

    std::priority_queue<Entry> entries_;
    std::vector<Entry> skipped_;
    std::uint32_t serial_ = 0;
    std::unordered_map<Hash, int> visits_;
    std::unordered_map<Hash, int> tries_;
    std::unordered_set<Hash> seen_;
};

} // namespace tickyard::solve
