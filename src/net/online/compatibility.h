// What two machines must have in common before they can play by exchanging input alone.
#pragma once

#include "sim/loader.h"

namespace tickyard::net {

struct CompatibilityInfo {
    struct File {
        /// From the game's folder.
        std::string path;
        Hash hash = 0;

        bool operator==(const File&) const = default;

        static void fields(auto& self, auto&& field) {
            field("path", self.path);
            field("hash", self.hash);
        }
    };

    /// The program's.
    std::string version;
    Identity game;
    /// Only to say which differs: the game's fingerprint decides.
    std::vector<File> files;
    /// Of some hard sums, and of half a second of this game on made-up input.
    Hash self_test = 0;

    static void fields(auto& self, auto&& field) {
        field("version", self.version);
        field("game", self.game);
        field("files", self.files);
        field("self_test", self.self_test);
    }
};

CompatibilityInfo compatibility_of(const LoadedGame& loaded, std::string version, JobPool& jobs);

/// Why the two cannot play together, if they cannot.
std::optional<Error> mismatch(const CompatibilityInfo& host, const CompatibilityInfo& guest);

} // namespace tickyard::net
