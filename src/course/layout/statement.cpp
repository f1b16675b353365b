#include "course/layout/statement.h"

#include "core/suggest.h"
#include "core/text.h"
#include "core/typing.h"
#include "objects/model/types.h"

#include <fmt/format.h>

#include <utility>

namespace tickyard::course {
namespace {

std::string number_hint(std::string_view value) {
    const auto holds = [&](std::string_view part) { return value.find(part) != std::string_view::npos; };
    if (holds(",")) {
        return "it takes one number, and decimals have a point: 1.5";
    }
    if (holds("\u2212") || holds("\u2013") || holds("\u2014")) {
        return "that dash is a typographic one; type a plain -";
    }
    if (has_curly_quote(value)) {
        return "remove the curly quotes";
    }
    return "write a plain number such as 2 or -0.5, with no unit";
}

} // namespace

std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    bool quoted = false;
    for (const std::string_view word : words_of(text)) {
        const bool starts_argument = word.find('=') != std::string_view::npos && !word.starts_with('=');
        const bool awaited =
            !tokens.empty() && (tokens.back().text.ends_with('=') || tokens.back().text.ends_with(','));
        const bool leans_back = !tokens.empty() && (word.starts_with('=') || word.starts_with(','));
        if (quoted || leans_back || (awaited && !starts_argument)) {
            tokens.back().text.append(quoted ? " " : "").append(word);
            tokens.back().written = {tokens.back().written.begin(), word.end()};
        } else {
            tokens.push_back({std::string(word), word});
        }
        quoted = quoted != (std::ranges::count(word, '"') % 2 == 1);
    }
    return tokens;
}

Statement::Statement(const SourceText& source, int line, Diagnostics& diagnostics, int lines_before)
    : source_(source), line_(line), lines_before_(lines_before), diagnostics_(diagnostics),
      rest_(source.statement(line)) {
    keyword_ = lower_case(take_word(rest_));
}

std::string_view Statement::rest() {
    split_ = true;
    return rest_;
}

void Statement::split_arguments() {
    if (std::exchange(split_, true)) {
        return;
    }
    constexpr std::size_t longest = 10'000;
    if (rest_.size() > longest) {
        error(fmt::format("a statement may be {} bytes long, and this is longer", longest), "write one a line");
        return;
    }
    for (const auto& [token, as_written] : tokens_of(rest_)) {
        const std::size_t equals = token.find('=');
        if (starts_with_curly_quote(std::string_view(token).substr(token.starts_with('"') ? 0 : equals + 1))) {
            error(fmt::format("{} has curly quotes", token), "remove the curly quotes, or type straight ones");
        }
        if (equals == std::string::npos || equals == 0 || token.starts_with('"')) {
            arguments_.push_back({.value = std::string(unquoted(token))});
            continue;
        }
        const std::string written = token.substr(0, equals);
        const std::string key = lower_case(written) == "color" ? "colour" : lower_case(written);
        if (std::ranges::count(arguments_, key, &Argument::key) > 0) {
            error(fmt::format("{}= is given twice", key), "remove one of them");
        } else {
            arguments_.push_back({written, key, std::string(unquoted(std::string_view(token).substr(equals + 1)))});
        }
    }
}

const Statement::Argument* Statement::take(std::string_view key, std::string_view form, bool required) {
    if (!has(key)) {
        if (required) {
            missing_.emplace_back(key, form);
            failed_ = true;
        }
        return nullptr;
    }
    Argument& argument = *std::ranges::find(arguments_, key, &Argument::key);
    argument.taken = true;
    if (!argument.value.empty()) {
        return &argument;
    }
    error(fmt::format("{}= has no value", key), fmt::format("write {}={}", key, form));
    return nullptr;
}

std::string Statement::word() {
    split_arguments();
    for (Argument& argument : arguments_) {
        if (argument.key.empty() && !std::exchange(argument.taken, true)) {
            return argument.value;
        }
    }
    return {};
}

bool Statement::has(std::string_view key) {
    split_arguments();
    if (std::ranges::count(known_, key) == 0) {
        known_.push_back(key);
    }
    return std::ranges::count(arguments_, key, &Argument::key) > 0;
}

std::optional<std::string> Statement::text(std::string_view key) {
    const Argument* argument = take(key, "WORD");
    return argument != nullptr ? std::optional(argument->value) : std::nullopt;
}

std::optional<float> Statement::one_number(std::string_view label, std::string_view value, Range range) {
    const std::optional<double> number = parse_number(value);
    if (!number) {
        error(fmt::format("'{}' in {} is not a number", value, label), number_hint(value));
        return std::nullopt;
    }
    const auto rounded = static_cast<float>(std::clamp(*number, -1e30, 1e30));
    if (rounded < range.low || rounded > range.high) {
        error(fmt::format("{} in {} is out of range", value, label),
              fmt::format("use {} to {}", range.low, range.high));
        return std::nullopt;
    }
    return rounded;
}

float Statement::number(std::string_view key, Range range, std::optional<float> fallback) {
    const float harmless = fallback.value_or(std::clamp(1.0f, range.low, range.high));
    const Argument* argument = take(key, "NUMBER", !fallback);
    return argument != nullptr ? one_number(argument->key + "=", argument->value, range).value_or(harmless) : harmless;
}

int Statement::whole(std::string_view key, int low, int high, std::optional<int> fallback) {
    if (const Argument* argument = take(key, "NUMBER", !fallback)) {
        const std::optional<std::int64_t> number = parse_whole(argument->value);
        if (number && *number >= low && *number <= high) {
            return static_cast<int>(*number);
        }
        error(fmt::format("{} in {}= is {}", argument->value, key, number ? "out of range" : "not a whole number"),
              fmt::format("use a whole number from {} to {}", low, high));
    }
    return fallback.value_or(low);
}

std::optional<Vec3> Statement::three_numbers(std::string_view label, std::string_view value, std::string_view parts,
                                             Range range) {
    const std::vector<std::string_view> pieces = split(value, ',');
    if (parts == "r,g,b" && pieces.size() == 1 && !parse_number(value)) {
        const std::optional<Vec3> named = objects::colour_named(value);
        if (!named) {
            error(fmt::format("there is no colour '{}'", value), objects::colour_suggestion(value) + ", or r,g,b");
        }
        return named;
    }
    if (pieces.size() != 3) {
        error(fmt::format("{} takes 3 numbers and has {}", label, pieces.size()),
              fmt::format("write {}{}{}", label, parts, pieces.size() > 3 ? ", with a point for decimals: 1.5" : ""));
        return std::nullopt;
    }
    const std::optional<float> x = one_number(label, pieces[0], range);
    const std::optional<float> y = one_number(label, pieces[1], range);
    const std::optional<float> z = one_number(label, pieces[2], range);
    return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

Vec3 Statement::vector(std::string_view key, std::string_view parts, Range range, std::optional<Vec3> fallback) {
    const Vec3 harmless = fallback.value_or(Vec3{1, 1, 1});
    const Argument* argument = take(key, parts, !fallback);
    return argument != nullptr ? three_numbers(argument->key + "=", argument->value, parts, range).value_or(harmless)
                               : harmless;
}

std::size_t Statement::choice(std::string_view key, const std::vector<std::string_view>& choices,
                              std::size_t fallback) {
    const std::optional<std::string> value = text(key);
    if (!value) {
        return fallback;
    }
    const auto found = std::ranges::find(choices, lower_case(*value));
    if (found != choices.end()) {
        return static_cast<std::size_t>(found - choices.begin());
    }
    error(fmt::format("{}= cannot be '{}'", key, *value), suggest(*value, choices));
    return fallback;
}

bool Statement::yes_or_no(std::string_view key, bool fallback) {
    return choice(key, {"yes", "no", "on", "off", "true", "false"}, fallback ? 0 : 1) % 2 == 0;
}

void Statement::refuse(std::string_view key, std::string hint) {
    split_arguments();
    const auto argument = std::ranges::find(arguments_, key, &Argument::key);
    if (argument == arguments_.end()) {
        return;
    }
    argument->taken = true;
    error(fmt::format("{} has no argument '{}'", keyword_, argument->written_key), std::move(hint));
}

std::vector<std::pair<std::string, std::string>> Statement::dotted() {
    split_arguments();
    std::vector<std::pair<std::string, std::string>> found;
    for (const Argument& argument : arguments_) {
        if (argument.key.find('.') != std::string::npos && take(argument.key, "VALUE") != nullptr) {
            found.emplace_back(argument.written_key, argument.value);
        }
    }
    return found;
}

void Statement::error(std::string message, std::string hint) {
    diagnostics_.error(source_.place(line_), std::move(message), std::move(hint));
    failed_ = true;
}

void Statement::warning(std::string message, std::string hint) {
    diagnostics_.warning(source_.place(line_), std::move(message), std::move(hint));
}

void Statement::finish() {
    split_arguments();
    bool stray_word = false;
    for (const Argument& argument : arguments_) {
        if (argument.taken) {
            continue;
        }
        if (argument.key.empty()) {
            // Stray words come in runs, from one mistake: a lost =, comma or #.
            if (!std::exchange(stray_word, true)) {
                error(fmt::format("'{}' is not expected here", argument.value),
                      parse_number(argument.value) ? "join the numbers of one value with commas: at=1,2,3"
                                                   : "arguments are key=value, and a comment starts with #");
            }
            std::erase_if(missing_, [&](const auto& each) { return each.first == argument.value; });
            continue;
        }
        error(fmt::format("{} has no argument '{}'", keyword_, argument.written_key), suggest(argument.key, known_));
        // A misspelt key is one mistake, not that and a missing one.
        const std::optional<std::string_view> meant = nearest_word(argument.key, known_);
        std::erase_if(missing_, [&](const auto& each) { return each.first == meant; });
    }
    for (const auto& [key, form] : missing_) {
        error(fmt::format("{}= is missing", key), fmt::format("add {}={}", key, form));
    }
}

} // namespace tickyard::course
