#pragma once

#include "core/outputs.h"
#include "review/game_cache.h"
#include "review/totals.h"

namespace tickyard::review {

/// Writes `STEM.play`, a test that fails with the error, and returns its path. Its game is the cache's stand-in, or
/// else `STEM.replay`, which it writes too. If the error came after a jump, the test starts there, from `STEM.save`.
/// Throws an Error if it cannot.
std::filesystem::path write_error_test(const std::filesystem::path& playthrough, const Event& error,
                                       const std::filesystem::path& stem, GameCache& games, Outputs& outputs);

/// Deletes those three, if an earlier review wrote them and the test has not been touched.
void remove_error_test(const std::filesystem::path& stem, const Outputs& outputs);

} // namespace tickyard::review
