#include "solve/course/atlas.h"

#include <numeric>

namespace tickyard::solve {

Index Atlas::find(Hash key) const {
    const auto found = places_.find(key);
    return found != places_.end() ? found->second : no_index;
}

Index Atlas::add_node(Index parent, const Leg& leg, Index spot) {
    nodes.push_back({parent, leg, nodes.empty() ? 0 : nodes[parent].ticks + leg.ticks, spot});
    return static_cast<Index>(nodes.size() - 1);
}

Index Atlas::add_spot(Standing standing, Index node) {
    const auto index = static_cast<Index>(spots.size());
    places_[standing.key] = index;
    spots.push_back({std::move(standing), node});
    return index;
}

void Atlas::keep(Index node, std::unique_ptr<Pilot> pilot) {
    if (!pilot || !clones_.try_emplace(node, std::move(pilot)).second) {
        return;
    }
    clone_order_.push_back(node);
    if (clone_order_.size() > most_clones_) {
        clones_.erase(clone_order_.front());
        clone_order_.pop_front();
    }
}

Pilot Atlas::pilot_at(Index node, std::int64_t& ticks) const {
    std::vector<const Leg*> legs;
    for (; !is_kept(node); node = nodes[node].parent) {
        legs.push_back(&nodes[node].leg);
    }
    Pilot pilot(node == 0 ? start_ : *clones_.at(node));
    for (; !legs.empty(); legs.pop_back()) {
        pilot.play(*legs.back());
        ticks += legs.back()->ticks;
    }
    return pilot;
}

std::vector<Leg> Atlas::legs_to(Index node) const {
    std::vector<Leg> legs;
    for (; node != 0; node = nodes[node].parent) {
        legs.push_back(nodes[node].leg);
    }
    std::ranges::reverse(legs);
    return legs;
}

void Atlas::link(Index from, Index to) {
    std::vector<Index>& sources = spots[to].sources;
    if (spots[to].safe) {
        make_safe(from);
    } else if (from != to && !spots[from].safe && std::ranges::count(sources, from) == 0) {
        sources.push_back(from);
    }
}

void Atlas::make_safe(Index spot) {
    if (spots[spot].safe) {
        return;
    }
    for (std::vector<Index> waiting{spot}; !waiting.empty();) {
        Spot& next = spots[waiting.back()];
        waiting.pop_back();
        next.safe = true;
        std::ranges::copy(std::exchange(next.sources, {}), std::back_inserter(waiting));
    }
}

std::vector<std::vector<Index>> Atlas::dead_regions() const {
    std::vector<bool> hopeful(spots.size());
    std::vector<Index> waiting;
    for (Index index = 0; index < spots.size(); ++index) {
        if (spots[index].safe || spots[index].pending > 0) {
            waiting.push_back(index);
        }
    }
    while (!waiting.empty()) {
        const Index next = waiting.back();
        waiting.pop_back();
        if (!hopeful[next]) {
            hopeful[next] = true;
            std::ranges::copy(spots[next].sources, std::back_inserter(waiting));
        }
    }

    std::vector<Index> leaders(spots.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader = [&](Index index) {
        for (; leaders[index] != index; index = leaders[index]) {
            leaders[index] = leaders[leaders[index]];
        }
        return index;
    };
    for (Index index = 0; index < spots.size(); ++index) {
        for (const Index source : spots[index].sources) {
            if (!hopeful[index] && !hopeful[source]) {
                const auto [low, high] = std::minmax({leader(index), leader(source)});
                leaders[high] = low;
            }
        }
    }
    std::map<Index, std::vector<Index>> by_leader;
    for (Index index = 0; index < spots.size(); ++index) {
        if (!hopeful[index]) {
            by_leader[leader(index)].push_back(index);
        }
    }
    std::vector<std::vector<Index>> regions;
    regions.reserve(by_leader.size());
    for (auto& [first, region] : by_leader) {
        regions.push_back(std::move(region));
    }
    return regions;
}

} // namespace tickyard::solve
