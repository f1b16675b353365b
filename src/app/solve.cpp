#include "solve/solve.h"

#include "app/commands.h"
#include "app/display.h"
#include "app/interruption.h"
#include "app/report.h"
#include "app/solve_report.h"
#include "core/disk.h"
#include "core/json.h"
#include "core/source_text.h"
#include "core/text.h"
#include "core/transformed.h"
#include "sim/smoke_test.h"
#include "solve/comparison.h"
#include "solve/verdict.h"

#include <fmt/format.h>

#include <chrono>
#include <csignal>

namespace tickyard {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using solve::Finding;

std::string progress_text(const solve::Progress& progress) {
    return fmt::format("{} ticks, {}, {} of {}", progress.ticks, counted(progress.places, "state"), progress.reached,
                       counted(progress.goals, "goal"));
}

Value read_old_report(const std::string& path) {
    const std::string text = decode_source_text(path, read_file(typed_path(path)));
    try {
        return solve::read_report(text);
    } catch (const Error& error) {
        throw Error(Place{path, error.place().line}, error.what(), error.hint());
    }
}

void print_summary(const solve::Report& found, double seconds) {
    std::vector<std::string> parts;
    if (!found.goals.empty()) {
        parts.push_back(fmt::format("{} of {} reached", std::ranges::count_if(found.goals, &Finding::reached),
                                    counted(std::ssize(found.goals), "goal")));
    }
    if (found.looked_for_dead_ends) {
        parts.push_back(counted(std::ssize(found.dead_ends) + found.lost_positions, "dead end"));
    }
    if (found.respawn_loop) {
        parts.emplace_back("1 respawn loop");
    }
    parts.push_back(fmt::format("{} breach{}", found.breaches.size(), found.breaches.size() == 1 ? "" : "es"));
    if (found.unchecked) {
        parts.emplace_back("1 condition never checked");
    }
    if (!found.errors.empty()) {
        parts.push_back(counted(std::ssize(found.errors), "script error"));
    }
    fmt::print("{}\n", fmt::join(parts, ", "));
    fmt::print("{} {} in {} of {} ticks ({:.1f} s)\n",
               found.exhaustive ? "exhaustive:" : (found.interrupted ? "interrupted:" : "not exhaustive:"),
               counted(found.places, "state"), found.ticks, found.budget, seconds);
    const solve::Verdicts verdicts = solve::verdicts_of(found);
    for (const auto& [heading, lines] : {std::pair("proved:", &verdicts.proved),
                                         {"found:", &verdicts.found},
                                         {"undecided:", &verdicts.undecided},
                                         {"covered:", &verdicts.covered}}) {
        for (const std::string& line : *lines) {
            fmt::print("{:<11}{}\n", &line == lines->data() ? heading : "", printable(line));
        }
    }
}

} // namespace

int solve_game(const SolveOptions& given, const Loader& loader) {
    Diagnostics diagnostics;
    const LoadedGame game = loader.load(loader.find(given.game, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const std::optional<Value> old_report =
        given.against ? std::optional(read_old_report(*given.against)) : std::nullopt;
    if (const auto other = old_report ? solve::other_game_in(*old_report, game.identity) : std::nullopt) {
        diagnostics.warning({*given.against},
                            fmt::format("this is a report of another game, '{}', and not of '{}'", *other,
                                        printable(game.identity.name)),
                            "the changes are then only the differences between two games");
        report(diagnostics);
    }
    // A folder that cannot be made should not cost a whole search.
    if (std::error_code failure; !fs::create_directories(typed_path(given.out), failure) && failure) {
        throw Error(fmt::format("cannot make the folder {}: {}", given.out, failure.message()),
                    "--out takes a folder, not a file");
    }

    ProgressBar bar;
    const solve::Options options{.setup = {.spawn = given.spawn, .level = given.level, .seed = given.seed.value_or(0)},
                                 .budget = given.budget,
                                 .until = given.until,
                                 .never = given.never,
                                 .as_long_as = given.as_long_as,
                                 .maximise = given.maximise,
                                 .on_progress = [&](const solve::Progress& progress) {
                                     bar.show(progress.ticks, progress.budget, progress_text(progress));
                                     return !is_interrupted();
                                 }};
    catch_signal(SIGINT);
    JobPool jobs(given.jobs.value_or(0));
    const Clock::time_point start = Clock::now();
    const solve::Report found = solve::solve(*game.content, options, jobs);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    ProgressBar::clear();
    std::ranges::for_each(found.warnings, [&](const Message& warning) { warn_once(diagnostics, warning); });
    if (found.unchecked) {
        diagnostics.error(*found.unchecked, {display_path(game.file)});
    }
    report(diagnostics);

    PublishedReport published = publish(found, game, typed_path(given.out));
    std::vector<solve::Difference> differences;
    if (old_report) {
        differences = solve::differences_between(*old_report, published.json);
        published.json.emplace_back("changes", transformed(differences, [](const solve::Difference& each) {
                                        return Value(
                                            Value::Map{{"kind", each.kind}, {"name", each.name}, {"text", each.text}});
                                    }));
    }
    fmt::print("{}", given.json ? to_json(published.json) + "\n" : published.text);
    if (!given.json) {
        print_summary(found, seconds);
    }
    if (old_report && !given.json) {
        fmt::print("since {}:{}\n", *given.against, differences.empty() ? " nothing has changed" : "");
        std::ranges::for_each(differences,
                              [](const solve::Difference& each) { fmt::print("  {}: {}\n", each.kind, each.text); });
    }
    return found.passed() && !found.interrupted &&
                   std::ranges::count(differences, "lost", &solve::Difference::kind) == 0
               ? 0
               : 1;
}

} // namespace tickyard
