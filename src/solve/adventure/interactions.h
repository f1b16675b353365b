// What a player can do in an adventure, and which elements each interaction depends on and changes.
//
// A slice is a set of elements that holds all that any interaction depends on which changes one of them. Whatever
// happens outside it then makes no difference inside, so a search of it may leave the other interactions out and still
// misses nothing.
#pragma once

#include "adventure/world.h"
#include "tickyard/core/hash.h"

#include <set>

namespace tickyard::solve {

/// Places among the story's elements. One past the last stands for the room, the end, and any choice or keypad.
using Elements = std::set<std::size_t>;

// Keys for the things that may or may not ever occur. A room is the state of an id that is empty.
Hash occurrence_of(const adventure::Element& owner, const adventure::Action& action);
Hash occurrence_of(std::string_view line);
Hash occurrence_of(std::string_view id, std::string_view state);

struct Interaction {
    adventure::Verb verb = adventure::Verb::go;
    /// Null for a hint.
    const adventure::Element* owner = nullptr;
    const adventure::Element* target = nullptr;
    /// Null for a default reply.
    const adventure::Action* action = nullptr;
    const adventure::Line* hint = nullptr;

    Elements reads;
    Elements writes;
    /// All that could occur by it.
    std::vector<Hash> occurrences;
    bool may_finish = false;

    std::string command() const;
    bool is_possible(const adventure::World& world) const;
};

class Interactions {
public:
    explicit Interactions(const adventure::Story& story);

    const std::vector<Interaction>& all() const { return all_; }

    /// Their places in `all`. Of several verbs for one action, only the first.
    std::vector<std::size_t> possible(const adventure::World& world) const;

    /// The smallest with the progress of the game and these.
    Elements slice_with(Elements wanted) const;
    Elements everything() const;

    /// Whether a default reply changes anything, so that it matters whose turn it is.
    bool replies_matter() const { return replies_matter_; }

private:
    void add(Interaction interaction, const std::vector<const adventure::Steps*>& effects, std::size_t list);
    void add_actions(const adventure::Element& owner);
    void add_replies(adventure::Verb verb);

    const adventure::Story& story_;
    std::vector<Interaction> all_;
    /// For each element those that it owns, and then for each room its hints.
    std::vector<std::vector<std::size_t>> lists_;
    std::map<std::size_t, std::vector<std::size_t>> writers_;
    bool replies_matter_ = false;
};

} // namespace tickyard::solve
