// Each key has a record in `games/` of where its game was last played and what it was like. A game with a new key
// inherits from a record of the same game whose file is no longer there, so a move is followed and a copy starts
// afresh.
#include "host/game_data.h"

#include "core/disk.h"
#include "core/stored_file.h"
#include "host/launcher/recent_games.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <regex>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr StoredFormat record_format{"game", 1};

struct GameRecord {
    Identity identity;
    std::string path;

    static void fields(auto& self, auto&& field) {
        field("game", self.identity);
        field("path", self.path);
    }
};

struct KeptFile {
    fs::path path;
    std::string key;
    /// The rest of its name.
    std::string ending;
};

std::string key_from(std::string_view name, Hash hash) {
    return fmt::format("{}-{:08x}", name, hash >> 32);
}

std::string key_by_path(const LoadedGame& game) {
    // A game that is built into its program has no files, and is the same from any folder.
    return key_from(game.identity.name, game.sources.empty() ? 0 : hash_bytes(resolved_path(game.file).string()));
}

fs::path record_file(const fs::path& data_folder, const std::string& key) {
    return data_folder / "games" / (key + ".game");
}

std::optional<GameRecord> read_record(const fs::path& data_folder, const std::string& key) {
    try {
        const std::optional<Value> value = read_stored_value(record_file(data_folder, key), record_format);
        return value ? std::optional(from_value<GameRecord>(*value)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // it is written again
    }
}

/// Of all games, the newest first.
std::vector<KeptFile> kept_files(const fs::path& data_folder) {
    static const std::regex pattern(R"((.*-[0-9a-f]{8})((-fly|-slot-\d+)?\.save|\.saved|\.controls|\.preferences))");
    std::vector<KeptFile> files;
    std::error_code ignored;
    for (const char* folder : {"saves", "saved", "controls"}) {
        for (const fs::path& path : fs::directory_iterator(data_folder / folder, ignored)) {
            const std::string name = path.filename().string();
            if (std::smatch parts; std::regex_match(name, parts, pattern)) {
                files.push_back({path, parts.str(1), parts.str(2)});
            }
        }
    }
    std::ranges::sort(files, std::greater(), [](const KeptFile& file) { return stamp_of(file.path).time; });
    return files;
}

/// Whether the files under a key are this game's, from before it moved.
bool was_left_behind(const fs::path& data_folder, const std::string& key, const LoadedGame& game) {
    const Identity& now = game.identity;
    if (const std::optional<GameRecord> record = read_record(data_folder, key)) {
        // A title is too weak a sign here: most games begin as copies of a few.
        const Identity& then = record->identity;
        std::error_code ignored;
        return then.id.empty() && then.kind == now.kind &&
               (then.name == now.name || then.fingerprint == now.fingerprint) && !fs::exists(record->path, ignored);
    }
    // Format version 1 kept no records, so there is only the name to go by, and the launcher's list.
    return key.substr(0, key.rfind('-')) == now.name &&
           std::ranges::none_of(recent_games(data_folder), [&](const fs::path& other) {
               return key_from(now.name, hash_bytes(resolved_path(other).string())) == key;
           });
}

void inherit(const fs::path& data_folder, const std::string& key, const LoadedGame& game) {
    const std::vector<KeptFile> files = kept_files(data_folder);
    if (std::ranges::count(files, key, &KeptFile::key) > 0) {
        return;
    }
    auto earlier = std::ranges::find(files, key_by_path(game), &KeptFile::key);
    if (earlier == files.end()) {
        earlier = std::ranges::find_if(
            files, [&](const KeptFile& file) { return was_left_behind(data_folder, file.key, game); });
    }
    if (earlier == files.end()) {
        return;
    }
    // With no record the owner is only a guess, so the files stay for it too.
    std::error_code ignored;
    const bool certain = fs::remove(record_file(data_folder, earlier->key), ignored);
    for (const KeptFile& file : files) {
        const fs::path own = file.path.parent_path() / (key + file.ending);
        if (file.key == earlier->key && certain) {
            fs::rename(file.path, own);
        } else if (file.key == earlier->key) {
            write_file(own, read_file(file.path));
            fs::last_write_time(own, fs::last_write_time(file.path));
        }
    }
}

} // namespace

std::string data_key(const LoadedGame& game) {
    static const std::regex unsafe("[^A-Za-z0-9_-]");
    const std::string& id = game.identity.id;
    return id.empty() ? key_by_path(game) : key_from(std::regex_replace(id.substr(0, 40), unsafe, "_"), hash_bytes(id));
}

GameData::GameData(fs::path data_folder, const LoadedGame& game)
    : data_folder_(std::move(data_folder)), key_(data_key(game)) {
    if (game.sources.empty()) {
        return;
    }
    try {
        const std::optional<GameRecord> known = read_record(data_folder_, key_);
        if (!known) {
            inherit(data_folder_, key_, game);
        }
        if (const Value record = to_value(GameRecord{game.identity, resolved_path(game.file).string()});
            !known || to_value(*known) != record) {
            write_stored_value(record_file(data_folder_, key_), record_format, record);
        }
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): the replay's notice says that it is read-only
    }
}

} // namespace tickyard
