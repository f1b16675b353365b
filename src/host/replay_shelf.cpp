#include "host/replay_shelf.h"

#include "tickyard/core/error.h"

#include <fmt/chrono.h>

#include <regex>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_replays = 200;

/// One that has been renamed is wanted, and stays.
bool has_our_name(const fs::path& file) {
    static const std::regex pattern(R"(.*-\d{8}-\d{6}(-\d+)?\.replay)");
    return std::regex_match(file.filename().string(), pattern);
}

void make_room(const fs::path& folder) {
    std::error_code ignored;
    std::vector<FileStamp> replays;
    for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
        if (has_our_name(file)) {
            replays.push_back(stamp_of(file));
        }
    }
    std::ranges::sort(replays, std::greater(), &FileStamp::time);
    for (std::size_t index = most_replays - 1; index < replays.size(); ++index) {
        fs::remove(replays[index].path, ignored);
    }
}

} // namespace

Recorder::Sink ReplayShelf::open(const Identity& game) {
    make_room(folder_);
    const std::string stem = fmt::format("{}{}-{:%Y%m%d-%H%M%S}", game.name, side_, fmt::localtime(std::time(nullptr)));
    latest_ = folder_ / (stem + ".replay");
    std::error_code ignored;
    for (int number = 2; fs::exists(latest_, ignored); ++number) {
        latest_ = folder_ / fmt::format("{}-{}.replay", stem, number);
    }

    return [this, file = latest_, sink = Recorder::Sink(), failed = false](std::string_view bytes) mutable {
        try {
            if (!sink && !failed) {
                sink = file_sink(file);
            }
            if (!failed) {
                sink(bytes);
            }
        } catch (const Error& error) {
            failed = true;
            latest_.clear();
            notices_.announce(fmt::format("This run's replay is not being kept: {}", error.what()), true);
        }
    };
}

} // namespace tickyard
