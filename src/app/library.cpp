#include "app/library.h"

#include "core/disk.h"
#include "core/suggest.h"
#include "core/text.h"
#include "course/course.h"
#include "host/folders.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

bool is_layout(const fs::path& file) {
    return lower_case(file.extension().string()) == ".layout";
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
        examples_ = fs::weakly_canonical(examples_, ignored);
    }
}

std::map<std::string, fs::path> Library::examples() const {
    std::map<std::string, fs::path> found;
    std::error_code ignored;
    for (const fs::path& path : fs::directory_iterator(examples_, ignored)) {
        if (const std::optional<fs::path> file = main_file_in(path)) {
            found[path.filename().string()] = *file;
        } else if (is_layout(path)) {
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
    if (fs::is_regular_file(base / (game + ".layout"), ignored)) {
        return base / (game + ".layout");
    }
    if (folder) {
        throw Error(fmt::format("the folder {} has no game.layout", display_path(path)), "name the game's file itself");
    }
    throw Error(fmt::format("there is no file, folder or example called '{}'", game), suggest(game, names));
}

LoadedGame Library::load(const fs::path& file, Diagnostics& diagnostics) const {
    DiskFiles files(file.parent_path());
    LoadedGame loaded{.file = file};
    try {
        if (!is_layout(file)) {
            throw Error("this is no kind of game that this version plays", "a course's file name ends in .layout");
        }
        loaded.content = course::load_course(files, file.filename().string(), diagnostics);
    } catch (const Error& error) {
        diagnostics.error({display_path(file)}, error.what(), error.hint());
    }
    loaded.sources = files.stamps();
    const fs::path named =
        file.stem() == "game" ? fs::absolute(file).lexically_normal().parent_path().filename() : file.stem();
    loaded.identity = {"course", named.string(), loaded.content ? loaded.content->title() : "", files.fingerprint()};
    return loaded;
}

bool is_play_file(const fs::path& file) {
    return lower_case(file.extension().string()) == ".play";
}

} // namespace tickyard
