// Input scripts and .play files, as data.
#pragma once

#include "core/source_text.h"
#include "sim/content.h"
#include "timeline/expectation.h"

namespace tickyard {

namespace action {

/// What `press`, `release` and `tap` name.
struct Pressed {
    Buttons buttons;
    /// Whether the game has them is not known until it runs.
    std::vector<std::string> actions;
};
struct Press : Pressed {};
struct Release : Pressed {};
struct Tap : Pressed {};
struct Type {
    std::string text;
};
struct Wheel {
    std::int8_t notches;
};
struct SetStick {
    bool left;
    Stick stick;
};
struct Steer {
    int percent;
    std::vector<Vec2> points;
};
struct Connect {
    bool present;
};
struct Send {
    std::string command;
    /// If the next line expects it to be refused, what the reason must have in it.
    std::optional<std::string> refusal;
};

} // namespace action

struct InputEvent {
    enum class Timing : std::uint8_t {
        /// On frame `frames`.
        at,
        /// `frames` after the event before.
        after,
        /// On the first frame after the event before on which the game waits for the player.
        then,
    };

    int line = 0;
    Timing timing = Timing::at;
    int frames = 0;
    /// From 0.
    int player = 0;
    std::variant<action::Press, action::Release, action::Tap, action::SetStick, action::Steer, Look, Pointer,
                 action::Type, action::Wheel, action::Connect, action::Send, Expectation>
        action;

    /// Whether it says what ought to be so, and fails if that is not.
    bool is_check() const;
};

struct InputScript {
    SourceText source;
    /// What a .play file's `game` line says, and which line that is.
    std::string game;
    int game_line = 0;
    /// The same for its `load` line: a save to start from, in place of the setup.
    std::string save;
    int save_line = 0;
    Setup setup;
    std::vector<InputEvent> events;

    bool has_checks() const { return std::ranges::any_of(events, &InputEvent::is_check); }
};

/// Reports every mistake, and leaves out the lines that have them.
InputScript parse_input_script(SourceText source, Diagnostics& diagnostics);

} // namespace tickyard
