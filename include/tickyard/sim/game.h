// The contract. A game's state is a value, and a tick is a pure function of state and input; everything that the
// engine offers is written once against this.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/core/hash.h"
#include "tickyard/core/jobs.h"
#include "tickyard/core/value.h"
#include "tickyard/sim/input.h"
#include "tickyard/sim/scene.h"

#include <optional>
#include <span>

namespace tickyard {

/// What became of a command.
struct Outcome {
    enum class Result : std::uint8_t { done, ignored, refused };

    /// From 0.
    int player = 0;
    std::string command;
    Result result = Result::done;
    /// Why it was refused, or the answer to one that was done.
    std::string reason;
};

/// Something that a game's script printed, or should be warned of.
struct Message {
    Place place;
    std::string text;
    bool warning = false;
    std::string hint;
};

/// Something that happened in a tick, for `tickyard review` to count and to put on its plan.
struct Mark {
    /// `unanswered` is something that a player tried, and for which the game had only a stock reply.
    enum class Kind : std::uint8_t { own, goal, death, unanswered };

    std::string name;
    /// With none, it is where the first player is.
    std::optional<Vec3> at;
    Kind kind = Kind::own;
};

/// A game's request to go on in another of its files.
struct LevelChange {
    std::string file;
    Value carry;
};

/// What a player has chosen for one game on one machine. It is no part of the state, so only a view can read it.
struct Preferences {
    /// From 0 to 1.
    float music = 1;
    float effects = 1;
    bool full_screen = false;
    /// How many times as fast as usual spoken lines go by.
    float text_speed = 1;

    bool operator==(const Preferences&) const = default;

    static void fields(auto& self, auto&& field) {
        field("music", self.music);
        field("effects", self.effects);
        field("full_screen", self.full_screen);
        field("text_speed", self.text_speed);
    }
};

/// A game's request that the window quit, change a preference, or show its page of controls.
struct WindowRequest {
    enum class Kind : std::uint8_t { quit, music, effects, full_screen, controls, text_speed };

    Kind kind = Kind::quit;
    /// Whose window, from 0. With none, it is everyone's.
    std::optional<int> player;
    /// For `full_screen`, anything but 0 is on.
    float value = 0;
    /// The value is added to a volume or a speed, or else full screen is toggled.
    bool relative = false;
};

/// What a game wants of one player's keyboard and mouse at the moment.
struct InputMode {
    /// It wants `Input::text`.
    bool reads_text = false;
    /// The keys that type do nothing else.
    bool only_text = false;
    /// It shows a menu, so the pointer counts in the HUD's units and a touch screen needs no sticks.
    bool in_menu = false;
};

/// What a tick may borrow, and where it says what happened.
struct Tick {
    JobPool& jobs;
    std::vector<Outcome> outcomes;
    /// Each plays once. A tick that is run again, for a rewind or a rollback, is not heard.
    std::vector<Sound> sounds;
    std::vector<Message> messages;
    std::optional<LevelChange> next_level;
    /// As with sounds, those of a tick that is run again do nothing.
    std::vector<WindowRequest> requests;
    std::vector<Mark> marks;
};

/// Who is looking.
struct Viewer {
    /// From 0.
    int player = 0;
    /// Degrees of mouse look, right and up positive, that the state has not had yet. Adding them in the view lets the
    /// camera answer the mouse on every frame, and not only on every tick.
    Vec2 unsent_look;
    /// A camera to use in place of the game's own.
    std::optional<Camera> camera;
    /// The debug layers that are switched on, by the names that the game's debug pages give them.
    std::vector<std::string> layers;
    /// The scene is only to be blended from, so all but its camera and what has an id may be left out.
    bool only_motion = false;
    Preferences preferences;
    /// In the units of an overlay whose `least_screen` fits. Only in a web page can it be less than 1280 x 720.
    Vec2 screen{1280, 720};
    /// The scene's `targets` are shown as buttons beside the picture.
    bool lists_targets = false;

    bool shows(std::string_view layer) const { return std::ranges::find(layers, layer) != layers.end(); }
};

/// The role of a game whose players can be steered by a script, or which makes them wait.
class Scriptable {
public:
    virtual ~Scriptable() = default;

    /// What a script's `then` waits for.
    virtual bool waits_for_player() const { return true; }

    /// Whether any script fails if one of its commands is refused. Otherwise only a test does.
    virtual bool refusals_fail() const { return false; }

    /// The way from a player to a point of the world, as the left stick sees it: right and forward, in metres.
    virtual Vec2 bearing(int player, Vec2 point) const = 0;

    /// For a referee: where a player is, as seen from above, and the command that puts its sender at such a point.
    virtual std::optional<Vec2> whereabouts(int /*player*/) const { return std::nullopt; }
    virtual std::string command_to_move(Vec2 /*point*/) const { return {}; }

    /// The same, where the referee also knows the height.
    virtual std::string command_to_place(Vec3 feet) const { return command_to_move({feet.x, feet.y}); }
};

/// What the engine's own kinds offer the debug menu.
class Inspectable;

class Game {
public:
    virtual ~Game() = default;

    /// Ticks a second.
    virtual int rate() const = 0;

    /// One fixed tick, with one input a player. It reads no clock, no file and no global. If the game's own
    /// rules fail it throws an Error, after which only a clone from before is any good.
    virtual void step(std::span<const Input> inputs, Tick& tick) = 0;

    /// Adds what there is to see to an empty scene. If it throws an Error, what it has added can still be shown.
    virtual void view(Scene& scene, const Viewer& viewer) const = 0;

    /// All state and no content. `to_value` in fields.h does the work.
    virtual Value save() const = 0;

    /// Throws an Error, and changes nothing, if the value is no state of this game.
    virtual void load(const Value& state) = 0;

    /// Of the state, never the content.
    virtual Hash hash() const = 0;

    /// A named value by its dotted path; the empty path gives them all.
    virtual std::optional<Value> probe(std::string_view path) const = 0;

    /// For a probe that can only be one of some names, or a list of them: all those names. A test that compares it with
    /// any other is then refused as a slip. Empty for any other probe.
    virtual std::vector<std::string> probe_choices(std::string_view /*path*/) const { return {}; }

    /// Cheap: clones share the content.
    virtual std::unique_ptr<Game> clone() const = 0;

    /// A few short lines on where things stand, for the end of a run.
    virtual std::string summary() const { return {}; }

    /// The part of the state that the host keeps between runs, and gives to the next start. Null for nothing.
    virtual Value saved() const { return {}; }

    /// Replaces that part with the host's, which is newer after a load or a rewind, or if another window has changed
    /// it.
    virtual void set_saved(const Value& /*saved*/) {}

    /// Runs the part of `view` that can fail and no more, so that a test finds such a mistake with no picture.
    virtual void rehearse_view() const {}

    /// Whether it wants `Input::pointer`. The window then leaves the mouse free.
    virtual bool uses_pointer() const { return false; }

    virtual InputMode input_mode(int /*player*/) const { return {}; }

    /// How many players need a picture of their own. Above 1 the screen is split, and `view` is asked for each.
    virtual int screens() const { return 1; }

    /// For a game that is made of several files, the one that is being played.
    virtual const Game& current_level() const { return *this; }

    /// Anything outside the state that has changed when it should not have, to explain a failed sync test.
    virtual std::vector<Message> hidden_state() const { return {}; }

    virtual const Scriptable* scriptable() const { return nullptr; }
    virtual const Inspectable* inspectable() const { return nullptr; }
};

} // namespace tickyard
