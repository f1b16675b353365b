#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/find_files.h"
#include "core/outputs.h"
#include "core/platform.h"
#include "core/text.h"
#include "host/screenshot.h"
#include "timeline/junit.h"
#include "timeline/replay.h"

#include <fmt/core.h>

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
        if (!fs::is_directory(path) && lower_case(path.extension().string()) == ".zip") {
            throw Error(fmt::format("tests are not run from a zip such as {}", display_path(path)),
                        "unzip it, and name the folder");
        }
        paths.push_back(path.empty() ? "." : path);
    }
    return paths;
}

/// Leaves a replay and a picture of each test that ran and failed. A page's worker cannot draw the picture.
void leave_evidence(const TestResult& result, const fs::path& out, Outputs& outputs,
                    std::shared_ptr<ScreenshotRenderer>& screenshots, JobPool& jobs) {
    if (!result.scene) {
        return;
    }
    const fs::path name = result.name;
    const std::string folder = name.parent_path().filename().string();
    const std::string stem = (folder.empty() || folder.starts_with('.') ? "" : folder + "-") + name.stem().string();
    try {
        const fs::path replay = outputs.claim_like(out / (stem + ".replay"), [](const fs::path& file) {
            return read_replay_header(file).value_or(ReplayHeader{}).of_test;
        });
        write_file(replay, result.replay);
        fmt::print(stderr, "  replay: {}\n", display_path(replay));
        if constexpr (!in_browser) {
            screenshots = screenshots ? screenshots : std::make_shared<ScreenshotRenderer>();
            screenshots->shoot(*result.content, *result.scene, jobs, {}, {}, [&](std::string png) {
                const fs::path picture = outputs.write_like(out / (stem + ".png"), std::move(png));
                fmt::print(stderr, "  screenshot: {}\n", display_path(picture));
            });
        }
    } catch (const Error& error) {
        report(error);
    }
}

} // namespace

int test(const TestOptions& options, const Loader& loader) {
    Outputs outputs;
    outputs.claim(options.junit, OutputKind::report);
    const std::vector<fs::path> all = find_files(paths_of(options, loader), ".play");
    if (all.empty()) {
        throw Error("there are no .play files there", "F6 in the window writes one from what was just played");
    }
    std::vector<fs::path> files;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (options.shard.has(index)) {
            files.push_back(all[index]);
        }
    }

    JobPool jobs(options.jobs.value_or(0));
    TestRunner runner(loader, options.sync_test);
    std::vector<TestResult> results(files.size());
    jobs.for_each(files.size(), [&](std::size_t index) { results[index] = runner.run(files[index], jobs); });

    outputs.protect(runner.game_files());
    std::shared_ptr<ScreenshotRenderer> screenshots;
    for (const TestResult& result : results) {
        if (result.failed()) {
            fmt::print("FAIL {}\n", result.name);
        } else {
            fmt::print("{} {} ({}, hash {:016x})\n", result.passed() ? "pass" : "ran ", result.name,
                       counted(result.frames, "frame"), result.hash);
        }
        std::fflush(stdout);
        fmt::print(stderr, "{}", result.diagnostics.describe());
        leave_evidence(result, options.out, outputs, screenshots, jobs);
    }
    if (!options.junit.empty()) {
        write_sealed(options.junit, OutputKind::report, junit_report(results));
    }
    const auto passed = std::ranges::count_if(results, &TestResult::passed);
    const auto failed = std::ranges::count_if(results, &TestResult::failed);
    const auto others = std::ssize(results) - passed - failed;
    fmt::print("{} passed, {} failed{}\n", passed, failed,
               others > 0 ? fmt::format(", {} with nothing to check", others) : "");
    return failed == 0 ? 0 : 1;
}

} // namespace tickyard
