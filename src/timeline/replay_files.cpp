#include "timeline/replay_files.h"

#include "core/binary.h"
#include "core/text.h"
#include "tickyard/core/fields.h"
#include "timeline/replay_blocks.h"

#include <fmt/core.h>

#include <regex>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

Value whole_block() {
    return Value::Map{{"whole", true}};
}

bool was_made_whole(const fs::path& file) {
    const std::string mark = encode_value(whole_block());
    const std::uintmax_t size = fs::file_size(file);
    return size > mark.size() && read_part(file, size - mark.size(), mark.size()) == mark;
}

Error missing_file(const std::string& replay, std::string_view path) {
    return {Place{replay}, fmt::format("it lacks the game's file '{}'", printable(path, 200)),
            "it has been taken from beside the folder 'files'. There, 'tickyard export OLD.replay NEW.replay' makes a "
            "copy that stands alone"};
}

/// The blocks that would make it whole, and the offset at which they go.
std::pair<std::size_t, std::string> missing_blocks(std::string_view bytes, const std::string& name, FileFinder find) {
    const StoredFile stored = read_stored(bytes, replay_format, name);
    std::map<std::string, std::string> paths;
    for (const Value& block : stored.blocks) {
        if (const Value* version = block.child("version")) {
            for (const auto& [path, digest] : from_value<GameVersion>(*version).files) {
                paths.emplace(digest, path);
            }
        }
    }
    for (const Value& block : stored.blocks) {
        if (const Value* digest = block.child("file")) {
            paths.erase(from_value<std::string>(*digest));
        }
    }
    if (paths.empty()) {
        return {bytes.size(), ""};
    }
    StoredWriter writer(stored);
    for (const auto& [digest, path] : paths) {
        std::optional<std::string> file = find(digest);
        if (!file) {
            throw missing_file(name, path);
        }
        writer.add(file_block(digest, std::move(*file)));
    }
    writer.add(whole_block());
    return {stored.ends.back(), writer.take()};
}

} // namespace

LoadedGame load_version(const Replay& replay, const GameVersion* version, const Loader& loader) {
    if (version == nullptr || version->files.empty()) {
        throw Error(Place{replay.name},
                    fmt::format("it does not carry its game, '{}'", printable(replay.identity.name, 200)),
                    "a replay of Tickyard 0.1.0, of a game in C++ or of a very large game needs that game too, as in "
                    "'tickyard play GAME --replay FILE'");
    }
    GamePack pack{version->identity, version->main_file};
    // Files that Tickyard writes are named after a game.
    static const std::regex unsafe(R"([\x00-\x1f/\\:]|^\.)");
    pack.identity.name = std::regex_replace(pack.identity.name.substr(0, 100), unsafe, "_");
    std::uint64_t size = 0;
    for (const auto& [path, digest] : version->files) {
        std::optional<std::string> bytes = replay.file(digest);
        if (!bytes) {
            throw missing_file(replay.name, path);
        }
        size += bytes->size();
        if (size > Files::most_memory) {
            throw Error(Place{replay.name}, "its game's files are too large");
        }
        pack.files[path] = std::move(*bytes);
    }
    Diagnostics diagnostics;
    LoadedGame loaded = loader.unpack(pack, replay.name, diagnostics);
    if (!loaded.content) {
        const Error error = diagnostics.first_error().value();
        throw Error(Place{replay.name}, "its game does not load: " + printable(describe(error.place(), error.what())));
    }
    return loaded;
}

std::string made_whole(std::string bytes, const std::string& name, FileFinder find) {
    const auto [offset, blocks] = missing_blocks(bytes, name, find);
    return bytes.replace(offset, std::string::npos, blocks);
}

std::string made_whole(std::string bytes, const FileSet& files) {
    return made_whole(std::move(bytes), "the replay", [&](const std::string& digest) {
        const auto found =
            std::ranges::find_if(files, [&](const auto& file) { return digest_of(file.second) == digest; });
        return found != files.end() ? std::optional(found->second.read()) : std::nullopt;
    });
}

void make_whole(const fs::path& file) {
    if (was_made_whole(file)) {
        return;
    }
    const FileStore store(file.parent_path());
    const auto [offset, blocks] = missing_blocks(read_file(file), display_path(file),
                                                 [&](const std::string& digest) { return store.get(digest); });
    if (!blocks.empty()) {
        fs::resize_file(file, offset);
        OutputFile output(file, OutputFile::Mode::append);
        output.write(blocks);
        output.flush();
    }
}

void make_thin(const fs::path& file) {
    if (!was_made_whole(file)) {
        return;
    }
    const StoredFile stored = read_stored(read_file(file), replay_format, display_path(file));
    const FileStore store(file.parent_path());
    std::size_t kept = std::max<std::size_t>(stored.blocks.size(), 2) - 1;
    for (; kept > 1 && stored.blocks[kept - 1].child("bytes") != nullptr; --kept) {
        const auto bytes = from_value<std::string>(*stored.blocks[kept - 1].child("bytes"));
        if (const std::string digest = digest_of(bytes); !store.get(digest)) {
            write_file(store.folder() / digest, bytes);
        }
    }
    const fs::file_time_type time = fs::last_write_time(file);
    fs::resize_file(file, stored.ends.at(kept - 1));
    fs::last_write_time(file, time);
}

std::vector<std::string> digests_in(const Replay& replay) {
    std::vector<std::string> digests;
    for (const auto& [tick, event] : replay.events) {
        if (const auto* version = std::get_if<GameVersion>(&event)) {
            std::ranges::transform(version->files, std::back_inserter(digests), &GameVersion::File::digest);
        }
    }
    return digests;
}

} // namespace tickyard
