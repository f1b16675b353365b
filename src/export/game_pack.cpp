#include "export/game_pack.h"

#include "core/stored_file.h"
#include "core/transformed.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr StoredFormat pack_format{"pack", 1};

struct PackHeading {
    Identity identity;
    std::string main_file;
    bool release = false;
    std::vector<std::string> paths;
    std::string feedback;

    static void fields(auto& self, auto&& field) {
        field("game", self.identity);
        field("main_file", self.main_file);
        field("release", self.release);
        field("paths", self.paths);
        field("feedback", self.feedback);
    }
};

} // namespace

GamePack pack_of(const LoadedGame& loaded, bool release) {
    GamePack pack{loaded.identity, loaded.main_file, release};
    if (loaded.files) {
        for (const auto& [path, file] : *loaded.files) {
            pack.files[path] = file.read();
        }
    }
    return pack;
}

std::string bytes_of(const GamePack& pack) {
    const PackHeading heading{pack.identity, pack.main_file, pack.release,
                              transformed(pack.files, [](const auto& file) { return file.first; }), pack.feedback};
    StoredWriter writer(pack_format);
    writer.add(to_value(heading));
    for (const auto& [path, bytes] : pack.files) {
        writer.add(bytes);
    }
    return writer.take();
}

GamePack parse_pack(std::string_view bytes, const std::string& name) {
    const auto incomplete = [&] {
        return Error(fmt::format("{} does not hold the whole of its game", name),
                     "copy it again from where it came from");
    };
    const StoredFile stored = read_stored(bytes, pack_format, name);
    if (stored.blocks.empty()) {
        throw incomplete();
    }
    const auto heading = from_value<PackHeading>(stored.blocks.front());
    if (stored.blocks.size() != heading.paths.size() + 1) {
        throw incomplete();
    }
    GamePack pack{heading.identity, heading.main_file, heading.release, {}, heading.feedback};
    for (std::size_t file = 0; file < heading.paths.size(); ++file) {
        pack.files[heading.paths[file]] = from_value<std::string>(stored.blocks[file + 1]);
    }
    return pack;
}

} // namespace tickyard
