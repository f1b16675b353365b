#include "app/command_line.h"

#include "app/options.h"
#include "app/report.h"
#include "core/platform.h"
#include "core/suggest.h"

#include <fmt/format.h>

namespace tickyard {

/// The build puts them into the program.
std::string_view licence_texts();

namespace {

constexpr int bad_command_line = 2;

/// Names the first word that nothing took, with the nearest one that something would have.
void refuse_leftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining(true);
    if (leftovers.empty()) {
        return;
    }
    const std::string& word = leftovers.front();
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    std::vector<std::string> known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : std::as_const(chosen.empty() ? app : *chosen.front()).get_options()) {
            if (option->nonpositional()) {
                known.push_back(option->get_name());
            }
        }
        throw Error(fmt::format("unknown option '{}'", word), suggest(word, known));
    }
    if ((word.ends_with(".replay") && !chosen.empty()) || word.ends_with(".save")) {
        throw Error(fmt::format("'{}' is not expected here", word),
                    fmt::format("it goes after play's option {}", word.ends_with(".save") ? "--load" : "--replay"));
    }
    if (!chosen.empty()) {
        throw Error(fmt::format("'{}' is not expected here", word), "put quotes round a path that has spaces");
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        if (!command->get_group().empty()) {
            known.push_back(command->get_name());
        }
    }
    throw Error(fmt::format("unknown command '{}'", word),
                word.find('.') != std::string::npos ? fmt::format("to play it: {} play {}", app.get_name(), word)
                                                    : suggest(word, known));
}

} // namespace

CommandLine::CommandLine(const std::string& name, const std::string& description, const std::string& version)
    : app_(description, name) {
    app_.set_version_flag("--version", version);
    const auto print_licences = [] {
        fmt::print("{}", licence_texts());
        throw CLI::Success();
    };
    app_.add_flag_callback("--licences", print_licences, "Print the licences of the works inside this program");
    app_.allow_extras()->fallthrough()->require_subcommand(0, 1);
}

CLI::App& CommandLine::add(const std::string& name, const std::string& help, Action action) {
    actions_[name] = std::move(action);
    return *app_.add_subcommand(name, help);
}

void CommandLine::add_playing(const std::function<const Loader&()>& loader, const std::optional<OwnGame>& own) {
    add("play", own ? "Play it" : "Play a game", add_play_options,
        [loader](const PlayOptions& options) { return play(options, loader()); }, {.own = own});
    if (!own || !own->for_players) {
        add("test", "Run .play files", add_test_options,
            [loader](const TestOptions& options) { return test(options, loader()); });
        add("solve", "Search for a way to each goal, for dead ends and for breaches", add_solve_options,
            [loader](const SolveOptions& options) { return solve_game(options, loader()); },
            {.game = own ? own->name : ""});
    }
    // A game in C++ is in no replay, so its program is all that can play one.
    if (!own || own->version) {
        add("review", "Play testers' replays, and write a report on them", add_review_options,
            [loader](const ReviewOptions& options) { return review_replays(options, loader()); },
            {.against = own ? own->name : ""});
    }
    // A page has its own button for playing online.
    if constexpr (!in_browser) {
        const auto online = [loader](const OnlineOptions& options) { return play_online(options, loader()); };
        add("host", "Start an online game", add_host_options, online, {.play = {.own = own}});
        add("join", "Join an online game", add_join_options, online, {.play = {.own = own}});
        add("relay", "Serve as a meeting place for online games", add_relay_options, relay);
    }
}

int CommandLine::run(std::vector<std::string> arguments, const Respelling& respell, const Action& with_no_command) {
    const int status = dispatch(std::move(arguments), respell, with_no_command);
    // A full disk shows only as the buffer is written out, and a script must not take half a result for the whole.
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        report(Error("cannot write to standard output", "its disk may be full"));
        return std::max(status, 1);
    }
    return status;
}

int CommandLine::run_own_game(const Loader& loader, const OwnGame& own, std::vector<std::string> arguments) {
    add_playing([given = &loader]() -> const Loader& { return *given; }, own);
    const auto play_by_default = [this](std::vector<std::string>& words) {
        if (words.empty() || (words[0].starts_with("--") && app_.get_option_no_throw(words[0]) == nullptr)) {
            words.insert(words.begin(), "play");
        }
    };
    return run(std::move(arguments), play_by_default, [this] { return app_.exit(CLI::CallForHelp()); });
}

int CommandLine::dispatch(std::vector<std::string> arguments, const Respelling& respell,
                          const Action& with_no_command) {
    try {
        respell(arguments);
        std::ranges::reverse(arguments); // CLI11 takes them from the back
        app_.parse(arguments);
        refuse_leftovers(app_);
    } catch (const CLI::Success& request) {
        return app_.exit(request);
    } catch (const CLI::Error& error) {
        const std::string text = error.what();
        const std::size_t repeated = text.find(": At Most 1 required");
        report(Error(repeated == std::string::npos ? text : text.substr(0, repeated) + " may be given only once",
                     "--help lists the options"));
        return bad_command_line;
    } catch (const Error& error) {
        report(error);
        return bad_command_line;
    }

    try {
        const std::vector<CLI::App*> chosen = app_.get_subcommands();
        return chosen.empty() ? with_no_command() : actions_.at(chosen.front()->get_name())();
    } catch (const Error& error) {
        report(error);
    } catch (const std::bad_alloc&) {
        report(Error("out of memory"));
    } catch (const std::exception& error) {
        report(Error(error.what()));
    }
    return 1;
}

} // namespace tickyard
