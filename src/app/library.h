#pragma once

#include "objects/kind.h"
#include "timeline/replay.h"

namespace tickyard {

/// The build writes this function from the list of kinds in src/CMakeLists.txt.
std::span<const objects::Kind* const> kinds();

/// Finds games by path or by name, and loads each as its kind.
class Library final : public Loader {
public:
    /// An empty folder means the examples that came with the program.
    explicit Library(const std::filesystem::path& examples);

    /// Of the games that it loads from now on.
    void set_edition(Edition edition, std::string feedback) {
        edition_ = edition;
        feedback_ = std::move(feedback);
    }

    std::map<std::string, std::filesystem::path> examples() const override;
    std::filesystem::path find(const std::string& game, const std::filesystem::path& base) const override;
    LoadedGame load(const std::filesystem::path& file, Diagnostics& diagnostics) const override;
    LoadedGame unpack(const GamePack& pack, const std::filesystem::path& replay,
                      Diagnostics& diagnostics) const override;

private:
    LoadedGame load_from_replay(const std::filesystem::path& file, Diagnostics& diagnostics) const;

    std::filesystem::path examples_;
    Edition edition_ = Edition::source;
    std::string feedback_;
};

/// A game of the kind that `Identity::kind` names, from its main file. Reports what is wrong, and is then null.
std::shared_ptr<const Content> load_content(Files& files, std::string_view kind, const std::string& main_file,
                                            Diagnostics& diagnostics);

/// Its author saw the warnings and nobody else can act on them, so it reports only a game that does not load.
LoadedGame load_pack(const GamePack& pack, Diagnostics& diagnostics);

/// As `read_replay`. It also looks for the game's files among those of this machine's own replays.
Replay open_replay(const std::filesystem::path& file, Diagnostics& diagnostics);

bool is_play_file(const std::filesystem::path& file);

/// What scripts can call in any kind of game, for the reference and for editors.
objects::Api whole_api();

} // namespace tickyard
