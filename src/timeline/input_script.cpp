#include "timeline/input_script.h"

#include "core/point.h"
#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/format.h>

#include <regex>
#include <set>

namespace tickyard {
namespace {

using EventAction = decltype(InputEvent::action);

constexpr std::int64_t last_frame = 1'000'000'000;
constexpr std::array<std::string_view, 7> header_words{"game", "load", "spawn", "at", "level", "players", "seed"};

std::int64_t whole(std::string_view word, std::string_view what, std::int64_t low, std::int64_t high) {
    const std::optional<std::int64_t> number = parse_whole(word);
    if (number && *number >= low && *number <= high) {
        return *number;
    }
    throw Error(word.empty() ? fmt::format("{} is missing", what) : fmt::format("{} cannot be '{}'", what, word),
                fmt::format("use a whole number from {} to {}", low, high));
}

void expect_end(std::string_view rest) {
    if (!rest.empty()) {
        throw Error(fmt::format("'{}' is not expected here", rest), "write one action a line; a comment starts with #");
    }
}

action::Pressed read_pressed(std::string_view rest) {
    if (rest.empty()) {
        throw Error("the button is missing", suggest("", names_of(Button{})));
    }
    action::Pressed pressed;
    for (const std::string_view name : words_of(rest)) {
        if (const std::optional<Button> button = button_named(name)) {
            pressed.buttons.set(*button);
        } else if (is_action_name(name)) {
            pressed.actions.emplace_back(name);
        } else {
            refuse_action(name, {});
        }
    }
    return pressed;
}

EventAction read_type(std::string_view rest) {
    const std::string_view text = unquoted(rest);
    if (text.size() == rest.size() || text.size() > most_typed_bytes || printable(text) != text) {
        throw Error(fmt::format("type takes up to {} bytes of text in quotes, with no tab", most_typed_bytes),
                    "write: type \"Robin\"");
    }
    return action::Type{std::string(text)};
}

EventAction read_wheel(std::string_view rest) {
    const auto notches = static_cast<std::int8_t>(whole(take_word(rest), "the number of notches", -100, 100));
    expect_end(rest);
    return action::Wheel{notches};
}

EventAction read_stick(std::string_view rest) {
    const std::string side = lower_case(take_word(rest));
    if (side != "left" && side != "right") {
        throw Error(fmt::format("there is no stick '{}'", side), "write 'stick left X Y' or 'stick right X Y'");
    }
    const auto x = static_cast<std::int8_t>(whole(take_word(rest), "the stick's X", -100, 100));
    const auto y = static_cast<std::int8_t>(whole(take_word(rest), "the stick's Y", -100, 100));
    expect_end(rest);
    return action::SetStick{side == "left", {x, y}};
}

EventAction read_steer(std::string_view rest) {
    // Closing up the spaces round commas leaves one word a point.
    const std::string closed = fmt::format("{}", fmt::join(split(rest, ','), ","));
    action::Steer steer{100, {}};
    bool first = true;
    for (const std::string_view word : words_of(closed)) {
        if (std::exchange(first, false) && word.find(',') == std::string_view::npos &&
            closed.find(',') != std::string::npos) {
            steer.percent = static_cast<int>(whole(word, "the percent", 1, 100));
        } else {
            steer.points.push_back(parse_flat_point(word));
        }
    }
    if (steer.points.empty()) {
        throw Error("there is no point to steer for", "write 'steer [PERCENT] X,Y X,Y ...'");
    }
    return steer;
}

/// The two numbers of `look` or `point`. `takes` starts the message for one that will not do.
std::array<double, 2> two_numbers(std::string_view rest, int limit, std::string_view takes, const char* hint) {
    std::array<double, 2> numbers{};
    for (double& number : numbers) {
        const std::string_view word = take_word(rest);
        number = parse_number(word).value_or(HUGE_VAL);
        if (std::abs(number) > limit) {
            throw Error(fmt::format("{0} from -{1} to {1}, not '{2}'", takes, limit, word), hint);
        }
    }
    expect_end(rest);
    return numbers;
}

EventAction read_look(std::string_view rest) {
    const auto [x, y] = two_numbers(rest, 320, "look takes two angles", "write 'look RIGHT UP', in degrees");
    return Look{static_cast<std::int16_t>(std::lround(x / Look::degrees_per_unit)),
                static_cast<std::int16_t>(std::lround(y / Look::degrees_per_unit))};
}

EventAction read_point(std::string_view rest) {
    const auto [x, y] =
        two_numbers(rest, 4000, "point takes two numbers", "write 'point X Y', from the picture's top left");
    return Pointer::at({static_cast<float>(x), static_cast<float>(y)});
}

bool sends_lua(std::string_view statement) {
    for (int skipped = 0; skipped < 3; ++skipped) {
        if (lower_case(take_word(statement)) == "send") {
            return lower_case(take_word(statement)) == "lua";
        }
    }
    return false;
}

EventAction read_send(std::string_view rest) {
    if (rest.empty()) {
        throw Error("the command is missing", "write 'send WORD...'");
    }
    return action::Send{lower_case(words_of(rest).front()) == "lua"
                            ? std::string(rest)
                            : fmt::format("{}", fmt::join(words_of(rest), " "))};
}

template <bool Present>
EventAction read_connect(std::string_view rest) {
    expect_end(rest);
    return action::Connect{Present};
}

template <class Kind>
EventAction read_buttons(std::string_view rest) {
    return Kind{read_pressed(rest)};
}

EventAction read_expect(std::string_view rest) {
    return parse_expectation(rest);
}

struct ActionRule {
    std::string_view name;
    EventAction (*read)(std::string_view rest);
};

constexpr std::array<ActionRule, 13> action_rules{{
    {"press", read_buttons<action::Press>},
    {"release", read_buttons<action::Release>},
    {"tap", read_buttons<action::Tap>},
    {"stick", read_stick},
    {"steer", read_steer},
    {"look", read_look},
    {"point", read_point},
    {"wheel", read_wheel},
    {"type", read_type},
    {"connect", read_connect<true>},
    {"disconnect", read_connect<false>},
    {"send", read_send},
    {"expect", read_expect},
}};

class Parser {
public:
    explicit Parser(InputScript& script) : input_script_(script) {}

    void read(int line) {
        std::string_view rest = input_script_.source.statement(line, sends_lua(input_script_.source.statement(line)));
        const std::string first = lower_case(take_word(rest));
        if (first.empty()) {
            return;
        }
        if (std::ranges::count(header_words, first) > 0) {
            read_header(first, unquoted(rest), line);
        } else {
            read_event(first, rest, line);
        }
    }

private:
    void read_header(const std::string& word, std::string_view value, int line) {
        if (!input_script_.events.empty()) {
            throw Error(fmt::format("'{}' comes after the first event", word), "move it to the top of the file");
        }
        if (!headers_.insert(word).second) {
            throw Error(fmt::format("'{}' is given twice", word), "keep one of the two");
        }
        if (headers_.contains("spawn") && headers_.contains("at") && (word == "spawn" || word == "at")) {
            throw Error("'spawn' and 'at' both say where to start", "keep one of the two");
        }
        if (value.empty()) {
            throw Error(fmt::format("'{}' has no value", word), "write it on the same line");
        }
        Setup& setup = input_script_.setup;
        if (word == "game") {
            input_script_.game = value;
            input_script_.game_line = line;
        } else if (word == "load") {
            input_script_.save = value;
            input_script_.save_line = line;
        } else if (word == "spawn") {
            setup.spawn = value;
        } else if (word == "at") {
            setup.at = parse_point(value);
        } else if (word == "level") {
            setup.level = value;
        } else if (word == "players") {
            setup.players = static_cast<int>(whole(value, "the number of players", 1, most_players));
        } else {
            setup.seed =
                static_cast<std::uint64_t>(whole(value, "the seed", 0, std::numeric_limits<std::int64_t>::max()));
        }
    }

    void read_timing(const std::string& word, InputEvent& event) {
        if (word == "then") {
            event.timing = InputEvent::Timing::then;
            earliest_ += input_script_.events.empty() ? 0 : 1;
        } else if (word.starts_with('+')) {
            event.timing = InputEvent::Timing::after;
            event.frames = static_cast<int>(whole(word, "the delay", 0, last_frame - std::min(earliest_, last_frame)));
            earliest_ += event.frames;
        } else if (parse_number(word)) {
            event.frames = static_cast<int>(whole(word, "the frame", 0, last_frame));
            if (event.frames < earliest_) {
                throw Error(fmt::format("frame {} comes after frame {}", event.frames, earliest_),
                            "frames never decrease: put the lines in order");
            }
            earliest_ = event.frames;
        } else {
            const std::optional<std::string_view> meant =
                nearest_word(word, {"then", "game", "load", "spawn", "level", "players", "seed"});
            throw Error(fmt::format("a line cannot start with '{}'", word),
                        meant ? fmt::format("did you mean '{}'?", *meant)
                              : "start with a frame number, +N or 'then', as in '30 tap triangle'");
        }
    }

    void read_event(const std::string& when, std::string_view rest, int line) {
        InputEvent event{.line = line};
        read_timing(when, event);
        std::string word = lower_case(take_word(rest));
        if (word.starts_with('p') && parse_whole(word.substr(1))) {
            event.player = static_cast<int>(whole(word.substr(1), "the player", 1, most_players)) - 1;
            word = lower_case(take_word(rest));
        }
        const auto rule = std::ranges::find(action_rules, word, &ActionRule::name);
        if (rule == action_rules.end()) {
            throw Error(word.empty() ? "the action is missing" : fmt::format("unknown action '{}'", word),
                        suggest(word, action_rules));
        }
        if (std::string_view reason = rest; word == "expect" && lower_case(take_word(reason)) == "refused" &&
                                            (reason.empty() || reason.starts_with('"'))) {
            expect_refusal(event, unquoted(reason));
            return;
        }
        event.action = rule->read(rest);
        input_script_.events.push_back(std::move(event));
    }

    /// `expect refused` is not an event of its own, but a part of the `send` before it.
    void expect_refusal(const InputEvent& event, std::string_view reason) {
        InputEvent* last = input_script_.events.empty() ? nullptr : &input_script_.events.back();
        auto* send = last != nullptr ? std::get_if<action::Send>(&last->action) : nullptr;
        const bool same_frame = event.timing == InputEvent::Timing::after
                                    ? event.frames == 0
                                    : send != nullptr && event.timing == InputEvent::Timing::at &&
                                          last->timing == event.timing && last->frames == event.frames;
        if (send == nullptr || !same_frame || send->refusal) {
            throw Error("'expect refused' must come straight after a 'send', on the same frame",
                        "write '+0 expect refused', or '+0 expect refused \"PART OF THE REASON\"'");
        }
        send->refusal = reason;
    }

    InputScript& input_script_;
    std::set<std::string> headers_;
    /// The first frame that the last event could run on.
    std::int64_t earliest_ = 0;
};

} // namespace

bool InputEvent::is_check() const {
    const auto* send = std::get_if<action::Send>(&action);
    if (send == nullptr) {
        return std::holds_alternative<Expectation>(action);
    }
    static const std::regex asserts(R"(\b(assert|error)\s*[("'])");
    return send->refusal || (sends_lua("send " + send->command) && std::regex_search(send->command, asserts));
}

InputScript parse_input_script(SourceText source, Diagnostics& diagnostics) {
    InputScript script{.source = std::move(source)};
    Parser parser(script);
    for (int line = 1; line <= script.source.line_count() && !diagnostics.is_full(); ++line) {
        try {
            parser.read(line);
        } catch (const Error& error) {
            diagnostics.error(script.source.place(line), error.what(), error.hint());
        }
    }
    return script;
}

} // namespace tickyard
