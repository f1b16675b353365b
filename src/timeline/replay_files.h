// The game that a replay carries. A replay is whole if it has all its files, and thin if it leaves them in a store.
#pragma once

#include "core/function_ref.h"
#include "timeline/replay.h"

namespace tickyard {

/// Loads the game as it was in one version of a replay. Throws an Error if it cannot. `version` may be null.
LoadedGame load_version(const Replay& replay, const GameVersion* version, const Loader& loader);

/// Gives a file's bytes by its digest, or nothing.
using FileFinder = FunctionRef<std::optional<std::string>(const std::string& digest)>;

/// The replay with the files that it lacks at its end. Throws an Error if it is damaged, or one cannot be found.
std::string made_whole(std::string bytes, const std::string& name, FileFinder find);

/// The same, with a game's own files.
std::string made_whole(std::string bytes, const FileSet& files);

/// The same in place, from the store beside it. It does nothing if that has been done.
void make_whole(const std::filesystem::path& file);

/// Undoes that, and puts the files back into the store.
void make_thin(const std::filesystem::path& file);

/// Of all its versions.
std::vector<std::string> digests_in(const Replay& replay);

} // namespace tickyard
