#include "app/solve_report.h"

#include "app/display.h"
#include "core/disk.h"
#include "core/outputs.h"
#include "core/seal.h"
#include "core/text.h"
#include "solve/comparison.h"
#include "solve/plan.h"
#include "solve/verdict.h"
#include "timeline/input_script_writer.h"

#include <fmt/format.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;
using solve::Finding;

Value list_of_point(Vec3 point) {
    return Value::List{Value::rounded(point.x), Value::rounded(point.y), Value::rounded(point.z)};
}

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
        json_.emplace_back("game", solve::game_entry_of(game_.identity));
        json_.emplace_back("unchecked", report_.unchecked ? report_.unchecked->what() : Value());
        add_verdicts();
        add_list("goals", "goal ", report_.goals);
        add_list("dead_ends", "", report_.dead_ends);
        add_list("breaches", "breach ", report_.breaches);
        add_list("errors", "script ", report_.errors);
        add_list("greatest", "", report_.greatest ? std::vector{*report_.greatest} : std::vector<Finding>());
        add_list("falls", "", report_.fall ? std::vector{*report_.fall} : std::vector<Finding>());
        if (report_.fall && !report_.respawn_loop) {
            text_ += "  the player respawns. That is no failure\n";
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
        if (!report_.plans.empty()) {
            json_.emplace_back("cell_size", Value::rounded(report_.plans.front().cell_size));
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

    void add_verdicts() {
        const auto list_of = [](const auto& texts) { return Value::List(texts.begin(), texts.end()); };
        const solve::Verdicts verdicts = solve::verdicts_of(report_);
        const auto [reached, all] = solve::floor_covered(report_);
        json_.insert(json_.end(), {{"verdicts", Value::Map{{"proved", list_of(verdicts.proved)},
                                                           {"found", list_of(verdicts.found)},
                                                           {"undecided", list_of(verdicts.undecided)}}},
                                   {"coverage", Value::Map{{"floor_cells", all},
                                                           {"floor_cells_reached", reached},
                                                           {"looked_for_dead_ends", report_.looked_for_dead_ends},
                                                           {"left_out", list_of(report_.coverage.left_out)},
                                                           {"rough", list_of(report_.coverage.rough)}}},
                                   {"dead_end_count", report_.lost_positions + std::ssize(report_.dead_ends)}});
    }

    /// The rest of the report is worth having on a machine that cannot draw.
    void add_plan() {
        try {
            add_file("plan", "plan.png", png_of_flat_scene(solve::plan_of(report_, game_.content->info().title)));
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
            jumps.emplace_back(Value::Map{
                {"move", jump.move}, {"frame", jump.frame}, {"window", jump.window}, {"at", list_of_point(jump.at)}});
            text_ += fmt::format("  frame {}: {} from {}; the press works in {}\n", jump.frame, jump.move,
                                 solve::text_of(jump.at, report_), counted(jump.window, "frame"));
        }
        for (const int frame : route.respawns) {
            text_ +=
                fmt::format("  frame {}: the player respawns. The route uses that as a shortcut, or needs it\n", frame);
        }
        if (report_.method == solve::Report::Method::turns && !route.steps.empty()) {
            text_ += fmt::format("  {}\n", printable(fmt::format("{}", fmt::join(route.steps, ", ")), 100'000));
        }
        for (std::size_t step = 0; step < route.steps.size() && report_.method != solve::Report::Method::turns;
             ++step) {
            text_ += fmt::format("  {}. {}\n", step + 1, route.steps[step]);
        }
        entry.insert(entry.end(), {{"frames", route.ticks},
                                   {"seconds", static_cast<double>(route.ticks) / report_.rate},
                                   {"jumps", std::move(jumps)},
                                   {"respawns", Value::List(route.respawns.begin(), route.respawns.end())},
                                   {"moves", Value::List(route.steps.begin(), route.steps.end())}});
    }

    void add_list(const char* key, const std::string& kind, const std::vector<Finding>& findings) {
        Value::List list;
        for (const Finding& finding : findings) {
            const std::string script =
                finding.route ? write_script((finding.reached ? kind : "closest ") + finding.name, *finding.route) : "";
            Value::Map entry{{"name", finding.name},
                             {"reached", finding.reached},
                             {"verdict", finding.reached ? "found" : (report_.exhaustive ? "proved" : "undecided")},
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
                entry.insert(entry.end(), {{"at", list_of_point(*finding.at)}, {"level", finding.level}});
            }
            if (finding.value) {
                entry.emplace_back("value", *finding.value);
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

} // namespace

PublishedReport publish(const solve::Report& report, const LoadedGame& game, const fs::path& folder) {
    Publisher publisher(report, game, folder);
    publisher.publish();
    return {publisher.text(), publisher.json()};
}

} // namespace tickyard
