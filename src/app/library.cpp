#include "app/library.h"

#include "core/disk.h"
#include "core/letter_case.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/transformed.h"
#include "formats/zip.h"
#include "host/folders.h"
#include "sim/campaign.h"
#include "timeline/replay_files.h"

#include <fmt/ranges.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

using objects::Kind;

bool has_ending_of(const fs::path& file, const Kind& kind) {
    return std::ranges::count(kind.endings, lower_case(file.extension().string())) > 0;
}

/// By its ending alone. Null if it is of none.
const Kind* kind_of(const fs::path& file) {
    const auto found = std::ranges::find_if(
        kinds(), [&](const Kind* kind) { return kind->recognises == nullptr && has_ending_of(file, *kind); });
    return found != kinds().end() ? *found : nullptr;
}

/// By what is in it, if several kinds have its ending.
const Kind* kind_of_main_file(const fs::path& file, FunctionRef<std::string()> read) {
    try {
        for (const Kind* kind : kinds()) {
            if (kind->recognises != nullptr && has_ending_of(file, *kind) && kind->recognises(read())) {
                return kind;
            }
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): loading reports it
    }
    return kind_of(file);
}

/// A Tiled map often has its tilesets beside its folder, so it is read as a part of the game that it is in, if any.
fs::path folder_of_map(const fs::path& file) {
    constexpr int furthest = 4;
    std::error_code ignored;
    fs::path folder = file.parent_path();
    for (int step = 0; step < furthest; ++step, folder = normal_path(folder / "..")) {
        if (fs::is_regular_file(folder / "game.lua", ignored)) {
            return folder;
        }
    }
    return file.parent_path();
}

/// The folder that its paths start from.
fs::path folder_of(const fs::path& file, const Kind* kind) {
    if (const std::string ending = lower_case(file.extension().string()); ending == ".tmx" || ending == ".tmj") {
        return folder_of_map(file);
    }
    const bool is_a_part = kind != nullptr && !kind->parts_folder.empty() &&
                           full_path(file).parent_path().filename() == kind->parts_folder;
    return is_a_part ? normal_path(file.parent_path() / "..") : file.parent_path();
}

/// The first file that there is with this name and a kind's ending. Each kind's usual ending comes before any other, so
/// that game.lua is found before its map, game.ldtk.
std::optional<fs::path> with_an_ending(const fs::path& stem, FunctionRef<bool(const fs::path&)> exists) {
    for (const bool usual : {true, false}) {
        for (const Kind* kind : kinds()) {
            for (const std::string_view ending : std::span(kind->endings).first(usual ? 1 : kind->endings.size())) {
                if (fs::path file = fs::path(stem) += ending; exists(file)) {
                    return file;
                }
            }
        }
    }
    return std::nullopt;
}

std::optional<fs::path> with_an_ending(const fs::path& stem) {
    std::error_code ignored;
    return with_an_ending(stem, [&](const fs::path& file) { return fs::is_regular_file(file, ignored); });
}

Identity identity_of(const Kind* kind, std::string name, const LoadedGame& loaded, const Files& files) {
    return {std::string(kind != nullptr ? kind->name : ""), std::move(name),
            loaded.content ? loaded.content->info().title : "", files.fingerprint(),
            loaded.content ? loaded.content->info().id : ""};
}

/// The main file is called `game`, or else as the zip's folder is.
LoadedGame load_from_zip(const fs::path& file, Diagnostics& diagnostics) {
    try {
        Unzipped zip = unzipped(read_file(file));
        const std::string name = zip.folder.empty() ? file.stem().string() : zip.folder;
        const auto exists = [&](const fs::path& path) { return zip.files.contains(path.generic_string()); };
        std::optional<fs::path> main = with_an_ending("game", exists);
        main = main ? main : with_an_ending(name, exists);
        if (!main) {
            throw Error("this zip has no game.layout, game.lua or game.yaml", "unzip it, and name the game's file");
        }
        const Kind* kind = kind_of_main_file(*main, [&] { return zip.files.at(main->generic_string()); });
        MemoryFiles files(std::move(zip.files));
        LoadedGame loaded{.content = load_content(files, kind->name, main->generic_string(), diagnostics),
                          .file = file,
                          .bytes = static_cast<std::size_t>(files.spent()),
                          .edition = Edition::exported,
                          .files = std::make_shared<const FileSet>(files.take_read()),
                          .main_file = main->generic_string()};
        loaded.identity = identity_of(kind, name, loaded, files);
        return loaded;
    } catch (const Error& error) {
        diagnostics.error(error, {display_path(file)});
        return {.file = file};
    }
}

std::string known_endings() {
    const auto each = transformed(
        kinds(), [](const Kind* kind) { return fmt::format("{} ({})", fmt::join(kind->endings, " or "), kind->noun); });
    return fmt::format("a game's file name ends in {}", fmt::join(each, ", "));
}

} // namespace

Library::Library(const fs::path& examples) : examples_(examples.empty() ? program_folder() / "examples" : examples) {
    std::error_code ignored;
    if (!examples.empty() && !fs::is_directory(examples, ignored)) {
        throw Error(fmt::format("there is no folder {}", display_path(examples)));
    }
    if (fs::is_symlink(examples_, ignored)) {
        examples_ = resolved_path(examples_);
    }
}

std::map<std::string, fs::path> Library::examples() const {
    std::map<std::string, fs::path> found;
    std::error_code ignored;
    for (const fs::path& path : fs::directory_iterator(examples_, ignored)) {
        if (const std::optional<fs::path> file = with_an_ending(path / "game")) {
            found[path.filename().string()] = *file;
        } else if (kind_of(path) != nullptr) {
            found[path.stem().string()] = path;
        }
    }
    return found;
}

fs::path Library::find(const std::string& game, const fs::path& base) const {
    std::error_code ignored;
    fs::path path = fs::exists(base / game, ignored) ? base / game : base / typed_path(game);
    const bool folder = fs::is_directory(path, ignored);
    if (!folder && fs::exists(path, ignored)) {
        return path;
    }
    if (const std::optional<fs::path> file = with_an_ending(path / "game")) {
        return *file;
    }

    std::vector<std::string> names;
    for (const auto& [name, file] : examples()) {
        if (name == game) {
            return file;
        }
        names.push_back(name);
    }
    if (const std::optional<fs::path> file = with_an_ending(base / game)) {
        return *file;
    }
    if (folder) {
        throw Error(fmt::format("the folder {} has no game.layout, game.lua or game.yaml", display_path(path)),
                    "name the game's file itself");
    }
    throw Error(fmt::format("there is no file, folder or example called '{}'", game), suggest(game, names));
}

LoadedGame Library::unpack(const GamePack& pack, const fs::path& replay, Diagnostics& diagnostics) const {
    LoadedGame loaded = load_pack(pack, diagnostics);
    loaded.file = replay;
    loaded.edition = Edition::replay;
    return loaded;
}

LoadedGame Library::load_from_replay(const fs::path& file, Diagnostics& diagnostics) const {
    try {
        Diagnostics heard_again;
        const Replay replay = open_replay(file, heard_again);
        return load_version(replay, replay.version_of(0), *this);
    } catch (const Error& error) {
        diagnostics.error(error, {"tickyard"});
        return {.file = file};
    }
}

LoadedGame Library::load(const fs::path& file, Diagnostics& diagnostics) const {
    if (is_replay_file(file)) {
        return load_from_replay(file, diagnostics);
    }
    if (lower_case(file.extension().string()) == ".zip") {
        return load_from_zip(file, diagnostics);
    }
    std::error_code ignored;
    const Kind* kind = kind_of_main_file(file, [&] { return fs::is_other(file, ignored) ? "" : read_file(file); });
    const fs::path folder = folder_of(file, kind);
    DiskFiles files(folder);
    LoadedGame loaded{.file = file, .folder = folder, .edition = edition_, .feedback = feedback_};
    try {
        if (kind == nullptr) {
            if (lower_case(file.extension().string()) == ".save") {
                throw Error("this is a save, not a game", "tickyard play GAME --load " + display_path(file));
            }
            throw Error("this is no kind of game that this version plays", known_endings());
        }
        const fs::path within = folder != file.parent_path()
                                    ? full_path(file).lexically_relative(full_path(folder / "."))
                                    : file.filename();
        loaded.main_file = within.generic_string();
        loaded.content = load_content(files, kind->name, loaded.main_file, diagnostics);
        warn_of_letter_case(folder, files.stamps(), diagnostics);
    } catch (const Error& error) {
        diagnostics.error(error, {display_path(file)});
    }
    loaded.sources = files.stamps();
    loaded.files = std::make_shared<const FileSet>(files.take_read());
    loaded.bytes = static_cast<std::size_t>(files.spent());
    loaded.lazy_times = files.lazy_times();
    loaded.identity = identity_of(kind, name_of_game(file), loaded, files);
    return loaded;
}

std::shared_ptr<const Content> load_content(Files& files, std::string_view kind, const std::string& main_file,
                                            Diagnostics& diagnostics) {
    const Place whole{files.display_name(main_file)};
    const auto load_level = [&](const std::string& path, const Place& named_at) -> std::shared_ptr<const Content> {
        const bool is_main = named_at.file.empty();
        try {
            if (!is_main && !files.read(path)) {
                throw Error(fmt::format("there is no level {}", files.display_name(path)),
                            "paths start from the game's folder");
            }
            const auto named = std::ranges::find(kinds(), kind, &Kind::name);
            const Kind* own = is_main && named != kinds().end() ? *named : kind_of(path);
            if (own == nullptr) {
                throw Error("this is no kind of game that this version plays");
            }
            return own->load(files, path, diagnostics);
        } catch (const Error& error) {
            diagnostics.error(error, is_main ? whole : named_at);
            return nullptr;
        }
    };
    try {
        return load_campaign(main_file, load_level);
    } catch (const Error& error) {
        diagnostics.error(error, whole);
        return nullptr;
    }
}

LoadedGame load_pack(const GamePack& pack, Diagnostics& diagnostics) {
    MemoryFiles files(pack.files);
    Diagnostics found;
    LoadedGame loaded{.content = load_content(files, pack.identity.kind, pack.main_file, found),
                      .identity = pack.identity,
                      .file = pack.identity.name,
                      .bytes = static_cast<std::size_t>(files.spent()),
                      .edition = pack.release ? Edition::release : Edition::exported,
                      .files = std::make_shared<const FileSet>(files.take_read()),
                      .main_file = pack.main_file,
                      .feedback = pack.feedback};
    if (found.errors() > 0) {
        diagnostics.add(found);
    }
    return loaded;
}

Replay open_replay(const fs::path& file, Diagnostics& diagnostics) {
    Replay replay = read_replay(file, diagnostics);
    replay.stores.emplace_back(data_folder() / "replays");
    return replay;
}

objects::Api whole_api() {
    objects::Api api = objects::common_api();
    for (const Kind* kind : kinds()) {
        kind->add_api(api);
    }
    return api;
}

bool is_play_file(const fs::path& file) {
    return lower_case(file.extension().string()) == ".play";
}

} // namespace tickyard
