#include "objects/lua/pattern_cost.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

namespace tickyard::objects {
namespace {

bool in_class(int letter, char name) {
    using Test = int (*)(int);
    constexpr std::string_view names = "acdglpsuwx";
    constexpr Test tests[] = {isalpha, iscntrl, isdigit, isgraph, islower,
                              ispunct, isspace, isupper, isalnum, isxdigit};
    const int code = static_cast<unsigned char>(name);
    const std::size_t found = names.find(static_cast<char>(std::tolower(code)));
    return found == std::string_view::npos ? letter == code : (tests[found](letter) != 0) == (std::islower(code) != 0);
}

/// `set` is what is between the brackets.
bool in_set(int letter, std::string_view set) {
    const bool negated = set.starts_with('^');
    for (std::size_t at = negated ? 1 : 0; at < set.size(); ++at) {
        const int first = static_cast<unsigned char>(set[at]);
        bool found = first == letter;
        if (first == '%' && at + 1 < set.size()) {
            found = in_class(letter, set[++at]);
        } else if (at + 2 < set.size() && set[at + 1] == '-') {
            at += 2;
            found = first <= letter && letter <= static_cast<unsigned char>(set[at]);
        }
        if (found) {
            return !negated;
        }
    }
    return negated;
}

/// The part at the front of a pattern that stands for one letter.
std::string_view item_of(std::string_view pattern) {
    if (!pattern.starts_with('[')) {
        return pattern.substr(0, pattern.starts_with('%') ? 2 : 1);
    }
    std::size_t end = pattern.starts_with("[^") ? 2 : 1;
    do {
        end += end < pattern.size() && pattern[end] == '%' ? 2 : 1;
    } while (end < pattern.size() && pattern[end] != ']');
    return pattern.substr(0, end + 1);
}

bool is_item(int letter, std::string_view item) {
    if (item.size() <= 1) {
        return item == "." || (!item.empty() && static_cast<unsigned char>(item.front()) == letter);
    }
    return item.front() == '%' ? in_class(letter, item[1]) : in_set(letter, item.substr(1, item.size() - 2));
}

class Walk {
public:
    /// Where a match ends.
    using End = std::optional<std::size_t>;

    Walk(std::string_view text, std::int64_t limit) : text_(text), limit_(limit) {}

    std::int64_t steps() const { return steps_; }
    bool given_up() const { return steps_ > limit_ || too_deep_; }

    End match(std::size_t at, std::string_view pattern, int depth) {
        // Lua refuses the pattern before this depth.
        too_deep_ = too_deep_ || depth > 220;
        for (End next = at; next && !given_up(); next = step(at, pattern)) {
            ++steps_;
            at = *next;
            if (pattern.empty() || pattern == "$") {
                return pattern.empty() || at == text_.size() ? next : std::nullopt;
            }
            if (pattern.front() == '(' || pattern.front() == ')') {
                return capture(at, pattern, depth);
            }
            const std::string_view item = item_of(pattern);
            const bool special = item == "%b" || item == "%f" || is_reference(item);
            if (!special && item.size() < pattern.size() &&
                std::string_view("*+-?").find(pattern[item.size()]) != std::string_view::npos) {
                // One that cannot match even once costs Lua no depth.
                return repeat(at, item, pattern[item.size()], pattern.substr(item.size() + 1),
                              depth + (has(at, item) ? 1 : 0));
            }
        }
        return std::nullopt;
    }

private:
    static bool is_reference(std::string_view item) {
        return item.size() == 2 && item[0] == '%' && item[1] >= '0' && item[1] <= '9';
    }

    int letter(std::size_t at) const { return at < text_.size() ? static_cast<unsigned char>(text_[at]) : 0; }

    bool has(std::size_t at, std::string_view item) {
        steps_ += std::ssize(item) / 4;
        return at < text_.size() && is_item(letter(at), item);
    }

    /// Takes one part that has only one way to match.
    End step(std::size_t at, std::string_view& pattern) {
        const auto take = [&](std::string_view part) {
            pattern.remove_prefix(part.size());
            return part;
        };
        const std::string_view item = take(item_of(pattern));
        if (item == "%f") {
            const std::string_view set = take(item_of(pattern));
            steps_ += std::ssize(set) / 4;
            return !is_item(letter(at - 1), set) && is_item(letter(at), set) ? End(at) : std::nullopt;
        }
        if (item == "%b") {
            return balanced(at, take(pattern.substr(0, 2)));
        }
        if (is_reference(item)) {
            const auto index = static_cast<std::size_t>(item[1] - '1');
            const std::string_view again =
                index < captures_.size() ? text_.substr(captures_[index].start, captures_[index].size) : "";
            steps_ += std::ssize(again) / 16;
            return text_.substr(at).starts_with(again) ? End(at + again.size()) : std::nullopt;
        }
        return has(at, item) ? End(at + 1) : std::nullopt;
    }

    End balanced(std::size_t at, std::string_view ends) {
        if (ends.size() < 2 || at >= text_.size() || text_[at] != ends[0]) {
            return std::nullopt;
        }
        for (int open = 1; ++at < text_.size(); ++steps_) {
            open += text_[at] == ends[1] ? -1 : (text_[at] == ends[0] ? 1 : 0);
            if (open == 0) {
                return at + 1;
            }
        }
        return std::nullopt;
    }

    End capture(std::size_t at, std::string_view pattern, int depth) {
        const RecycledVector<Capture> before = captures_;
        if (pattern.front() == '(') {
            captures_.push_back({at, still_open});
        } else if (const auto last =
                       std::ranges::find(captures_.rbegin(), captures_.rend(), still_open, &Capture::size);
                   last != captures_.rend()) {
            last->size = at - last->start;
        }
        const End end = match(at, pattern.substr(1), depth + (pattern.starts_with("()") ? 0 : 1));
        captures_ = before;
        return end;
    }

    End repeat(std::size_t at, std::string_view item, char kind, std::string_view rest, int depth) {
        std::size_t count = 0;
        for (; kind != '-' && (kind != '?' || count == 0) && has(at + count, item); ++steps_) {
            ++count;
        }
        for (const std::size_t least = kind == '+' ? 1 : 0; count >= least && !given_up();
             count = kind == '-' ? count + 1 : count - 1) {
            if (const End end = match(at + count, rest, depth)) {
                return end;
            }
            if (kind == '-' ? !has(at + count, item) : count == 0) {
                break;
            }
        }
        return std::nullopt;
    }

    static constexpr std::size_t still_open = std::string_view::npos;

    struct Capture {
        std::size_t start;
        std::size_t size;
    };

    std::string_view text_;
    std::int64_t limit_;
    std::int64_t steps_ = 0;
    bool too_deep_ = false;
    RecycledVector<Capture> captures_;
};

} // namespace

std::int64_t pattern_cost(std::string_view text, std::size_t start, std::string_view pattern, std::int64_t most_matches,
                          std::int64_t limit) {
    // Far more than anyone writes, and few enough that walking one cannot run out of stack.
    constexpr std::ptrdiff_t most_repeats = 1000;
    if (std::ranges::count_if(pattern, [](char letter) {
            return letter == '*' || letter == '-' || letter == '?' || letter == '(';
        }) > most_repeats) {
        return limit + 1;
    }
    const bool anchored = pattern.starts_with('^');
    Walk walk(text, limit);
    Walk::End last;
    for (std::size_t at = start; at <= text.size() && most_matches > 0 && !walk.given_up();) {
        const Walk::End end = walk.match(at, pattern.substr(anchored ? 1 : 0), 0);
        if (end && end != last) {
            --most_matches;
            last = end;
            at = *end;
        } else {
            ++at;
        }
        most_matches = anchored ? 0 : most_matches;
    }
    return walk.steps();
}

} // namespace tickyard::objects
