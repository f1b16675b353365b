#pragma once

#include "timeline/run.h"

#include <gmock/gmock.h>

namespace tickyard::testing {

using Folder = std::map<std::string, std::string>;

/// A game with scripts, played a tick at a time under the sync test. Its main file is game.layout, game.yaml or
/// game.lua.
class LuaRig {
public:
    explicit LuaRig(const Folder& files, const std::string& script = "", const Setup& setup = {}, bool sync = true);
    explicit LuaRig(const char* lua, const std::string& script = "") : LuaRig(Folder{{"game.lua", lua}}, script) {}

    /// Anything that the run then has to say fails the test.
    LuaRig& play(int ticks);

    /// The same, but returns what it has to say.
    std::string complaints(int ticks);

    /// What the console answers, at the cost of a tick.
    std::string ask(const std::string& code);

    /// A probe, as text and as a number.
    std::string text(const std::string& path) const;
    double operator[](const std::string& path) const;

    void reload(const Folder& files);
    Scene scene() const;
    Run& run() { return *run_; }

private:
    JobPool jobs_{1};
    Diagnostics diagnostics_;
    std::unique_ptr<Run> run_;
};

/// A Lua game of 320 x 180 pixels.
inline LuaRig flat_rig(const std::string& lua, const std::string& script = "") {
    return LuaRig(Folder{{"game.lua", "Game { pixels = { 320, 180 } }\n" + lua}}, script);
}

/// Sends it with the next tick.
inline Outcome send(LuaRig& rig, const std::string& command) {
    rig.run().tick(std::array{Input{.commands = {command}}});
    return rig.run().outcomes().at(0);
}

LoadedGame loaded(const Folder& files, Diagnostics& diagnostics);

/// A save from tests/fixtures, in the game there that it is of, and then so many ticks with no input.
std::unique_ptr<Game> fixture_played_on(const std::string& game, const std::string& save, int ticks);

/// All that is said in loading a game, starting it, playing two ticks and looking at it.
std::string complaints_of(const Folder& files);

inline std::string lua_complaints(const std::string& lua) {
    return complaints_of({{"game.lua", lua}});
}

/// An expression's value, as the console shows it.
std::string evaluated(const std::string& code);

} // namespace tickyard::testing
