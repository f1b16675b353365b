#include "core/suggest.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace tickyard {
namespace {

/// What people who come from elsewhere call things.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> synonyms{{{"cube", "box"},
                                                                                  {"ball", "sphere"},
                                                                                  {"color", "colour"},
                                                                                  {"color", "tint"},
                                                                                  {"colour", "tint"},
                                                                                  {"space", "triangle"},
                                                                                  {"jump", "triangle"},
                                                                                  {"enter", "start"},
                                                                                  {"return", "enter"},
                                                                                  {"esc", "escape"},
                                                                                  {"shift", "l2"},
                                                                                  {"rotation", "orientation"},
                                                                                  {"alpha", "opacity"},
                                                                                  {"transform", "posori"}}};

/// Insertions, deletions, changes and swaps of neighbours each count one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

bool is_one_edit_from(std::string_view word, std::string_view other) {
    return word.size() <= other.size() + 1 && other.size() <= word.size() + 1 &&
           edit_distance(lower_case(word), lower_case(other)) <= 1;
}

std::optional<std::string_view> nearest_word(std::string_view word, const std::vector<std::string_view>& choices) {
    constexpr std::size_t longest_word = 100;
    if (word.size() > longest_word) {
        return std::nullopt;
    }
    const std::string wanted = lower_case(word);
    for (const auto& [other, ours] : synonyms) {
        if (wanted == other && std::ranges::count(choices, ours) > 0) {
            return ours;
        }
    }
    std::optional<std::string_view> nearest;
    std::size_t least = std::max<std::size_t>(1, (word.size() + 2) / 3) + 1;
    for (const std::string_view choice : choices) {
        // The distance is at least the difference in length.
        if (std::max(choice.size(), word.size()) - std::min(choice.size(), word.size()) >= least) {
            continue;
        }
        const std::size_t distance = edit_distance(wanted, lower_case(choice));
        if (distance < least && distance < word.size()) {
            least = distance;
            nearest = choice;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& choices) {
    if (choices.empty()) {
        return "there are none to choose from";
    }
    constexpr std::ptrdiff_t most_listed = 40;
    const auto last = choices.begin() + std::min(std::ssize(choices), most_listed);
    const std::string list =
        fmt::format("{}{}", fmt::join(choices.begin(), last, ", "), last == choices.end() ? "" : ", ...");
    const std::optional<std::string_view> nearest = nearest_word(word, choices);
    return nearest ? fmt::format("did you mean '{}'? Known: {}", *nearest, list) : "known: " + list;
}

} // namespace tickyard
