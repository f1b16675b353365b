#include "edit/course/arguments.h"

#include "core/text.h"
#include "course/layout/statement.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

struct Stretch {
    std::size_t start = 0;
    std::size_t size = 0;

    std::size_t end() const { return start + size; }
};

/// Where a line's words are.
class Words {
public:
    struct Word {
        /// Empty for one that is no argument.
        std::string key;
        std::string value;
        Stretch whole;
        Stretch written_value;
    };

    explicit Words(const std::string& line) {
        Diagnostics unheard;
        const SourceText source("", line + "\n", unheard);
        // Its spaces are all plain, and its bytes are where the line's are.
        plain_ = source.place(1).text;
        const std::string_view statement = source.line_count() > 0 ? source.statement(1) : "";
        std::string_view rest = std::string_view(plain_).substr(plain_.find(statement), statement.size());
        end_ = stretch_of(rest).end();
        take_word(rest);
        for (const course::Token& token : course::tokens_of(rest)) {
            const std::size_t equals = token.text.starts_with('"') ? std::string::npos : token.text.find('=');
            Word& word = all.emplace_back(Word{.whole = stretch_of(token.written)});
            if (equals != std::string::npos) {
                word.key = lower_case(token.text.substr(0, equals));
                word.value = unquoted(std::string_view(token.text).substr(equals + 1));
                word.written_value = stretch_of(trimmed(token.written.substr(token.written.find('=') + 1)));
            }
        }
    }

    /// Null if there is none.
    const Word* find(std::string_view key) const {
        const auto found = std::ranges::find(all, key, &Word::key);
        return found != all.end() ? &*found : nullptr;
    }

    std::string_view text_of(Stretch stretch) const {
        return std::string_view(plain_).substr(stretch.start, stretch.size);
    }
    Stretch stretch_of(std::string_view part) const {
        return {static_cast<std::size_t>(part.data() - plain_.data()), part.size()};
    }

    /// Of the statement.
    std::size_t end() const { return end_; }

    std::vector<Word> all;

private:
    std::string plain_;
    std::size_t end_ = 0;
};

} // namespace

std::vector<std::pair<std::string, std::string>> arguments_of(const std::string& line) {
    std::vector<std::pair<std::string, std::string>> arguments;
    for (const Words words(line); const Words::Word& word : words.all) {
        if (!word.key.empty()) {
            arguments.emplace_back(word.key, word.value);
        }
    }
    return arguments;
}

std::optional<std::string> argument_of(const std::string& line, std::string_view key) {
    const Words words(line);
    return words.find(key) != nullptr ? std::optional(words.find(key)->value) : std::nullopt;
}

void set_argument(std::string& line, std::string_view key, std::string_view value) {
    const bool plain = value.find_first_of("#=") == std::string_view::npos &&
                       std::ranges::all_of(split(value, ','), [](auto part) { return words_of(part).size() == 1; });
    const std::string written = plain ? std::string(value) : fmt::format("\"{}\"", value);
    const Words words(line);
    if (const Words::Word* word = words.find(key); word == nullptr) {
        line.insert(words.end(), fmt::format(" {}={}", key, written));
    } else if (word->value != value) {
        line.replace(word->written_value.start, word->written_value.size, written);
    }
}

void set_part(std::string& line, std::string_view key, int part, std::string_view number) {
    const Words words(line);
    const std::vector<std::string_view> parts = split(unquoted(words.text_of(words.find(key)->written_value)), ',');
    const Stretch old = words.stretch_of(parts.at(static_cast<std::size_t>(part)));
    line.replace(old.start, old.size, number);
}

void remove_argument(std::string& line, std::string_view key) {
    const Words words(line);
    if (const Words::Word* word = words.find(key)) {
        const std::size_t start = words.text_of({0, word->whole.start}).find_last_not_of(blanks) + 1;
        line.erase(start, word->whole.end() - start);
    }
}

void set_name(std::string& line, std::string_view name) {
    const Words words(line);
    const Stretch old = words.find("")->whole;
    const bool plain = name.find_first_of(" \t#=,") == std::string_view::npos;
    line.replace(old.start, old.size, plain ? std::string(name) : fmt::format("\"{}\"", name));
}

std::string without_comment(const std::string& line) {
    return line.substr(0, Words(line).end());
}

} // namespace tickyard::edit
