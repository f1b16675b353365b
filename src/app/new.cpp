#include "app/commands.h"
#include "core/disk.h"
#include "core/text.h"
#include "objects/api/reference.h"

#include <fmt/format.h>

#include <random>

namespace tickyard {

/// The build puts the folder starters/ into the program.
std::map<std::string, std::string_view> starter_files();

namespace {

constexpr std::string_view lua_settings = R"({
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.library": [".tickyard"],
  "diagnostics.disable": ["lowercase-global", "missing-fields"]
}
)";

/// Which files of a kind's project a schema is for.
struct SchemaUse {
    std::string_view kind;
    const char* format;
    std::string_view files;
};

constexpr std::array<SchemaUse, 6> schema_uses{{
    {"course", "moves", "*.yaml"},
    {"sand", "sand", "*.yaml"},
    {"adventure", "adventure", "game.yaml"},
    {"adventure", "room", "rooms/*.yaml"},
    {"adventure", "character", "characters/*.yaml"},
    {"adventure", "locale", "locale.yaml"},
}};

/// A starter's main file has a word that stands for it.
std::string with_new_id(std::string text) {
    constexpr std::string_view placeholder = "NEW_GAME_ID";
    if (const std::size_t start = text.find(placeholder); start != std::string::npos) {
        std::random_device chance;
        text.replace(start, placeholder.size(), fmt::format("game-{:08x}{:08x}", chance(), chance()));
    }
    return text;
}

std::map<std::string, std::string> project_files(const std::string& kind) {
    std::map<std::string, std::string> files;
    for (const auto& [path, text] : starter_files()) {
        if (path.starts_with(kind + "/")) {
            files[path.substr(kind.size() + 1)] = with_new_id(std::string(text));
        }
    }
    std::vector<std::string> uses;
    for (const SchemaUse& use : schema_uses) {
        if (use.kind == kind) {
            files[fmt::format(".tickyard/{}.json", use.format)] = schemas().at(use.format);
            uses.push_back(fmt::format(R"(    "./.tickyard/{}.json": "{}")", use.format, use.files));
        }
    }
    std::vector<std::string> extensions;
    if (!uses.empty()) {
        files[".vscode/settings.json"] =
            fmt::format("{{\n  \"yaml.schemas\": {{\n{}\n  }}\n}}\n", fmt::join(uses, ",\n"));
        extensions.emplace_back("redhat.vscode-yaml");
    }
    if (kind != "adventure") {
        files[".luarc.json"] = lua_settings;
        files[".tickyard/api.lua"] = objects::annotations_of(whole_api());
        extensions.emplace_back("sumneko.lua");
    }
    files[".vscode/extensions.json"] =
        fmt::format("{{ \"recommendations\": [\"{}\"] }}\n", fmt::join(extensions, "\", \""));
    return files;
}

} // namespace

int make_project(const std::string& kind, const std::filesystem::path& folder) {
    const std::map<std::string, std::string> files = project_files(kind);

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
    fmt::print("\n  tickyard play {0}\n  tickyard test {0}\n", shell_word(display_path(folder)));
    return 0;
}

} // namespace tickyard
