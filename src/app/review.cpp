#include "app/commands.h"
#include "app/display.h"
#include "app/interruption.h"
#include "app/report.h"
#include "core/find_files.h"
#include "core/json.h"
#include "core/text.h"
#include "core/transformed.h"
#include "export/web_page.h"
#include "host/folders.h"
#include "review/play_all.h"
#include "review/report.h"
#include "tickyard/core/fields.h"

#include <fmt/format.h>

#include <csignal>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

struct ReviewInputs {
    std::vector<fs::path> replays;
    /// Those that shards have made.
    std::vector<fs::path> playthroughs;
};

ReviewInputs find_inputs(const ReviewOptions& options) {
    const std::vector<fs::path> paths = transformed(options.paths, typed_path);
    for (const fs::path& path : paths) {
        if (std::error_code ignored; !fs::exists(path, ignored)) {
            throw Error(fmt::format("there is no file or folder {}", display_path(path)));
        }
    }
    const auto is_playthrough = [](const fs::path& file) { return file.extension() == review::playthrough_ending; };
    ReviewInputs inputs{find_files(paths, ".replay"), find_files(paths, review::playthrough_ending)};
    std::erase_if(inputs.playthroughs, std::not_fn(is_playthrough));
    // What a failed test or an earlier review left is no tester's, unless it is asked for by name.
    std::erase_if(inputs.replays, [&](const fs::path& file) {
        return is_playthrough(file) ||
               (std::ranges::count(paths, file) == 0 && read_replay_header(file).value_or(ReplayHeader{}).of_test);
    });
    if (!inputs.replays.empty()) {
        inputs.playthroughs.clear();
    } else if (inputs.playthroughs.empty()) {
        throw Error("there are no replays there", "name .replay files, or folders that have some");
    } else if (!options.questions.probes.empty() || !options.questions.conditions.empty() || options.shard.count > 1) {
        throw Error("a merge plays nothing, so it takes no --watch, --when or --shard", "give them to each shard");
    }
    // A playthrough is named after its replay's place in the whole list.
    std::ranges::stable_sort(inputs.playthroughs, {}, [](const fs::path& file) { return file.filename(); });
    const auto twice =
        std::ranges::adjacent_find(inputs.playthroughs, {}, [](const fs::path& file) { return file.filename(); });
    if (twice != inputs.playthroughs.end()) {
        throw Error(fmt::format("{} and {} are not of two shards of one review", display_path(twice[0]),
                                display_path(twice[1])));
    }
    return inputs;
}

/// Empties it of what an earlier run of this shard wrote.
fs::path shard_folder(const fs::path& out, const Shard& shard) {
    fs::path folder = out / fmt::format("shard-{}-of-{}", shard.number, shard.count);
    fs::create_directories(folder);
    for (const fs::path& file : find_files({folder}, review::playthrough_ending)) {
        fs::remove(file);
    }
    return folder;
}

/// A page that plays any of the sessions. Empty, with a warning, if there can be none.
std::string player_page(const review::Report& found, Diagnostics& diagnostics) {
    try {
        GamePack game{{.name = "review", .title = "Replay"}};
        game.files = review::files_to_play(found);
        if (game.files.empty()) {
            return {};
        }
        return html_of({.kind = WebPage::Kind::viewer, .title = "Replay", .games = {std::move(game)}}, web_runtime());
    } catch (const Error& error) {
        diagnostics.warning({"tickyard"}, fmt::format("the report cannot play its moments: {}", error.what()),
                            error.hint());
        return {};
    }
}

void add_warnings(const review::Report& found, const ReviewOptions& options, Diagnostics& diagnostics) {
    const review::Totals& totals = found.totals();
    if (totals.unreadable + totals.diverged > 0) {
        found.for_each([&](const review::Playthrough& each, std::size_t /*index*/) {
            if (!each.fault.empty() && !each.is_skipped) {
                diagnostics.warning({each.name}, "it is left out: " + printable(each.fault));
            } else if (each.diverged_at) {
                diagnostics.warning(
                    {each.name}, fmt::format("by tick {} it no longer plays as it was recorded", *each.diverged_at),
                    "another version of Tickyard may have recorded it. 'tickyard play' says what differs");
            }
        });
    }
    const auto warn = [&](int count, std::string_view noun, std::string_view rest, std::string hint) {
        if (count > 0) {
            diagnostics.warning({"tickyard"}, fmt::format("{} {}", counted(count, noun), rest), std::move(hint));
        }
    };
    warn(totals.skipped, "replay", "skipped, for being empty, a copy or of another game", "the report lists them");
    warn(totals.abridged, "session", "had more events or paths than are kept, and lost the last ones", "");
    warn(options.shard.count > 1 ? 0 : totals.expected - static_cast<int>(found.files().size()), "replay",
         "missing from this report", is_interrupted() ? "" : "name the folders of all the shards");
    std::vector<std::string> asked = options.questions.probes;
    for (const Expectation& condition : options.questions.conditions) {
        std::ranges::transform(tests_in(condition), std::back_inserter(asked), &ProbeTest::path);
    }
    for (const std::string& path : totals.sessions > 0 ? asked : std::vector<std::string>()) {
        if (!totals.probes_seen.contains(path)) {
            diagnostics.error({"tickyard"}, fmt::format("no session ever had a value to use for the probe '{}'", path),
                              "'tickyard play FILE.replay --headless --json' prints the probes that there are");
        }
    }
}

void print_summary(const review::Report& found) {
    using enum review::Event::Kind;
    const review::Totals& totals = found.totals();
    const Value summary = found.summary();
    fmt::print("{}: {}, {} finished", printable(totals.game.title), counted(totals.sessions, "session"),
               totals.finished);
    fmt::print("{}\n", totals.compared > 0 ? fmt::format(" ({} before the edit, which changed {})",
                                                         totals.finished_before, totals.changed)
                                           : "");
    for (const review::FunnelStep& step : totals.funnel) {
        const std::string name = step.kind == finish ? "finished"
                                 : step.name.empty() ? "started"
                                                     : fmt::format("{} {}", name_of(step.kind), step.name);
        const Value median = step.times.quantile(0.5);
        fmt::print("  {:>5}  {}{}{}\n", step.times.count(), printable(name, 100),
                   median.number() > 0 ? fmt::format(", after {} s", median.number()) : "",
                   step.last_for > 0 ? fmt::format("; {} got no further", step.last_for) : "");
    }
    std::vector<std::string> counts;
    for (const auto& [kind, noun] : {std::pair(death, "death"),
                                     {rewind, "rewind"},
                                     {note, "note"},
                                     {mark, "mark"},
                                     {unanswered, "unanswered action"}}) {
        if (totals.counts.contains(kind)) {
            counts.push_back(counted(totals.counts.at(kind), noun));
        }
    }
    fmt::print("{}{}", fmt::join(counts, ", "), counts.empty() ? "" : "\n");
    for (const Value& error : *summary.child("errors")->as<Value::List>()) {
        const auto text = [&](const char* name) { return printable(to_text(*error.child(name))); };
        fmt::print("{}:{}: error in {}: {}{}\n", text("file"), text("line"),
                   counted(*error.child("sessions")->as<std::int64_t>(), "session"), text("message"),
                   error.child("test")->is_null() ? "" : "  ->  " + text("test"));
    }
}

} // namespace

int review_replays(const ReviewOptions& options, const Loader& loader) {
    Diagnostics diagnostics;
    LoadedGame edited =
        options.against.empty() ? LoadedGame() : loader.load(loader.find(options.against, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    ReviewInputs inputs = find_inputs(options);
    const fs::path out = typed_path(options.out);
    const fs::path page = out / "index.html";
    const bool is_shard = options.shard.count > 1;
    Outputs outputs;
    outputs.protect(edited.sources);
    outputs.claim(is_shard ? fs::path() : page, OutputKind::report);

    const review::ScratchFolder scratch(out);
    const fs::path folder = is_shard ? shard_folder(out, options.shard) : scratch.path();
    review::GameCache games(loader, std::move(edited));
    JobPool jobs(options.jobs.value_or(0));
    catch_signal(SIGINT);
    if (ProgressBar bar; inputs.playthroughs.empty()) {
        const auto show = [&](std::size_t done, std::size_t all) {
            bar.show(static_cast<std::int64_t>(done), static_cast<std::int64_t>(all),
                     fmt::format("{} of {} replays", done, all));
        };
        inputs.playthroughs = review::play_all({.replays = std::move(inputs.replays),
                                                .is_own = [&](std::size_t index) { return options.shard.has(index); },
                                                .questions = options.questions,
                                                .stores = {FileStore(data_folder() / "replays")},
                                                .on_progress = show,
                                                .stop = is_interrupted},
                                               games, folder, jobs);
        ProgressBar::clear();
    }

    review::Report found(std::move(inputs.playthroughs));
    add_warnings(found, options, diagnostics);
    if (!is_shard) {
        found.survey_levels(games, jobs, diagnostics);
        found.write_error_tests(out, games, outputs, diagnostics);
        const std::string player = player_page(found, diagnostics);
        write_sealed_in_pieces(page, OutputKind::report,
                               [&](review::TextSink write) { review::write_page(found, player, write); });
    }
    const bool failed = report(diagnostics) || (found.totals().sessions == 0 && !is_shard);
    if (options.json) {
        review::write_json(found, [](std::string_view text) { fmt::print("{}", text); });
    } else if (found.totals().sessions > 0) {
        print_summary(found);
    }
    fmt::print(options.json ? stderr : stdout, "{}: {}\n", is_shard ? "shard" : "report",
               display_path(is_shard ? folder : page));
    return failed ? 1 : 0;
}

} // namespace tickyard
