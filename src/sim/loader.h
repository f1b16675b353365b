#pragma once

#include "core/disk.h"
#include "core/field_list.h"
#include "core/files.h"
#include "sim/content.h"

namespace tickyard {

/// Which game a save or a replay was made in.
struct Identity {
    std::string kind;
    /// Its file's name, or its folder's.
    std::string name;
    std::string title;
    /// Of all its files' bytes.
    Hash fingerprint = 0;
    /// See `Content::id`.
    std::string id;

    /// Ids decide, if both have one. Otherwise a game may be renamed or edited and still be itself, but not both at
    /// once unless its title stays. A file's name stands in for a missing title, and shows nothing.
    bool same_game(const Identity& other) const {
        if (kind != other.kind || (!id.empty() && !other.id.empty())) {
            return kind == other.kind && id == other.id;
        }
        return name == other.name || fingerprint == other.fingerprint ||
               (title == other.title && !std::filesystem::path(title).has_extension());
    }

    TICKYARD_FIELDS(kind, name, title, fingerprint, id)
};

/// Its main file's name, or its folder's if that is `game`.
inline std::string name_of_game(const std::filesystem::path& file) {
    return (file.stem() == "game" ? full_path(file).parent_path().filename() : file.stem()).string();
}

/// How a game has reached whoever is playing it.
enum class Edition : std::uint8_t {
    /// As its author's own files.
    source,
    /// Inside a program of its own, for play-testers, who may rewind and inspect it.
    exported,
    /// Inside a program or a page, for players, who get none of an author's tools.
    release,
    /// Inside a replay, which anyone may have made.
    replay,
};

/// A game's files, gathered to travel inside a page, a program or a replay.
struct GamePack {
    Identity identity;
    /// A key of `files`.
    std::string main_file;
    /// See `Edition::release`.
    bool release = false;
    /// Each one's bytes, by its path from the game's folder.
    std::map<std::string, std::string> files;
    /// The address of the collector that its play may be sent to, or empty.
    std::string feedback;
};

struct LoadedGame {
    /// Null if it did not load.
    std::shared_ptr<const Content> content;
    Identity identity;
    std::filesystem::path file;
    /// The one that its paths start from.
    std::filesystem::path folder;
    /// Every file that loading looked for, found or not.
    std::vector<FileStamp> sources;
    /// Changes when a file is saved that is not wholly in the fingerprint.
    Hash lazy_times = 0;
    /// About how much memory its content takes.
    std::size_t bytes = 0;
    Edition edition = Edition::source;
    /// The files that loading read. Null for a game that has none, such as one in C++.
    std::shared_ptr<const FileSet> files;
    /// A key of `files`.
    std::string main_file;
    /// As in a pack.
    std::string feedback;

    /// Of one of its files, from its folder.
    std::filesystem::path inner_path(const std::filesystem::path& path) const {
        return full_path(path).lexically_relative(full_path(folder / "."));
    }
};

/// The role that knows the kinds of game, so that nothing else has to.
class Loader {
public:
    virtual ~Loader() = default;

    /// Each one's main file, by name.
    virtual std::map<std::string, std::filesystem::path> examples() const = 0;

    /// The main file of a game given as a file, a folder or an example's name. Paths start from `base`. Throws an Error
    /// that lists the examples.
    virtual std::filesystem::path find(const std::string& game, const std::filesystem::path& base) const = 0;

    /// Reports what is wrong, and throws nothing. Several threads may load at once.
    virtual LoadedGame load(const std::filesystem::path& file, Diagnostics& diagnostics) const = 0;

    /// The same for the files that a replay carries. The result's `file` is the replay's.
    virtual LoadedGame unpack(const GamePack& /*pack*/, const std::filesystem::path& replay,
                              Diagnostics& diagnostics) const {
        diagnostics.error({display_path(replay)}, "this program plays only its own game");
        return {};
    }
};

} // namespace tickyard
