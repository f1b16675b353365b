// A game as one program: a copy of Tickyard's own, which is here called the engine, followed by a pack.
//
// The engine has a line of text among its constants, the slot, which names its version and says where its pack is. In
// Tickyard itself the slot is blank. Exporting finds it in the copy and fills it in. Neither Windows nor Linux minds
// what follows a program's last section, so nothing else changes, and either system can export for the other.
#pragma once

#include "export/game_pack.h"

namespace tickyard {

/// `engine` is the bytes of Tickyard for any system, and `name` is what messages call those. Throws an Error if it is
/// of another version, or if the whole would be too large for a program to read.
std::string program_of(const GamePack& pack, std::string engine, const std::string& name);

/// The game that the running program was exported with, if it was. Throws an Error if that is damaged.
std::optional<GamePack> own_pack();

} // namespace tickyard
