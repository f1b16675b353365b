#pragma once

#include "sim/loader.h"

namespace tickyard {

struct Save {
    Identity identity;
    /// How the game began.
    Setup setup;
    Value state;

    static void fields(auto& self, auto&& field) {
        field("game", self.identity);
        field("setup", self.setup);
        field("state", self.state);
    }
};

/// The file is replaced only once the new one is whole.
void write_save(const std::filesystem::path& file, const Save& save);

/// Throws an Error that names the file.
Save read_save(const std::filesystem::path& file);

/// The same, and it must be of this game. `any_game` lets it be of another of the same kind.
Save read_save(const std::filesystem::path& file, const Identity& game, bool any_game = false);

/// Throws an Error for a setup that no run could have had.
void check_setup(const Setup& setup);

/// A new game in a save's state, adapted to the game's files if they have changed since.
std::unique_ptr<Game> restore(const LoadedGame& loaded, const Save& save);

} // namespace tickyard
