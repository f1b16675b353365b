#pragma once

#include "solve/solve.h"
#include "support/lua_rig.h"

namespace tickyard::testing {

inline solve::Report solved(const Folder& files, const solve::Options& options = {}, int threads = 1) {
    Diagnostics diagnostics;
    const LoadedGame game = loaded(files, diagnostics);
    if (!game.content) {
        throw std::runtime_error(diagnostics.describe());
    }
    JobPool jobs(threads);
    return solve::solve(*game.content, options, jobs);
}

/// The game after a finding's script, whose expectations must hold.
struct Replayed : LuaRig {
    Replayed(const Folder& files, const solve::Finding& finding)
        : LuaRig(files, finding.route.value().play_lines, {}, false) {
        while (!run().over()) {
            play(1);
        }
    }
};

} // namespace tickyard::testing
