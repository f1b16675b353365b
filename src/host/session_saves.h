// What the window's keys and menus write to disk. Each says in a notice how it went.
#pragma once

#include "host/session.h"

namespace tickyard {

/// Returns whether it could.
bool save_game(Session& session, const std::filesystem::path& file);

void quick_save(Session& session);
void quick_load(Session& session);

/// Writes what has been played as a .play file.
void save_as_test(Session& session);

} // namespace tickyard
