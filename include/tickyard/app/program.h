// Gives a game of your own the window, replays, saves, tests, search and online play.
//
//     int main(int argc, char** argv) {
//         return tickyard::run({.name = "pong", .start = start_pong}, argc, argv);
//     }
#pragma once

#include "tickyard/sim/game.h"

#include <functional>

namespace tickyard {

/// How a game begins.
struct Start {
    int players = 1;
    std::uint64_t seed = 0;
    /// From `--level`.
    std::optional<std::string> level;
    /// What the last run left in `Game::saved`.
    Value saved;
};

struct Program {
    /// One word: the command's name. Saves, replays and tests know the game by it.
    std::string name;
    /// For the window. Empty means the name.
    std::string title;
    /// Change it when the rules change. Machines play together only if theirs are the same.
    std::string version;
    /// The most that may play, up to `most_players`.
    int players = 1;
    /// For the help that F1 shows.
    std::vector<Control> controls;
    /// Any thread may call it. It may throw an Error.
    std::function<std::unique_ptr<Game>(const Start&)> start;
};

/// The whole command line. Returns the exit status.
int run(const Program& program, int argc, const char* const* argv);

} // namespace tickyard
