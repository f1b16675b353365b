#include "solve/solve.h"

#include "app/commands.h"
#include "app/interruption.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/json.h"
#include "core/os/os.h"
#include "core/outputs.h"
#include "core/seal.h"
#include "core/text.h"
#include "host/screenshot.h"
#include "sim/smoke_test.h"
#include "solve/plan.h"
#include "solve/verdict.h"
#include "timeline/input_script_writer.h"

#include <fmt/format.h>

#include <chrono>
#include <csignal>

namespace tickyard {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using solve::Finding;

class ProgressBar {
public:
    void show(const solve::Progress& progress) {
        constexpr std::int64_t width = 30;
        if (!wanted_ || Clock::now() < next_) {
            return;
        }
        next_ = Clock::now() + std::chrono::milliseconds(100);
        const auto done = static_cast<std::size_t>(std::min(progress.ticks / (progress.budget / width + 1), width));
        fmt::print(stderr, "\r[{:<{}}] {} ticks, {} of {}\x1b[K", std::string(done, '#'), width, progress.ticks,
                   progress.reached, counted(progress.goals, "goal"));
    }

    void clear() const { fmt::print(stderr, "{}", wanted_ ? "\r\x1b[K" : ""); }

private:
    bool wanted_ = os::is_terminal(stderr);
    Clock::time_point next_;
};

/// Writes a report's files, and tells of them in words and as JSON.
class Publisher {
public:
    Publisher(const solve::Report& report, const LoadedGame& game, fs::path folder)
        : report_(report), game_(game), folder_(std::move(folder)) {
        outputs_.protect(game.sources);
        remove_earlier_routes();
    }

    void publish() {
        json_ = {{"exhaustive", report_.exhaustive}, {"interrupted", report_.interrupted},
                 {"ticks", report_.ticks},           {"budget", report_.budget},
                 {"places", report_.places},         {"undecided", report_.undecided}};
        json_.emplace_back("unchecked", report_.unchecked ? report_.unchecked->what() : Value());
        add_list("goals", "goal ", report_.goals);
        add_list("dead_ends", "", report_.dead_ends);
        add_list("breaches", "breach ", report_.breaches);
        add_list("errors", "script ", report_.errors);
        add_list("falls", "", report_.fall ? std::vector{*report_.fall} : std::vector<Finding>());
        if (report_.fall && !report_.respawn_loop) {
            text_ += "  the player respawns, so that is no dead end\n";
        }
        add_list("respawn_loops", "",
                 report_.respawn_loop ? std::vector{*report_.respawn_loop} : std::vector<Finding>());
        if (report_.respawn_loop) {
            text_ +=
                "  the player respawns again and again. That is no failure, since a jump or a turn might avoid it\n";
        }
        Value::List unused;
        for (const Finding& each : report_.unused) {
            unused.emplace_back(Value::Map{
                {"kind", each.name}, {"name", each.detail}, {"file", each.place.file}, {"line", each.place.line}});
            text_ += fmt::format("{}:{}: this {} can never occur: {}\n", each.place.file, each.place.line, each.name,
                                 each.detail);
        }
        json_.emplace_back("never_occur", std::move(unused));
        if (!report_.graph.empty()) {
            add_file("graph", "puzzles.dot", fmt::format("// {}\n{}", blank_seal, report_.graph));
        }
        if (!report_.ground.empty()) {
            add_plan();
        }
    }

    const Value::Map& json() const { return json_; }
    const std::string& text() const { return text_; }

private:
    std::string game_line() const {
        return fmt::format("game {}\n",
                           quoted_path(resolved_path(game_.file).lexically_proximate(resolved_path(folder_))));
    }

    /// They would tell of faults that have been mended. Those that stay, such as other games', keep their names.
    void remove_earlier_routes() {
        std::error_code ignored;
        const std::vector<fs::path> files(fs::directory_iterator(folder_, ignored), {});
        for (const fs::path& file : files) {
            if (!is_play_file(file) || !fs::is_regular_file(file, ignored)) {
                continue;
            }
            if (read_head(file, 4096).find("\n" + game_line()) != std::string::npos) {
                outputs_.remove_if_ours(file);
            }
            outputs_.protect(fs::exists(file, ignored) ? file : fs::path());
        }
    }

    void add_file(const char* key, const char* name, std::string bytes) {
        const std::string file = display_path(outputs_.write_like(folder_ / name, std::move(bytes)));
        json_.emplace_back(key, file);
        text_ += fmt::format("{}: {}\n", key, file);
    }

    /// The rest of the report is worth having on a machine that cannot draw.
    void add_plan() {
        try {
            add_file("plan", "plan.png",
                     ScreenshotRenderer().shoot(solve::plan_of(report_, game_.content->info().title)));
        } catch (const Error& error) {
            fmt::print(stderr, "tickyard: warning: no plan was drawn: {}\n", error.what());
        }
    }

    std::string write_script(std::string name, const solve::Route& route) {
        std::ranges::replace_if(
            name, [](char letter) { return std::string_view(" /\\:*?\"<>|").find(letter) != std::string_view::npos; },
            '-');
        const std::string text =
            fmt::format("# Found by tickyard solve. The next search replaces it, unless it is edited or renamed.\n"
                        "# {}\n{}{}",
                        blank_seal, game_line(), route.play_lines);
        return display_path(outputs_.write_like(folder_ / (name + ".play"), text));
    }

    void add_route(Value::Map& entry, const solve::Route& route) {
        Value::List jumps;
        for (const solve::Jump& jump : route.jumps) {
            jumps.emplace_back(Value::Map{{"move", jump.move}, {"frame", jump.frame}, {"window", jump.window}});
            text_ += fmt::format("  frame {}: {} from {}; the press works in {}\n", jump.frame, jump.move,
                                 solve::text_of(jump.at), counted(jump.window, "frame"));
        }
        for (std::size_t step = 0; step < route.steps.size(); ++step) {
            text_ += fmt::format("  {}. {}\n", step + 1, route.steps[step]);
        }
        entry.insert(entry.end(), {{"frames", route.ticks},
                                   {"seconds", static_cast<double>(route.ticks) / report_.rate},
                                   {"jumps", std::move(jumps)},
                                   {"moves", Value::List(route.steps.begin(), route.steps.end())}});
    }

    void add_list(const char* key, const std::string& kind, const std::vector<Finding>& findings) {
        Value::List list;
        for (const Finding& finding : findings) {
            const std::string script =
                finding.route ? write_script((finding.reached ? kind : "closest ") + finding.name, *finding.route) : "";
            Value::Map entry{{"name", finding.name},
                             {"reached", finding.reached},
                             {"script", script.empty() ? Value() : script},
                             {"found_after", finding.found_after},
                             {"detail", finding.detail},
                             {"file", finding.place.file},
                             {"line", finding.place.line}};
            const bool points_at_a_fault = !finding.place.file.empty() && (kind != "goal " || !finding.reached);
            text_ += fmt::format(
                "{}{}{}{}\n", points_at_a_fault ? fmt::format("{}:{}: ", finding.place.file, finding.place.line) : "",
                kind, solve::verdict_of(finding, report_), script.empty() ? "" : "  ->  " + script);
            if (finding.route) {
                add_route(entry, *finding.route);
            }
            if (finding.at) {
                entry.emplace_back("at", Value::List{Value::rounded(finding.at->x), Value::rounded(finding.at->y),
                                                     Value::rounded(finding.at->z)});
            }
            if (finding.distance) {
                entry.emplace_back("closest", Value::rounded(*finding.distance));
            }
            list.emplace_back(std::move(entry));
        }
        json_.emplace_back(key, std::move(list));
    }

    const solve::Report& report_;
    const LoadedGame& game_;
    fs::path folder_;
    Outputs outputs_;
    Value::Map json_;
    std::string text_;
};

void print_summary(const solve::Report& found, const SolveOptions& given, double seconds) {
    std::vector<std::string> parts;
    if (!found.goals.empty()) {
        parts.push_back(fmt::format("{} of {} reached", std::ranges::count_if(found.goals, &Finding::reached),
                                    counted(std::ssize(found.goals), "goal")));
    }
    if (!given.until && !given.never) {
        parts.push_back(counted(std::ssize(found.dead_ends), "dead end"));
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
    if (found.undecided > 0) {
        fmt::print("{} of them had no way out yet when it ended; a larger --budget may find dead ends there\n",
                   found.undecided);
    }
}

} // namespace

int solve_game(const SolveOptions& given, const Loader& loader) {
    Diagnostics diagnostics;
    const LoadedGame game = loader.load(loader.find(given.game, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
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
                                 .on_progress = [&](const solve::Progress& progress) {
                                     bar.show(progress);
                                     return !is_interrupted();
                                 }};
    catch_signal(SIGINT);
    JobPool jobs(given.jobs.value_or(0));
    const Clock::time_point start = Clock::now();
    const solve::Report found = solve::solve(*game.content, options, jobs);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    bar.clear();
    std::ranges::for_each(found.warnings, [&](const Message& warning) { warn_once(diagnostics, warning); });
    if (found.unchecked) {
        diagnostics.error(*found.unchecked, {display_path(game.file)});
    }
    report(diagnostics);

    Publisher publisher(found, game, typed_path(given.out));
    publisher.publish();
    fmt::print("{}", given.json ? to_json(publisher.json()) + "\n" : publisher.text());
    if (!given.json) {
        print_summary(found, given, seconds);
    }
    return found.passed() && !found.interrupted ? 0 : 1;
}

} // namespace tickyard
