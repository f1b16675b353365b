#include "app/shell.h"

#include "core/text.h"

#include <fmt/format.h>

#include <set>

namespace tickyard {
namespace {

std::vector<const CLI::App*> shown_commands(const CLI::App& app) {
    return app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : (letter == '\\' ? "\\e" : std::string(1, letter));
    }
    return escaped;
}

/// The words that an option takes, if it takes only some. CLI11 shows them as `{a,b}`, and we as `a|b`.
std::vector<std::string> choices_of(const CLI::Option& option) {
    const std::string type = option.get_type_name();
    const std::size_t brace = type.find('{');
    if (brace == std::string::npos && type.find('|') == std::string::npos) {
        return {};
    }
    const std::vector<std::string_view> words =
        brace == std::string::npos ? split(type, '|')
                                   : split(std::string_view(type).substr(brace + 1, type.size() - brace - 2), ',');
    return {words.begin(), words.end()};
}

std::string usage_of(const CLI::App& command) {
    std::string words;
    for (const CLI::Option* option : command.get_options()) {
        words += option->get_positional() ? " " + option->get_name() : "";
    }
    return words;
}

/// An option that an earlier command has too is only named.
std::string roff_options(const CLI::App& command, std::set<std::string>& told) {
    std::string text;
    std::vector<std::string> again;
    for (const CLI::Option* option : command.get_options()) {
        if (option == command.get_help_ptr()) {
            continue;
        }
        if (option->nonpositional() && !told.insert(option->get_name() + option->get_description()).second) {
            again.push_back(roff(option->get_name()));
            continue;
        }
        const std::vector<std::string> choices = choices_of(*option);
        const std::string value = !choices.empty()                    ? fmt::format("{}", fmt::join(choices, "|"))
                                  : option->get_option_text().empty() ? option->get_type_name()
                                                                      : option->get_option_text();
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option->get_name()), roff(value),
                            roff(option->get_description()));
    }
    return again.empty() ? text : fmt::format("{}.PP\nAs above: {}.\n", text, fmt::join(again, ", "));
}

/// As a shell splits them, but `--name=value` is two. The last is the one being typed, and may be empty.
std::vector<std::string> typed_words(std::string_view line) {
    std::vector<std::string> words(1);
    char quote = 0;
    bool escaped = false;
    for (const char letter : line) {
        const bool literal = std::exchange(escaped, !escaped && letter == '\\');
        if (!literal && (letter == quote || (quote == 0 && (letter == '"' || letter == '\'')))) {
            quote = letter == quote ? '\0' : letter;
        } else if (!literal && quote == 0 && (letter == ' ' || (letter == '=' && words.back().starts_with("--")))) {
            words.resize(words.size() + (words.back().empty() ? 0 : 1));
        } else if (!escaped) {
            words.back() += letter;
        }
    }
    return words;
}

/// What may stand where `option` takes its value.
std::vector<std::string> values_of(const CLI::Option* option, const Loader& loader) {
    std::vector<std::string> values = choices_of(*option);
    const std::string type = option->get_type_name();
    if (values.empty() && (option->get_positional() || type.starts_with("FILE") || type == "DIR")) {
        values.emplace_back("/");
    }
    if (option->get_name(true) == "GAME" || option->get_name(true) == "PATH") {
        for (const auto& [name, file] : loader.examples()) {
            values.push_back(name);
        }
    }
    return values;
}

std::vector<std::string> candidates(const CLI::App& app, std::span<const std::string> before, bool dashed,
                                    const Loader& loader) {
    const CLI::App* command = &app;
    const CLI::Option* awaited = nullptr;
    std::size_t place = 0;
    const std::vector<const CLI::App*> commands = shown_commands(app);
    for (const std::string& word : before) {
        if (std::exchange(awaited, nullptr) != nullptr) {
            continue;
        }
        const auto named = std::ranges::find(commands, word, &CLI::App::get_name);
        if (word.starts_with('-')) {
            const CLI::Option* option = command->get_option_no_throw(word);
            awaited = option != nullptr && option->get_items_expected_max() > 0 ? option : nullptr;
        } else if (command == &app && named != commands.end()) {
            command = *named;
        } else {
            ++place;
        }
    }
    if (awaited != nullptr) {
        return values_of(awaited, loader);
    }
    std::vector<std::string> names;
    const auto options =
        command->get_options([&](const CLI::Option* option) { return option->nonpositional() == dashed; });
    if (dashed) {
        std::ranges::transform(options, std::back_inserter(names),
                               [](const CLI::Option* option) { return option->get_name(); });
    } else if (command == &app) {
        std::ranges::transform(commands, std::back_inserter(names), &CLI::App::get_name);
    } else if (place < options.size() || (!options.empty() && options.back()->get_items_expected_max() > 1)) {
        names = values_of(options[std::min(place, options.size() - 1)], loader);
    }
    return names;
}

} // namespace

std::string man_page_of(const CLI::App& app) {
    std::set<std::string> told;
    const std::string options = roff_options(app, told);
    std::string commands;
    for (const CLI::App* command : shown_commands(app)) {
        commands += fmt::format(".SS tickyard {}{}\n{}.\n{}", command->get_name(), usage_of(*command),
                                roff(command->get_description()), roff_options(*command, told));
    }
    return fmt::format(R"(.TH TICKYARD 1 "" "tickyard {}" "User Commands"
.SH NAME
tickyard \- write a level as text and play it at once
.SH SYNOPSIS
.B tickyard
[\fICOMMAND\fR] [\fIOPTIONS\fR]
.SH DESCRIPTION
Tickyard plays 3D courses, Lua games, falling\-sand levels and point\-and\-click adventures from text files.
Any of them can be rewound, replayed, tested, searched, played online and exported as a web page.
With no command it opens a window of the examples and your recent games.
In a game, F1 lists the keys.
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXAMPLES
.nf
tickyard new course mine
tickyard play mine
tickyard test mine
tickyard export mine mine.html
.fi
.SH EXIT STATUS
0 on success, 1 when a file, an expectation or the game is at fault, and 2 for a bad command line.
.SH ENVIRONMENT
.TP
.B TICKYARD_RUNTIME
The folder of the web runtime, if it is not the installed one.
.SH FILES
.TP
.I ~/.local/share/tickyard
Replays, saves, controls and recent games. XDG_DATA_HOME moves it.
.SH SEE ALSO
The manual is in \fIshare/tickyard/docs\fR under the prefix that the program is installed in. Start with \fItutorial.md\fR.
)",
                       TICKYARD_VERSION, options, commands);
}

std::string completions_of(const CLI::App& app, const std::string& line, const Loader& loader) {
    const std::vector<std::string> words = typed_words(line);
    const std::string& typed = words.back();
    std::string lines;
    for (const std::string& each :
         candidates(app, std::span(words).first(words.size() - 1), typed.starts_with('-'), loader)) {
        lines += each.starts_with(typed) || each == "/" ? each + "\n" : "";
    }
    return lines;
}

} // namespace tickyard
