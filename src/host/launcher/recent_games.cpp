#include "host/launcher/recent_games.h"

#include "core/disk.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <algorithm>
#include <functional>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_remembered = 50;

std::vector<fs::path> listed_games(const fs::path& data_folder) {
    try {
        const std::string text = read_file(data_folder / "recent.txt");
        std::vector<fs::path> files;
        std::ranges::copy_if(split(text, '\n'), std::back_inserter(files),
                             [](std::string_view line) { return !line.empty(); });
        return files;
    } catch (const Error&) {
        return {};
    }
}

bool is_there(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored);
}

} // namespace

std::vector<fs::path> recent_games(const fs::path& data_folder) {
    std::vector<fs::path> files = listed_games(data_folder);
    std::erase_if(files, std::not_fn(is_there));
    return files;
}

void remember_game(const fs::path& data_folder, const fs::path& file) {
    if (!is_there(file)) {
        return;
    }
    // Those that are gone stay listed, since their disk may come back.
    std::vector<fs::path> files = listed_games(data_folder);
    const fs::path latest = full_path(file);
    std::erase(files, latest);
    files.insert(files.begin(), latest);
    files.resize(std::min(files.size(), most_remembered));
    std::string text;
    for (const fs::path& each : files) {
        text += each.string() + "\n";
    }
    try {
        write_file(data_folder / "recent.txt", text);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the replay's notice says that the folder is read-only
    }
}

} // namespace tickyard
