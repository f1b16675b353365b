#pragma once

#include "adventure/state.h"
#include "adventure/story/story.h"
#include "objects/world.h"

namespace tickyard::adventure {

/// A story and how far it has got, with the questions that the rules, the view and the interface ask of the two.
class World final : public objects::WorldOf<World> {
public:
    /// With every element as it starts, and the player in no room yet.
    explicit World(std::shared_ptr<const Story> of);

    std::shared_ptr<const Story> story;
    State state;
    /// For each of the story's elements, the place of its state among its states, or an integer's value.
    std::vector<std::int32_t> values;
    /// What was played with ids that the story no longer has.
    SetAside set_aside;

    const Room& room() const { return *story->room(state.player.room); }
    const Ground& ground() const { return story->ground(room()); }

    /// For a character, this is its entry in the present room if it has one. Null if there is no such id.
    const Element* element(std::string_view id) const;

    /// Of an element that has states.
    const ElementState& element_state(const Element& element) const;
    void set_state(const Element& element, int element_state);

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
    const ElementOverride& change(const Element& element) const;
    ElementOverride& edit_change(const Element& element);

    /// The entry that a verb sets off, with or without a target. Null if none matches.
    const Action* action_for(Verb verb, const Element& owner, const Element* target) const;

    /// Those that a dialog's task offers, or would.
    std::vector<const DialogLine*> choices(const RunningAction& task) const;
    /// The task whose choices are open. Null if there is none.
    const RunningAction* chooser() const;
    std::vector<const DialogLine*> choices() const {
        return chooser() != nullptr ? choices(*chooser()) : std::vector<const DialogLine*>();
    }
    bool in_dialog() const;

    /// The window or keypad on top. Null if there is none.
    const Element* window() const;

    int rate() const override { return tick_rate; }
    void view(Scene& scene, const Viewer& viewer) const override;
    void load(const Value& saved) override;
    Hash hash() const override;
    bool uses_pointer() const override { return true; }
    bool waits_for_player() const override;
    bool refusals_fail() const override { return true; }
    std::optional<Vec3> position(int /*player*/) const override {
        return Vec3{state.player.at.x, state.player.at.y, 0};
    }
    /// No stick moves the player, so steering has always arrived.
    Vec2 bearing(int /*player*/, Vec2 /*point*/) const override { return {}; }

private:
    /// All who play share the one character.
    int player_count() const override { return most_players; }
    void begin_tick(Tick& tick) override;
    void end_tick(Tick& tick) override;

    Value::Map save_own() const override;
    std::optional<Value> own_probe(std::string_view path) const override;
    std::vector<std::string> own_probe_choices(std::string_view path) const override;
    std::vector<std::string> own_probes_to_expect() const override;
    std::string own_summary() const override;
    std::vector<DebugPage> own_debug_pages(int player) const override;
    std::optional<Pick> own_pick(Vec3 origin, Vec3 direction) const override;
};

/// What stands for a choice in `State::spent`.
std::string key_of(const Element& dialog, const DialogLine& entry, const DialogLine& choice);

/// What stands for a dialog's entry in `RunningAction::mark`. Empty past the last.
std::string mark_of(const Element& dialog, int line);

/// Keeps all of a saved state that the story still has. Throws an Error if it is no adventure's.
World load_world(std::shared_ptr<const Story> story, const Value& saved);

} // namespace tickyard::adventure
