// What two machines must have in common before they can play by exchanging input alone.
#pragma once

#include "core/field_list.h"
#include "sim/loader.h"

namespace tickyard::net {

struct CompatibilityInfo {
    struct File {
        /// Relative to the game's folder.
        std::string path;
        Hash hash = 0;

        bool operator==(const File&) const = default;

        TICKYARD_FIELDS(path, hash)
    };

    /// Tickyard's version.
    std::string version;
    Identity game;
    /// These only name the file that differs. The game's fingerprint decides whether any does.
    std::vector<File> files;
    /// The hash of some delicate arithmetic, and of half a second of this game on generated input.
    Hash self_test = 0;

    TICKYARD_FIELDS(version, game, files, self_test)
};

CompatibilityInfo compatibility_of(const LoadedGame& loaded, std::string version, JobPool& jobs);

/// Why the two cannot play together, if they cannot.
std::optional<Error> mismatch(const CompatibilityInfo& host, const CompatibilityInfo& guest);

} // namespace tickyard::net
