#pragma once

#include "export/game_pack.h"

namespace tickyard {

/// The whole of a program that `export` wrote. The arguments leave out its own name. Returns the exit status.
int run_exported_game(const GamePack& pack, std::vector<std::string> arguments);

} // namespace tickyard
