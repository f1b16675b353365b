#include "fuzz/samples.h"

#include "app/library.h"
#include "core/text.h"
#include "support/scratch.h"

#include <set>

namespace tickyard::fuzz {
namespace {

namespace fs = std::filesystem;

struct Copy {
    Copy() {
        fs::copy(TICKYARD_SOURCE "/examples", folder / "examples", fs::copy_options::recursive);
        fs::copy(TICKYARD_SOURCE "/src/app/starters", folder / "starters", fs::copy_options::recursive);
        fs::copy(TICKYARD_SOURCE "/tests/fixtures", folder / "fixtures", fs::copy_options::recursive);
    }

    testing::Scratch folder;
};

std::vector<std::string> texts_in(const fs::path& folder, std::string_view ending) {
    std::vector<std::string> texts;
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        if (path.extension() == ending) {
            texts.push_back(read_file(path));
        }
    }
    return texts;
}

} // namespace

fs::path sample_path(const std::string& path) {
    static const Copy copy;
    return copy.folder / path;
}

const std::vector<std::string>& sample_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all{"starters/course/game.layout", "starters/objects/game.lua",
                                     "starters/sand/game.yaml",     "starters/adventure/game.yaml",
                                     "fixtures/sand.yaml",          "fixtures/room.yaml"};
        for (const auto& [name, file] : Library(sample_path("examples")).examples()) {
            all.push_back(file.lexically_relative(sample_path("")).generic_string());
        }
        return all;
    }();
    return names;
}

LoadedGame load_sample(const std::string& path, Diagnostics& diagnostics) {
    return Library(sample_path("examples")).load(sample_path(path), diagnostics);
}

const LoadedGame& sample_game(std::size_t choice) {
    static std::vector<LoadedGame> games(sample_names().size());
    LoadedGame& game = games[choice % games.size()];
    if (!game.content) {
        Diagnostics diagnostics;
        game = load_sample(sample_names()[choice % games.size()], diagnostics);
        if (!game.content) {
            throw std::logic_error(diagnostics.describe());
        }
    }
    return game;
}

std::vector<std::string> plays_of(std::size_t choice) {
    return texts_in(sample_path(sample_names()[choice]).parent_path(), ".play");
}

std::vector<std::string> manual_blocks(std::string_view ending) {
    std::vector<std::string> blocks;
    for (const std::string& page : texts_in(TICKYARD_SOURCE "/docs", ".md")) {
        for (std::size_t fence = page.find("```"); fence != std::string::npos;) {
            const std::size_t start = page.find('\n', fence) + 1;
            const std::size_t end = page.find("```", start);
            const std::string block = page.substr(start, end - start);
            const std::vector<std::string_view> words = words_of(std::string_view(block).substr(0, block.find('\n')));
            if (words.size() >= 2 && (words[0] == "#" || words[0] == "--") && words[1].ends_with(ending)) {
                blocks.push_back(block);
            }
            fence = page.find("```", end + 3);
        }
    }
    return blocks;
}

void put_sample(const std::string& path, std::string_view bytes) {
    OutputFile(sample_path(path)).write(bytes);
}

} // namespace tickyard::fuzz
