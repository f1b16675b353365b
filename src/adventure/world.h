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
    /// What the commands of this tick have marked. Empty between ticks.
    std::vector<Mark> marks;
    /// For each of the story's elements, the place of its state among its states, or an integer's value.
    std::vector<std::int32_t> values;
    /// What was played with ids that the story no longer has.
    SetAside set_aside;

    const Room& room() const { return *story->room(state.player.room); }
    /// With the barriers that are up.
    const Ground& ground(const Room& of) const { return story->ground(of, barriers_in(of)); }
    const Ground& ground() const { return ground(room()); }
    BarrierSet barriers_in(const Room& of) const;

    /// Begins the story afresh in a room, at an origin if there is one.
    void start(const Room& first, const Element* origin, std::uint64_t seed);

    /// For a character, this is its entry in the present room if it has one. Null if there is no such id.
    /// `player` is whoever is being played, unless something has that id.
    const Element* element(std::string_view id) const;
    const Element& player() const { return *element(state.player.id); }

    /// Its place in `values`. All of a character's entries share one.
    std::size_t slot_of(const Element& element) const;

    /// Of an element that has states.
    const ElementState& element_state(const Element& element) const;
    void set_state(const Element& element, int element_state);

    bool is_player(const Element& element) const { return element.id == state.player.id; }
    /// By the character who is being played.
    bool is_carried(const Element& element) const;
    /// Whether it is in the player's room, seen or not.
    bool is_in_room(const Element& element) const;
    /// The room's own elements, and the characters who have come to it. The player is not among them.
    std::vector<const Element*> elements_in_room() const;
    /// The other characters that the player can switch to.
    std::vector<const Element*> other_players() const;
    /// Whether it is to be seen in this room.
    bool is_here(const Element& element) const;
    bool is_playing(const Element& element) const;
    bool holds(const Conditions& conditions) const;

    /// The middle of its bottom edge.
    Vec2 place_of(const Element& element) const;
    /// A character's size there.
    float scale_at(Vec2 point) const;

    const Costume& costume_of(const Element& character) const;
    Person person(const Element& character) const;
    Person& edit_person(const Element& character);
    const ElementOverride& change(const Element& element) const;
    ElementOverride& edit_change(const Element& element);

    /// The entry that a verb sets off, with or without a target. Null if none matches.
    const Action* action_for(std::string_view verb, const Element& owner, const Element* target) const;

    /// Those that a dialog's task offers, or would.
    std::vector<const DialogLine*> choices(const RunningAction& task) const;
    /// The task whose choices are open. Null if there is none.
    const RunningAction* chooser() const;
    std::vector<const DialogLine*> choices() const {
        return chooser() != nullptr ? choices(*chooser()) : std::vector<const DialogLine*>();
    }
    bool in_dialog() const;
    bool in_cutscene() const;
    /// Whether a click is ignored, because of a lock, a cutscene or a script that has the input.
    bool is_locked() const { return state.locks > 0 || in_cutscene() || script_has_input(); }
    bool script_has_input() const { return state.script_has_input || !objects().menus.empty(); }
    /// Whether any action is running in the player's thread.
    bool is_busy() const { return std::ranges::count(state.tasks, "", &RunningAction::thread) > 0; }
    bool is_speaking() const { return std::ranges::count(state.speech, "", &Speech::thread) > 0; }

    /// The cutscene is then played to its end within this tick.
    void skip_cutscene() { skips_ = true; }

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
    /// The same play in another version of the files.
    World carried_into(std::shared_ptr<const Story> next) const;

    /// No stick moves the player, so steering has always arrived.
    Vec2 bearing(int /*player*/, Vec2 /*point*/) const override { return {}; }

private:
    /// All who play share the one character.
    int player_count() const override { return most_players; }
    void begin_tick(Tick& tick) override;
    const objects::Command* command_named(std::string_view name) const override;
    void with_environment(std::span<const Input> inputs, FunctionRef<void(objects::Environment&)> visit) override;
    void end_tick(Tick& tick) override;
    void play_cutscene_out(Tick& tick);

    /// Keeps all of a saved state that the story still has, apart from its scripts'.
    void read_story_state(const Value& saved);

    Value::Map save_own() const override;
    std::optional<Value> own_probe(std::string_view path) const override;
    std::vector<std::string> own_probe_choices(std::string_view path) const override;
    std::vector<std::string> own_probes_to_expect() const override;
    std::string own_summary() const override;
    std::vector<DebugPage> own_debug_pages(int player) const override;
    std::optional<Pick> own_pick(Vec3 origin, Vec3 direction) const override;

    /// False between ticks.
    bool skips_ = false;
};

/// What is said behind the player by someone who has been left in another room is not.
inline bool is_heard(const World& world, const Speech& speech) {
    return speech.thread.empty() || world.is_in_room(*world.element(speech.who));
}

/// What stands for a choice in `State::spent`.
std::string key_of(const Element& dialog, const DialogLine& entry, const DialogLine& choice);

/// What stands for a dialog's entry in `RunningAction::mark`. Empty past the last.
std::string mark_of(const Element& dialog, int line);

} // namespace tickyard::adventure
