#pragma once

#include "solve/adventure/expansion.h"

namespace tickyard::solve {

/// The actions, states, rooms and lines that are not among those that occurred. What is inside one is not listed again.
std::vector<Finding> unused_in(const adventure::Story& story, const std::unordered_set<Hash>& occurred);

/// Which puzzle makes which possible, learnt from the states in which each transition changed something.
class PuzzleGraph {
public:
    PuzzleGraph(const adventure::World& start, const Elements& slice);

    /// Call it in the order of a breadth-first search.
    void note(const Transition& transition, const adventure::World& before, const adventure::World& after);

    /// For Graphviz. An arrow that others imply is left out.
    std::string dot() const;

private:
    /// An element and its value; or one past the last element, and a room.
    using Assignment = std::pair<std::size_t, std::int32_t>;

    struct Puzzle {
        std::string label;
        /// The assignments that held every time it was solved, and did not hold at the start.
        std::vector<Assignment> needs;
        bool finishes = false;
    };

    std::vector<Assignment> assignments_of(const adventure::World& world) const;

    std::vector<std::int32_t> first_values_;
    std::string first_room_;
    std::string title_;
    Elements slice_;
    std::vector<Puzzle> puzzles_;
    std::map<std::string, std::size_t> places_;
    /// The puzzle that first made each true.
    std::map<Assignment, std::size_t> makers_;
};

} // namespace tickyard::solve
