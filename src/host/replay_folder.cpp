#include "host/replay_folder.h"

#include "core/os/os.h"
#include "core/platform.h"
#include "tickyard/core/error.h"
#include "timeline/replay_files.h"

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

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.is_regular_file(ignored)) {
            files.push_back(entry);
        }
    }
    return files;
}

/// Deletes the stored files that no replay needs. That means reading every replay, so it is done once a day.
void sweep_store(const fs::path& folder) {
    const FileStore store(folder);
    const fs::file_time_type yesterday = fs::file_time_type::clock::now() - std::chrono::hours(24);
    const fs::path marker = store.folder() / "swept";
    if (!fs::exists(store.folder()) || os::write_time(marker) > yesterday) {
        return;
    }
    write_file(marker, "");
    std::set<std::string> needed;
    for (const fs::path& file : files_in(folder)) {
        if (is_stored_as(file, "replay")) {
            try {
                Diagnostics ignored;
                std::ranges::copy(digests_in(read_replay(file, ignored)), std::inserter(needed, needed.end()));
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): a damaged replay cannot be played
            }
        }
    }
    for (const fs::path& file : files_in(store.folder())) {
        // A newer one may be of a replay that another window has only just begun.
        if (const std::string name = file.filename().string();
            is_digest(name) && !needed.contains(name) && os::write_time(file) < yesterday) {
            fs::remove(file);
        }
    }
}

void make_room(const fs::path& folder) {
    struct Shelved {
        FileStamp stamp;
        std::string run;
    };
    std::error_code ignored;
    std::vector<Shelved> replays;
    std::map<std::string, std::size_t> counts;
    for (const fs::path& file : files_in(folder)) {
        try {
            if (const std::optional<std::string> run = run_of(file)) {
                replays.push_back({stamp_of(file), *run});
                ++counts[*run];
                make_thin(file);
            } else if (is_replay_file(file)) {
                make_whole(file);
            }
        } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): it stays as it is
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

void ReplayFolder::attempt(FunctionRef<void()> step) {
    try {
        if (!latest_.empty()) {
            step();
        }
    } catch (const std::runtime_error& error) {
        latest_.clear();
        notices_.announce(fmt::format("This run's replay is not being kept: {}", error.what()), true);
    }
}

ReplayOutput ReplayFolder::open(const Identity& game) {
    make_room(folder_);
    std::error_code ignored;
    do {
        const std::string number = ++opened_ > 1 ? fmt::format("-{}", opened_) : "";
        latest_ = folder_ / fmt::format("{}{}{}.replay", game.name, run_name_, number);
    } while (fs::exists(latest_, ignored));

    const auto file = std::make_shared<ReplayOutput::Sink>();
    attempt([&] {
        *file = file_sink(latest_);
        sweep_store(folder_);
    });
    // A page's folder is gone when it closes, and only its Feedback has a way out.
    return {[this, file](std::string_view bytes) { attempt([&] { (*file)(bytes); }); },
            [this](const std::string& digest, const LazyFile& bytes) {
                attempt([&] { in_browser ? void() : FileStore(folder_).put(digest, bytes); });
            },
            [this, file] {
                *file = {};
                attempt([&] { in_browser ? void() : make_whole(latest_); });
            }};
}

} // namespace tickyard
