#include "fuzz/mutator.h"

#include "core/binary.h"
#include "core/json.h"
#include "core/text.h"

#include <algorithm>
#include <array>

namespace tickyard::fuzz {
namespace {

constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
constexpr std::string_view number_letters = "0123456789.-";

constexpr std::array edge_numbers{"0",           "1",
                                  "-1",          "2",
                                  "0.5",         "0.001",
                                  "1e-30",       "3",
                                  "7",           "64",
                                  "255",         "360",
                                  "1000",        "-1000",
                                  "10000",       "65536",
                                  "-99999",      "2147483647",
                                  "-2147483648", "1e9",
                                  "-1e9",        "1e18",
                                  "3e38",        "-3e38",
                                  "1e300",       "9223372036854775807"};

/// The start and the length of each run of these letters.
std::vector<std::pair<std::size_t, std::size_t>> runs_of(std::string_view text, std::string_view letters) {
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    for (std::size_t start = text.find_first_of(letters); start != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_not_of(letters, start), text.size());
        runs.emplace_back(start, end - start);
        start = text.find_first_of(letters, end);
    }
    return runs;
}

Value& value_in(Value& item) {
    return item;
}

Value& value_in(std::pair<std::string, Value>& entry) {
    return entry.second;
}

} // namespace

Mutator::Mutator(Form form, const std::vector<std::string>& seeds, ByteMutator change_bytes)
    : form_(form), change_bytes_(std::move(change_bytes)) {
    for (const std::string& seed : seeds) {
        const std::string_view payload = std::string_view(seed).substr(1);
        if (form == Form::text) {
            learn_text(payload);
        } else if (form != Form::bytes && !payload.starts_with("TICKYARD")) {
            learn_value(form == Form::json ? parse_json(payload) : decode_value(payload));
        }
    }
    std::ranges::sort(words_);
    words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
}

void Mutator::learn_text(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        lines_.push_back(std::string(line) + "\n");
        const std::string_view code = line.substr(0, std::min(line.find("# "), line.find("-- ")));
        for (const auto& [start, size] : runs_of(code, word_letters)) {
            words_.emplace_back(code.substr(start, size));
        }
    }
}

void Mutator::learn_value(const Value& value) {
    if (const auto* text = value.as<std::string>(); text != nullptr && text->size() < 40) {
        words_.push_back(*text);
    } else if (const auto* list = value.as<Value::List>()) {
        std::ranges::for_each(*list, [this](const Value& item) { learn_value(item); });
    } else if (const auto* map = value.as<Value::Map>()) {
        std::ranges::for_each(*map, [this](const auto& entry) { learn_value(entry.second); });
    }
}

std::string Mutator::changed_text(std::string text) {
    const std::size_t way = below(10);
    const auto runs = runs_of(text, way < 4 ? number_letters : word_letters);
    if (runs.empty() || way == 9) {
        return change_bytes_(std::move(text));
    }
    const auto [start, size] = one_of(runs);
    if (way < 4) {
        return text.replace(start, size, one_of(edge_numbers));
    }
    if (way < 6) {
        const auto [other_start, other_size] = one_of(runs);
        return text.replace(start, size, way == 4 ? one_of(words_) : text.substr(other_start, other_size));
    }
    const std::size_t line = text.rfind('\n', start) + 1;
    const std::size_t length = std::min(text.find('\n', start), text.size() - 1) + 1 - line;
    if (way == 6) {
        return text.erase(line, length);
    }
    return text.insert(line, below(4) == 0 ? text.substr(line, length) : one_of(lines_));
}

Value Mutator::changed_leaf(const Value& value) {
    if (const auto* text = value.as<std::string>(); text != nullptr && below(16) != 0) {
        return text->size() < 40 && below(2) == 0 && printable(*text) == *text ? one_of(words_) : change_bytes_(*text);
    }
    if (const auto* truth = value.as<bool>(); truth != nullptr && below(16) != 0) {
        return !*truth;
    }
    if (!value.is_number() || below(16) == 0) {
        return one_of(Value::List{{},
                                  true,
                                  1,
                                  0.5,
                                  one_of(words_),
                                  Value::List{},
                                  Value::Map{},
                                  Value::List{0, 0},
                                  std::numeric_limits<double>::quiet_NaN()});
    }
    const std::string_view edge = one_of(edge_numbers);
    if (const auto* whole = value.as<std::int64_t>()) {
        return parse_whole(edge).value_or(static_cast<std::int64_t>(static_cast<std::uint64_t>(*whole) + below(9) - 4));
    }
    return below(4) == 0 ? value.number() * random_.between(-2, 4) : parse_number(edge).value_or(0);
}

template <class Items>
Items Mutator::changed_items(Items items) {
    // Of two, the larger is likelier to be a game's state than its name.
    const auto weight = [&](std::size_t index) { return encode_value(value_in(items[index])).size(); };
    const std::size_t first = below(items.size());
    const std::size_t second = below(2) == 0 ? first : below(items.size());
    const auto chosen =
        items.begin() + static_cast<std::ptrdiff_t>(first == second || weight(first) > weight(second) ? first : second);
    const std::size_t way = below(40);
    if (way == 0) {
        items.erase(chosen);
    } else if (way == 1) {
        items.insert(chosen, typename Items::value_type(one_of(items)));
    } else if (way == 2) {
        value_in(*chosen) = Value(value_in(items[below(items.size())]));
    } else {
        value_in(*chosen) = changed_value(value_in(*chosen));
    }
    return items;
}

Value Mutator::changed_value(const Value& value) {
    if (const auto* list = value.as<Value::List>(); list != nullptr && !list->empty() && below(50) != 0) {
        return changed_items(*list);
    }
    if (const auto* map = value.as<Value::Map>(); map != nullptr && !map->empty() && below(100) != 0) {
        return changed_items(*map);
    }
    return changed_leaf(value);
}

std::string Mutator::mutated(std::string_view input, std::uint64_t seed) {
    random_ = {seed};
    if (input.empty() || below(16) == 0) {
        return change_bytes_(std::string(input));
    }
    const std::string payload(input.substr(1));
    if (form_ == Form::bytes) {
        return input.front() + change_bytes_(payload);
    }
    try {
        if (form_ == Form::json) {
            return input.front() + to_json(changed_value(parse_json(payload)));
        }
        return input.front() +
               (form_ == Form::text ? changed_text(payload) : encode_value(changed_value(decode_value(payload))));
    } catch (const Error&) {
        return input.front() + change_bytes_(payload);
    }
}

} // namespace tickyard::fuzz
