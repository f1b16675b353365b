#include "app/exported_game.h"

#include "app/command_line.h"
#include "core/os/os.h"
#include "core/platform.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

class PackLoader final : public Loader {
public:
    explicit PackLoader(const GamePack& pack) : pack_(pack) {}

    std::map<std::string, fs::path> examples() const override { return {}; }

    /// A .play file names the game's main file or its folder, as a path from itself.
    fs::path find(const std::string& game, const fs::path& /*base*/) const override {
        const fs::path last = typed_path(game).filename();
        if (!last.empty() && last != "." && last != ".." && last != pack_.identity.name &&
            last != fs::path(pack_.main_file).filename()) {
            throw Error(fmt::format("this program plays only {}, and not '{}'", pack_.identity.title, game));
        }
        return pack_.identity.name;
    }

    LoadedGame load(const fs::path& /*file*/, Diagnostics& diagnostics) const override {
        LoadedGame loaded = load_pack(pack_, diagnostics);
        // Saves are kept by id. A name alone, such as `jam`, could be another author's too.
        if (Identity& identity = loaded.identity; identity.id.empty()) {
            identity.id = identity.name + " " + identity.title;
        }
        return loaded;
    }

private:
    const GamePack& pack_;
};

} // namespace

int run_exported_game(const GamePack& pack, std::vector<std::string> arguments) {
    const std::string command = shell_word((on_windows ? "" : "./") + os::program_file().filename().string());
    CommandLine line(command, pack.identity.title,
                     fmt::format("{} (tickyard " TICKYARD_VERSION ")", pack.identity.title));
    return line.run_own_game(PackLoader(pack),
                             {.name = pack.identity.name, .command = command, .for_players = pack.release},
                             std::move(arguments));
}

} // namespace tickyard
