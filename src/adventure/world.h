#pragma once

#include "adventure/state.h"
#include "adventure/story/story.h"
#include "sim/set_aside.h"
#include "tickyard/core/value.h"

namespace tickyard::adventure {

/// A story and how far it has got, with the questions that the rules, the view and the interface ask of the two.
struct World {
    /// With every element as it starts, and the player in no room yet.
    explicit World(std::shared_ptr<const Story> of);

    std::shared_ptr<const Story> story;
    State state;
    /// For each of the story's elements, the place of its state among its states, or an integer's value.
    std::vector<std::int32_t> values;
    /// What was played with ids that the story no longer has.
    SetAside set_aside;
    /// For the next tick to pass on.
    std::vector<Message> warnings;

    const Room& room() const { return *story->room(state.player.room); }
    const Ground& ground() const { return story->ground(room()); }

    /// For a character, his entry in this room if he has one. Null if there is no such id.
    const Element* element(std::string_view id) const;

    /// Of an element that has states.
    const Guise& guise(const Element& element) const;
    void set_state(const Element& element, int guise);

    bool is_player(const Element& element) const { return element.id == story->player; }
    bool is_carried(const Element& element) const;
    /// Whether it is to be seen in this room.
    bool is_here(const Element& element) const;
    bool is_playing(const Element& element) const;
    bool holds(const Conditions& conditions) const;

    /// The middle of its bottom edge.
    Vec2 place_of(const Element& element) const;
    /// A character's size there.
    float scale_at(Vec2 point) const;

    Person person(const Element& character) const;
    Person& edit_person(const Element& character);
    const Change& change(const Element& element) const;
    Change& edit_change(const Element& element);

    /// The entry that a verb sets off, with or without a target. Null if none matches.
    const Action* action_for(Verb verb, const Element& owner, const Element* target) const;

    /// Those that a dialog's task offers, or would.
    std::vector<const Line*> choices(const Task& task) const;
    /// The task whose choices are open. Null if there is none.
    const Task* chooser() const;
    std::vector<const Line*> choices() const {
        return chooser() != nullptr ? choices(*chooser()) : std::vector<const Line*>();
    }
    bool in_dialog() const;

    /// The window or keypad on top. Null if there is none.
    const Element* window() const;
};

/// What stands for a choice in `State::spent`.
std::string key_of(const Element& dialog, const Line& entry, const Line& choice);

/// What stands for a dialog's entry in `Task::mark`. Empty past the last.
std::string mark_of(const Element& dialog, int line);

Value save_world(const World& world);

/// Keeps all of a saved state that the story still has. Throws an Error if it is no adventure's.
World load_world(std::shared_ptr<const Story> story, const Value& saved);

} // namespace tickyard::adventure
