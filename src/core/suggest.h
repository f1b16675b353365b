#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard {

/// The choice that `word` is most likely a misspelling of, if any is near.
std::optional<std::string_view> nearest_word(std::string_view word, const std::vector<std::string_view>& choices);

/// Apart from case, one letter is added, missing or wrong, or two are swapped. That is near enough to warn of a word
/// that may be meant as it is.
bool is_one_edit_from(std::string_view word, std::string_view other);

/// A hint for an unknown word: "did you mean 'box'? Known: box, ramp, stairs".
std::string suggestion(std::string_view word, const std::vector<std::string_view>& choices);

/// The same for any range of strings, or of things with `name`.
template <class Range>
std::string suggest(std::string_view word, const Range& choices) {
    std::vector<std::string_view> names;
    for (const auto& choice : choices) {
        if constexpr (requires { choice.name; }) {
            names.emplace_back(choice.name);
        } else {
            names.emplace_back(choice);
        }
    }
    return suggestion(word, names);
}

} // namespace tickyard
