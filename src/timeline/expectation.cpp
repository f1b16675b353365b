#include "timeline/expectation.h"

#include "core/json.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/typing.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::string_view form = "write 'expect PATH OP VALUE', as in 'expect player.z == 2 +- 0.05'";

/// Nothing if the written value is not of the actual one's kind.
std::optional<bool> equals(const Value& actual, const Expectation& expectation) {
    if (actual.is_number()) {
        const std::optional<double> wanted = parse_number(expectation.wanted);
        return wanted ? std::optional(std::abs(actual.number() - *wanted) <= expectation.tolerance) : std::nullopt;
    }
    if (const auto* truth = actual.as<bool>()) {
        const std::optional<bool> wanted = parse_yes_or_no(expectation.wanted);
        return wanted ? std::optional(*truth == *wanted) : std::nullopt;
    }
    if (actual.as<Value::List>() == nullptr && actual.as<Value::Map>() == nullptr) {
        return to_text(actual) == expectation.wanted;
    }
    try {
        const Value wanted = parse_json(expectation.wanted);
        const bool is_whole = wanted.as<Value::List>() != nullptr || wanted.as<Value::Map>() != nullptr;
        return is_whole ? std::optional(to_json(actual) == to_json(wanted)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<bool> contains(const Value& actual, const Expectation& expectation) {
    if (const auto* text = actual.as<std::string>()) {
        return text->find(expectation.wanted) != std::string::npos;
    }
    if (const auto* list = actual.as<Value::List>()) {
        return std::ranges::any_of(*list, [&](const Value& item) { return equals(item, expectation).value_or(false); });
    }
    return actual.as<Value::Map>() != nullptr ? std::optional(actual.child(expectation.wanted) != nullptr)
                                              : std::nullopt;
}

std::optional<bool> compare(const Value& actual, const Expectation& expectation) {
    const Comparison comparison = expectation.comparison;
    if (comparison == Comparison::has) {
        return contains(actual, expectation);
    }
    if (comparison == Comparison::equal || comparison == Comparison::unequal) {
        const std::optional<bool> equal = equals(actual, expectation);
        return equal ? std::optional(*equal == (comparison == Comparison::equal)) : std::nullopt;
    }
    const std::optional<double> wanted = parse_number(expectation.wanted);
    if (!wanted || !actual.is_number()) {
        return std::nullopt;
    }
    const bool below = comparison == Comparison::less || comparison == Comparison::at_most;
    const double margin = (below ? *wanted - actual.number() : actual.number() - *wanted) + expectation.tolerance;
    return comparison == Comparison::less || comparison == Comparison::greater ? margin > 0 : margin >= 0;
}

} // namespace

Expectation parse_expectation(std::string_view text) {
    text = trimmed(text);
    // The operator needs no spaces round it.
    const std::string_view path = text.substr(0, text.find_first_of(" \t=!<>"));
    text = trimmed(text.substr(path.size()));
    std::string_view symbol = text.substr(0, text.find_first_not_of("=!<>"));
    text = trimmed(text.substr(symbol.size()));
    if (symbol.empty()) {
        symbol = take_word(text);
    }
    if (path.empty() || symbol.empty() || text.empty()) {
        throw Error("this expectation is incomplete", std::string(form));
    }

    const std::optional<Comparison> comparison = enum_named<Comparison>(lower_case(symbol));
    if (!comparison) {
        throw Error(fmt::format("'{}' is no comparison", symbol), suggest(symbol, names_of(Comparison{})));
    }

    // With != it would hold for ever.
    if (starts_with_curly_quote(text)) {
        throw Error(fmt::format("{} has curly quotes", text),
                    "type straight ones; if the text itself has curly ones, put straight ones round them");
    }

    const std::string_view written = text;
    Expectation expectation{.path = std::string(path), .comparison = *comparison};
    if (const std::size_t sign = text.rfind("+-"); sign != std::string_view::npos && !text.ends_with('"')) {
        const std::optional<double> tolerance = parse_number(trimmed(text.substr(sign + 2)));
        text = trimmed(text.substr(0, sign));
        if (!tolerance || *tolerance < 0 || !parse_number(text)) {
            throw Error(fmt::format("+- goes between a number and a tolerance of 0 or more, unlike in '{}'", written),
                        std::string(form));
        }
        expectation.tolerance = *tolerance;
    }
    expectation.wanted = unquoted(text);
    if (*comparison == Comparison::has && expectation.wanted.empty()) {
        throw Error("every text has \"\" in it, so this could not fail",
                    "to see that there is any text, write != \"\"");
    }
    return expectation;
}

void check_choice(const Expectation& expectation, const Game& game) {
    const std::vector<std::string> choices = game.probe_choices(expectation.path);
    const Value actual = choices.empty() ? Value() : game.probe(expectation.path).value_or(Value());
    // `has` takes an item of a list, but any part of a text.
    const bool is_list = actual.as<Value::List>() != nullptr;
    const bool is_part = expectation.comparison == Comparison::has && !is_list;
    const auto fits = [&](const std::string& choice) {
        return is_part ? choice.find(expectation.wanted) != std::string::npos : choice == expectation.wanted;
    };
    // A save may hold a name that the game has since lost.
    if (!choices.empty() && (!is_list || expectation.comparison == Comparison::has) &&
        std::ranges::none_of(choices, fits) && !fits(to_text(actual))) {
        std::vector<std::string_view> names;
        std::ranges::copy_if(choices, std::back_inserter(names), [](const std::string& name) { return !name.empty(); });
        throw Error(fmt::format("{} can never {} '{}'", expectation.path,
                                expectation.comparison == Comparison::has ? "have" : "be", expectation.wanted),
                    suggestion(expectation.wanted, names));
    }
}

bool holds(const Expectation& expectation, const Value& actual) {
    const std::optional<bool> result = compare(actual, expectation);
    if (!result) {
        throw Error(fmt::format("{} is {}, which cannot be tested with '{} {}'", expectation.path, to_json(actual),
                                name_of(expectation.comparison), expectation.wanted),
                    "numbers compare with numbers, true and false with == and !=, and lists, maps and text with has");
    }
    return *result;
}

} // namespace tickyard
