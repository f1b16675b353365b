#pragma once

#include "timeline/input_script.h"

#include <deque>

namespace tickyard {

/// Plays an input script into a game, a frame at a time: call `inputs`, step the game, then call `check`.
class InputScriptRunner {
public:
    /// Reports lines for players or actions that there are not.
    InputScriptRunner(InputScript script, int players, std::span<const InputAction> actions, Diagnostics& diagnostics);

    /// Runs the lines that are due on the next frame.
    std::vector<Input> inputs(const Game& game);

    /// Passes over the frames before this one. What they hold down stays held, and their expectations are reported.
    void skip_to(int frame, const Game& game);

    /// Tests that frame's expectations, and reports its commands that the game refused.
    void check(const Game& game, std::span<const Outcome> outcomes);

    bool has_run_all() const { return next_ == input_script_.events.size(); }

    /// The last line has run and the game waits for the player.
    bool done(const Game& game) const;

    /// Reports the expectations that were never reached.
    void finish();

private:
    struct Pad {
        Input held;
        std::deque<Vec2> route;
        int percent = 100;
        int steered_at = 0;
    };

    bool is_due(const InputEvent& event, const Game& game) const;
    void run(const InputEvent& event, const Game& game, Input& once);
    void test(const Expectation& expectation, int line, const Game& game);
    void check_outcome(const InputEvent& event, const Outcome* outcome, const Game& game);

    InputScript input_script_;
    /// A refusal fails a test, and is only a warning in an input script that is no test.
    bool is_test_;
    Diagnostics& diagnostics_;
    std::vector<Pad> pads_;
    int frame_ = -1;
    /// The first event of this frame, the first that has not run, and the frame on which the last one did.
    std::size_t first_ = 0;
    std::size_t next_ = 0;
    int last_frame_ = -1;
};

/// Adds what a player does to what an input script does. A stick that is pushed wins, and buttons add.
void add_live(std::span<Input> scripted, std::span<const Input> live);

} // namespace tickyard
