#include "app/commands.h"
#include "core/disk.h"
#include "objects/api/reference.h"

#include <fmt/core.h>

namespace tickyard {

// The build puts the files of starters/ into the program.
std::string_view starter_course_layout();
std::string_view starter_course_rules();
std::string_view starter_course_test();
std::string_view starter_objects_game();
std::string_view starter_objects_test();
std::string_view starter_sand_game();
std::string_view starter_sand_rules();
std::string_view starter_sand_test();

namespace {

constexpr std::string_view editor_settings = R"({
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.library": [".tickyard"],
  "diagnostics.disable": ["lowercase-global", "missing-fields"]
}
)";

} // namespace

int make_project(const std::string& kind, const std::filesystem::path& folder) {
    const std::string annotations = objects::annotations_of(whole_api());
    std::vector<std::pair<std::string_view, std::string_view>> files{{".luarc.json", editor_settings},
                                                                     {".tickyard/api.lua", annotations}};
    if (kind == "course") {
        files.insert(files.begin(), {{"game.layout", starter_course_layout()},
                                     {"rules.lua", starter_course_rules()},
                                     {"finish.play", starter_course_test()}});
    } else if (kind == "sand") {
        files.insert(files.begin(), {{"game.yaml", starter_sand_game()},
                                     {"rules.lua", starter_sand_rules()},
                                     {"finish.play", starter_sand_test()}});
    } else {
        files.insert(files.begin(), {{"game.lua", starter_objects_game()}, {"finish.play", starter_objects_test()}});
    }

    // A folder has one game, so another kind's main file is in the way too.
    std::vector<std::string_view> taken{"game.layout", "game.lua", "game.yaml"};
    for (const auto& [name, text] : files) {
        taken.push_back(name);
    }
    for (const std::string_view name : taken) {
        std::error_code ignored;
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, ignored))) {
            throw Error(fmt::format("{} is there already, so nothing was written", display_path(folder / name)),
                        "choose another folder");
        }
    }
    for (const auto& [name, text] : files) {
        write_file(folder / name, text);
        fmt::print("wrote {}\n", display_path(folder / name));
    }
    const std::string path = display_path(folder);
    fmt::print("\n  tickyard play {0}\n  tickyard test {0}\n",
               path.find(' ') != std::string::npos ? '"' + path + '"' : path);
    return 0;
}

} // namespace tickyard
