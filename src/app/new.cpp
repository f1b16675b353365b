#include "app/commands.h"
#include "core/disk.h"
#include "objects/api/reference.h"

#include <fmt/core.h>

namespace tickyard {

// The build puts the files of starters/ into the program.
std::string_view starter_adventure_game();
std::string_view starter_adventure_yard();
std::string_view starter_adventure_shed();
std::string_view starter_adventure_gardener();
std::string_view starter_adventure_test();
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

using FileList = std::vector<std::pair<std::string, std::string>>;

FileList starter_files(const std::string& kind) {
    FileList files;
    const auto add = [&](const std::string& name, std::string_view text) { files.emplace_back(name, text); };
    const auto add_schemas = [&](std::initializer_list<const char*> formats) {
        for (const char* format : formats) {
            add(fmt::format(".tickyard/{}.json", format), schemas().at(format));
        }
    };
    if (kind == "adventure") {
        add("game.yaml", starter_adventure_game());
        add("rooms/yard.yaml", starter_adventure_yard());
        add("rooms/shed.yaml", starter_adventure_shed());
        add("characters/gardener.yaml", starter_adventure_gardener());
        add("finish.play", starter_adventure_test());
        add_schemas({"adventure", "room", "character", "locale"});
        return files;
    }
    if (kind == "course") {
        add("game.layout", starter_course_layout());
        add("rules.lua", starter_course_rules());
        add("finish.play", starter_course_test());
    } else if (kind == "sand") {
        add("game.yaml", starter_sand_game());
        add("rules.lua", starter_sand_rules());
        add("finish.play", starter_sand_test());
        add_schemas({"sand"});
    } else {
        add("game.lua", starter_objects_game());
        add("finish.play", starter_objects_test());
    }
    add(".luarc.json", editor_settings);
    add(".tickyard/api.lua", objects::annotations_of(whole_api()));
    return files;
}

} // namespace

int make_project(const std::string& kind, const std::filesystem::path& folder) {
    const FileList files = starter_files(kind);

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
