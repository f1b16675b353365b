#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/text.h"
#include "host/screenshot.h"
#include "timeline/junit.h"

#include <fmt/core.h>

#include <set>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// Files and folders as they are; an example's name means its folder.
std::vector<fs::path> paths_of(const TestOptions& options, const Loader& loader) {
    std::vector<fs::path> paths;
    for (const std::string& name : options.paths) {
        const fs::path path = fs::exists(name) ? fs::path(name) : loader.find(name, {}).parent_path();
        if (!fs::is_directory(path) && lower_case(path.extension().string()) == ".layout") {
            throw Error(fmt::format("{} is a game, not a test", display_path(path)),
                        "name a .play file, or a folder that has some");
        }
        paths.push_back(path.empty() ? "." : path);
    }
    return paths;
}

/// Leaves a replay and a picture of each test that ran and failed.
class Evidence {
public:
    explicit Evidence(fs::path folder) : folder_(std::move(folder)) {}

    void leave(const TestResult& result, JobPool& jobs) {
        if (!result.scene) {
            return;
        }
        const fs::path name = result.name;
        const std::string folder = name.parent_path().filename().string();
        const std::string stem = (folder.empty() || folder.starts_with('.') ? "" : folder + "-") + name.stem().string();
        std::string unique = stem;
        for (int number = 2; !taken_.insert(unique).second; ++number) {
            unique = fmt::format("{}-{}", stem, number);
        }
        try {
            write_file(folder_ / (unique + ".replay"), result.replay);
            fmt::print(stderr, "  replay: {}\n", display_path(folder_ / (unique + ".replay")));
            if (!photographer_) {
                photographer_.emplace();
            }
            photographer_->shoot(*result.content, *result.scene, jobs, {}, folder_ / (unique + ".png"));
            fmt::print(stderr, "  screenshot: {}\n", display_path(folder_ / (unique + ".png")));
        } catch (const Error& error) {
            report(error);
        }
    }

private:
    fs::path folder_;
    std::set<std::string> taken_;
    std::optional<Photographer> photographer_;
};

} // namespace

int test(const TestOptions& options, const Loader& loader) {
    protect_handwritten(options.junit);
    const std::vector<fs::path> all = find_tests(paths_of(options, loader));
    if (all.empty()) {
        throw Error("there are no .play files there", "F6 in the window writes one from what was just played");
    }
    std::vector<fs::path> files;
    for (auto index = static_cast<std::size_t>(options.shard - 1); index < all.size();
         index += static_cast<std::size_t>(options.shards)) {
        files.push_back(all[index]);
    }

    JobPool jobs(options.jobs.value_or(0));
    TestRunner runner(loader, options.sync_test);
    std::vector<TestResult> results(files.size());
    jobs.for_each(files.size(), [&](std::size_t index) { results[index] = runner.run(files[index], jobs); });

    Evidence evidence(options.out);
    for (const TestResult& result : results) {
        if (result.passed()) {
            fmt::print("pass {} ({}, hash {:016x})\n", result.name, counted(result.frames, "frame"), result.hash);
        } else {
            fmt::print("FAIL {}\n", result.name);
        }
        std::fflush(stdout);
        fmt::print(stderr, "{}", result.diagnostics.describe());
        evidence.leave(result, jobs);
    }
    if (!options.junit.empty()) {
        write_file(options.junit, junit_report(results));
    }
    const auto passed = std::ranges::count_if(results, &TestResult::passed);
    fmt::print("{} passed, {} failed\n", passed, std::ssize(results) - passed);
    return passed == std::ssize(results) ? 0 : 1;
}

} // namespace tickyard
