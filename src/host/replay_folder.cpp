#include "host/replay_folder.h"

#include "tickyard/core/error.h"

#include <fmt/chrono.h>

#include <regex>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// The run that left a file here, as it is written in the name. Nothing if the file is not called what we called it:
/// one that has been renamed is wanted, and stays.
std::optional<std::string> run_of(const fs::path& file) {
    static const std::regex ours(R"(((?:-host|-guest-\d+)?-\d{8}-\d{6})(-\d+)?\.replay)");
    const std::string name = file.filename().string();
    const std::optional<ReplayHeader> heading = name.ends_with(".replay") ? read_replay_header(file) : std::nullopt;
    if (!heading || !name.starts_with(heading->identity.name)) {
        return std::nullopt;
    }
    const std::string rest = name.substr(heading->identity.name.size());
    std::smatch parts;
    return std::regex_match(rest, parts, ours) ? std::optional(parts.str(1)) : std::nullopt;
}

void make_room(const fs::path& folder) {
    struct Shelved {
        FileStamp stamp;
        std::string run;
    };
    std::error_code ignored;
    std::vector<Shelved> replays;
    std::map<std::string, std::size_t> counts;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (const std::optional<std::string> run = entry.is_regular_file(ignored) ? run_of(entry) : std::nullopt) {
            replays.push_back({stamp_of(entry), *run});
            ++counts[*run];
        }
    }
    std::ranges::sort(replays, {}, [](const Shelved& each) { return each.stamp.time; });
    while (replays.size() >= ReplayFolder::capacity) {
        const auto surplus = std::ranges::find_if(
            replays, [&](const Shelved& each) { return counts[each.run] >= ReplayFolder::share_of_a_run; });
        const auto leaving = surplus != replays.end() ? surplus : replays.begin();
        fs::remove(leaving->stamp.path, ignored);
        --counts[leaving->run];
        replays.erase(leaving);
    }
}

} // namespace

ReplayFolder::ReplayFolder(fs::path folder, Notices& notices, const std::string& side)
    : folder_(std::move(folder)), notices_(notices),
      run_name_(
          fmt::format("{}{}-{:%Y%m%d-%H%M%S}", side.empty() ? "" : "-", side, fmt::localtime(std::time(nullptr)))) {}

Recorder::Sink ReplayFolder::open(const Identity& game) {
    make_room(folder_);
    std::error_code ignored;
    do {
        const std::string number = ++opened_ > 1 ? fmt::format("-{}", opened_) : "";
        latest_ = folder_ / fmt::format("{}{}{}.replay", game.name, run_name_, number);
    } while (fs::exists(latest_, ignored));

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
