#include "app/library.h"

#include "adventure/adventure_content.h"
#include "core/disk.h"
#include "core/letter_case.h"
#include "core/suggest.h"
#include "core/text.h"
#include "course/course.h"
#include "course/script/course_api.h"
#include "host/folders.h"
#include "objects/lua_game.h"
#include "sand/sand_content.h"
#include "sand/script/sand_api.h"
#include "sim/campaign.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

struct Kind {
    std::string_view name;
    std::string_view ending;
    std::shared_ptr<const Content> (*load)(Files& files, const std::string& path, Diagnostics& diagnostics);
};

constexpr std::array<Kind, 5> kinds{{
    {"course", ".layout",
     [](Files& files, const std::string& path, Diagnostics& diagnostics) -> std::shared_ptr<const Content> {
         return course::load_course(files, path, diagnostics);
     }},
    {"objects", ".lua", objects::load_lua_game},
    {"sand", ".yaml", sand::load_sand_game},
    {"sand", ".yml", sand::load_sand_game},
    {"sand", ".ldtk", sand::load_sand_game},
}};

constexpr Kind adventure_kind{"adventure", ".yaml", adventure::load_adventure};

/// Null if it is of none.
const Kind* kind_of(const fs::path& file) {
    const auto found = std::ranges::find(kinds, lower_case(file.extension().string()), &Kind::ending);
    return found != kinds.end() ? &*found : nullptr;
}

bool is_adventure_file(const fs::path& file) {
    const std::string ending = lower_case(file.extension().string());
    std::error_code ignored;
    try {
        return (ending == ".yaml" || ending == ".yml") && !fs::is_other(file, ignored) &&
               adventure::is_adventure(read_file(file));
    } catch (const Error&) {
        return false; // loading reports it
    }
}

/// The folder that its paths start from. A room in `rooms/` belongs to the folder above.
fs::path folder_of(const fs::path& file, const Kind* kind) {
    const bool in_rooms = full_path(file).parent_path().filename() == "rooms";
    return kind == &adventure_kind && in_rooms ? normal_path(file.parent_path() / "..") : file.parent_path();
}

std::optional<fs::path> main_file_in(const fs::path& folder) {
    std::error_code ignored;
    for (const char* name : {"game.layout", "game.yaml", "game.lua"}) {
        if (fs::is_regular_file(folder / name, ignored)) {
            return folder / name;
        }
    }
    return std::nullopt;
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
        if (const std::optional<fs::path> file = main_file_in(path)) {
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
    if (const std::optional<fs::path> file = main_file_in(path)) {
        return *file;
    }

    std::vector<std::string> names;
    for (const auto& [name, file] : examples()) {
        if (name == game) {
            return file;
        }
        names.push_back(name);
    }
    for (const Kind& kind : kinds) {
        if (fs::path file = base / (game + std::string(kind.ending)); fs::is_regular_file(file, ignored)) {
            return file;
        }
    }
    if (folder) {
        throw Error(fmt::format("the folder {} has no game.layout, game.lua or game.yaml", display_path(path)),
                    "name the game's file itself");
    }
    throw Error(fmt::format("there is no file, folder or example called '{}'", game), suggest(game, names));
}

LoadedGame Library::load(const fs::path& file, Diagnostics& diagnostics) const {
    const Kind* kind = is_adventure_file(file) ? &adventure_kind : kind_of(file);
    const fs::path folder = folder_of(file, kind);
    DiskFiles files(folder);
    LoadedGame loaded{.file = file, .folder = folder, .edition = edition_};
    try {
        if (kind == nullptr) {
            const std::string ending = lower_case(file.extension().string());
            if (ending == ".replay" || ending == ".save") {
                throw Error(fmt::format("this is a {}, not a game", ending.substr(1)),
                            fmt::format("tickyard play GAME --{} {}", ending == ".save" ? "load" : "replay",
                                        display_path(file)));
            }
            throw Error("this is no kind of game that this version plays",
                        "a course's file name ends in .layout, a Lua game's in .lua, an adventure's in .yaml, "
                        "and a sand level's in .yaml or .ldtk");
        }
        loaded.content = load_content(
            files, kind->name, (folder != file.parent_path() ? "rooms/" : "") + file.filename().string(), diagnostics);
        warn_of_letter_case(folder, files.stamps(), diagnostics);
    } catch (const Error& error) {
        diagnostics.error(error, {display_path(file)});
    }
    loaded.sources = files.stamps();
    loaded.bytes = static_cast<std::size_t>(files.spent());
    loaded.lazy_times = files.lazy_times();
    loaded.identity = {std::string(kind != nullptr ? kind->name : ""), name_of_game(file),
                       loaded.content ? loaded.content->title() : "", files.fingerprint(),
                       loaded.content ? loaded.content->id() : ""};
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
            const Kind* own = is_main && kind == adventure_kind.name ? &adventure_kind : kind_of(path);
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

objects::Api whole_api() {
    objects::Api api = course::course_api();
    sand::add_sand_api(api);
    return api;
}

bool is_play_file(const fs::path& file) {
    return lower_case(file.extension().string()) == ".play";
}

} // namespace tickyard
