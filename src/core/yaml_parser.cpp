#include "core/yaml_parser.h"

#include "core/typing.h"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <map>

namespace tickyard {
namespace {

using Kind = YamlNode::Kind;

constexpr int deepest = 64;
/// With aliases expanded.
constexpr std::size_t most_bytes = std::size_t{64} << 20;

struct Event : yaml_event_t {
    Event() : yaml_event_t{} {}
    ~Event() { yaml_event_delete(this); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    int line() const { return static_cast<int>(start_mark.line) + 1; }
};

std::string text_of(const yaml_char_t* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

int height_of(const YamlNode& node) {
    int height = 0;
    for (const YamlNode& item : node.items) {
        height = std::max(height, height_of(item) + 1);
    }
    return height;
}

/// Throws an Error at the first fault.
class Parser {
public:
    Parser(const SourceText& source, std::string_view text) : source_(source), text_(text) {
        yaml_parser_initialize(&parser_);
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text_.data()), text_.size());
    }
    ~Parser() { yaml_parser_delete(&parser_); }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;

    YamlNode document() {
        std::optional<YamlNode> root;
        for (Event event; next(event) != YAML_STREAM_END_EVENT;) {
            if (event.type != YAML_DOCUMENT_START_EVENT) {
                continue;
            }
            if (root) {
                throw Error(source_.place(event.line()), "a second document starts here", "remove the ---");
            }
            root = node(0);
        }
        return root.value_or(YamlNode{});
    }

private:
    struct Anchor {
        YamlNode node;
        std::size_t bytes = 0;
    };

    std::string syntax_hint(const Place& place) const {
        if (has_curly_quote(place.text)) {
            return "if its curly quotes are meant as quotes, type straight ones";
        }
        return text_.find(":\u00a0") != std::string_view::npos || text_.find("\n\u00a0") != std::string_view::npos
                   ? "the file has no-break spaces, which look like any other: type its spaces again"
                   : "check the indentation, the brackets and that a space follows each colon";
    }

    yaml_event_type_t next(Event& event) {
        yaml_event_delete(&event);
        if (yaml_parser_parse(&parser_, &event) != 0) {
            note_quotes(event);
            return event.type;
        }
        refuse_open_quote();
        refuse_bare_colour();
        const auto lines_before = parser_.error == YAML_READER_ERROR
                                      ? std::ranges::count(text_.substr(0, parser_.problem_offset), '\n')
                                      : static_cast<std::ptrdiff_t>(parser_.problem_mark.line);
        const Place place = source_.place(std::clamp(static_cast<int>(lines_before) + 1, 1, source_.line_count()));
        if (!is_utf8(place.text)) {
            throw encoding_error(place);
        }
        if (place.text.find('\t') < place.text.find_first_not_of(" -\t")) {
            throw Error(place, "this line is indented with a tab, which YAML does not allow", "indent with spaces");
        }
        throw Error(place, fmt::format("this is not YAML: {}", parser_.problem != nullptr ? parser_.problem : ""),
                    syntax_hint(place));
    }

    Error open_quote_error(int line) const {
        return {source_.place(line), "a quote opens on this line and is not closed",
                "add the closing quote. If the text only begins with a quote, put the other kind round all of it"};
    }

    /// Whether a line after the first is a key or an item that is indented no further, and so is no part of a text.
    bool has_entry_after(int first, int last) const {
        const std::size_t depth = source_.place(first).text.find_first_not_of(' ');
        for (int line = first + 1; line <= std::min(last, source_.line_count()); ++line) {
            const std::string text = source_.place(line).text + ' ';
            const std::size_t start = text.find_first_not_of(' ');
            if (start <= depth && (text.compare(start, 2, "- ") == 0 || text.find(": ") == text.find(' ', start) - 1)) {
                return true;
            }
        }
        return false;
    }

    /// Quoted text may have several lines, so a quote that is left open takes in all up to the next one.
    void note_quotes(const Event& event) {
        if (event.type != YAML_SCALAR_EVENT || event.end_mark.line == event.start_mark.line ||
            (event.data.scalar.style != YAML_SINGLE_QUOTED_SCALAR_STYLE &&
             event.data.scalar.style != YAML_DOUBLE_QUOTED_SCALAR_STYLE)) {
            return;
        }
        long_quote_ = {event.line(), static_cast<int>(event.end_mark.line) + 1};
        if (has_entry_after(long_quote_.first, long_quote_.second)) {
            throw open_quote_error(event.line());
        }
    }

    /// libyaml stumbles at the end of the file, inside what was taken for text, or just after its supposed end.
    void refuse_open_quote() {
        const int begun = static_cast<int>(parser_.context_mark.line) + 1;
        const int stumbled = static_cast<int>(parser_.problem_mark.line) + 1;
        if (parser_.error == YAML_SCANNER_ERROR && parser_.context != nullptr &&
            text_.substr(offset_of(parser_.context_mark), 1).find_first_of("\"'") == 0 &&
            (offset_of(parser_.problem_mark) == text_.size() || has_entry_after(begun, stumbled))) {
            throw open_quote_error(begun);
        }
        if (parser_.error != YAML_READER_ERROR && long_quote_.second == stumbled) {
            throw open_quote_error(long_quote_.first);
        }
    }

    /// Its # starts a comment, which takes the closing bracket with it, and libyaml stumbles only on a later line.
    void refuse_bare_colour() const {
        const Place place = source_.place(static_cast<int>(parser_.context_mark.line) + 1);
        const std::size_t at = place.text.find(": #");
        if (parser_.context != nullptr && at != std::string::npos && place.text.find_first_of("{[") < at &&
            place.text.find_first_not_of("0123456789abcdefABCDEF", at + 3) >= at + 6) {
            throw Error(place, "a bare # starts a comment, which hides the rest of this line",
                        "write the colour in quotes: \"#rrggbb\"");
        }
    }

    /// libyaml counts characters. Its marks go back now and then, but never far.
    std::uint32_t offset_of(const yaml_mark_t& mark) {
        const auto is_inner = [this] { return offset_ < text_.size() && (text_[offset_] & 0xc0) == 0x80; };
        while (characters_ != mark.index && (characters_ > mark.index || offset_ < text_.size())) {
            const bool forwards = characters_ < mark.index;
            offset_ = forwards ? offset_ + 1 : offset_ - 1;
            characters_ = is_inner() ? characters_ : (forwards ? characters_ + 1 : characters_ - 1);
        }
        return static_cast<std::uint32_t>(offset_);
    }

    void spend(std::size_t bytes, int line) {
        bytes_ += bytes;
        if (bytes_ > most_bytes) {
            throw Error(source_.place(line), "with its aliases written out, this file would be over 64 MB");
        }
    }

    void check_depth(int depth, int line) const {
        if (depth > deepest) {
            throw Error(source_.place(line), fmt::format("this is nested more than {} deep", deepest));
        }
    }

    /// Of the scalar that has just been passed.
    void read_scalar(const Event& event, YamlNode& made) const {
        made.text = text_of(event.data.scalar.value);
        if (made.text.size() != event.data.scalar.length) {
            throw Error(source_.place(made.line), "text cannot have a \\0 in it",
                        "between double quotes a backslash is an escape: use single quotes, or none");
        }
        const bool bare = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        // Curly quotes are only text, so a comma, a colon or a # between them has cut it short.
        if (bare && starts_with_curly_quote(made.text) && !has_curly_quote(std::string_view(made.text).substr(3))) {
            const std::string_view after = excerpt_of(text_.substr(offset_));
            if (has_curly_quote(after.substr(0, after.find_first_of("\r\n")))) {
                throw Error(source_.place(made.line), "curly quotes do not hold text together",
                            "type straight quotes round it");
            }
        }
        const bool blank =
            made.text.empty() || made.text == "~" || made.text == "null" || made.text == "Null" || made.text == "NULL";
        made.kind = blank && bare ? Kind::nothing : Kind::scalar;
    }

    /// Nothing at the end of a list or a map.
    std::optional<YamlNode> node(int depth) {
        Event event;
        const yaml_event_type_t type = next(event);
        check_depth(depth, event.line());
        const std::size_t before = bytes_;
        YamlNode made{.line = event.line(), .start = offset_of(event.start_mark), .end = offset_of(event.end_mark)};
        // The end of a block is marked after any comments that follow it, and has no width.
        last_end_ = made.end > made.start || type == YAML_SCALAR_EVENT ? made.end : last_end_;
        std::string anchor;
        if (type == YAML_ALIAS_EVENT) {
            const auto found = anchors_.find(text_of(event.data.alias.anchor));
            if (found == anchors_.end()) {
                throw Error(source_.place(made.line), "this alias has no anchor before it");
            }
            spend(found->second.bytes, made.line);
            check_depth(depth + height_of(found->second.node), made.line);
            YamlNode copy = found->second.node;
            copy.start = made.start;
            copy.end = made.end;
            copy.is_alias = true;
            return copy;
        }
        if (type == YAML_SCALAR_EVENT) {
            anchor = text_of(event.data.scalar.anchor);
            read_scalar(event, made);
        } else if (type == YAML_SEQUENCE_START_EVENT) {
            anchor = text_of(event.data.sequence_start.anchor);
            made.kind = Kind::list;
            made.is_flow = event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
            while (std::optional<YamlNode> item = node(depth + 1)) {
                made.items.push_back(std::move(*item));
            }
        } else if (type == YAML_MAPPING_START_EVENT) {
            anchor = text_of(event.data.mapping_start.anchor);
            made.is_flow = event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
            fill_map(made, depth);
        } else {
            return std::nullopt;
        }
        made.end = last_end_;
        spend(sizeof(YamlNode) + made.text.size(), made.line);
        if (!anchor.empty()) {
            // An anchor keeps a copy.
            const std::size_t size = bytes_ - before;
            spend(size, made.line);
            anchors_[anchor] = {made, size};
        }
        return made;
    }

    void fill_map(YamlNode& map, int depth) {
        map.kind = Kind::map;
        std::map<std::string, int> lines;
        std::vector<YamlNode> merged;
        while (const std::optional<YamlNode> key = node(depth + 1)) {
            YamlNode value = node(depth + 1).value_or(YamlNode{});
            if (key->kind != Kind::scalar) {
                throw Error(source_.place(key->line), "a key must be a word");
            }
            const std::span maps = value.kind == Kind::list ? std::span(value.items) : std::span(&value, 1);
            if (key->text == "<<" && std::ranges::count(maps, Kind::map, &YamlNode::kind) == std::ssize(maps)) {
                for (YamlNode& each : maps) {
                    std::ranges::move(each.items, std::back_inserter(merged));
                }
                continue;
            }
            if (const auto [first, is_new] = lines.emplace(key->text, key->line); !is_new) {
                throw Error(source_.place(key->line), given_twice(key->text, source_, first->second),
                            "keep one of the two");
            }
            value.key = key->text;
            value.line = key->line;
            value.key_start = key->start;
            map.items.push_back(std::move(value));
        }
        std::ranges::copy_if(merged, std::back_inserter(map.items),
                             [&](const YamlNode& each) { return lines.emplace(each.key, each.line).second; });
    }

    const SourceText& source_;
    std::string_view text_;
    yaml_parser_t parser_{};
    std::map<std::string, Anchor> anchors_;
    std::size_t bytes_ = 0;
    std::size_t characters_ = 0;
    std::size_t offset_ = 0;
    std::uint32_t last_end_ = 0;
    /// The first and last lines of the latest quoted text that had several.
    std::pair<int, int> long_quote_;
};

} // namespace

std::string given_twice(std::string_view key, const SourceText& source, int first_line) {
    return fmt::format("'{}' is given twice, here and at {}:{}", key, source.name(), first_line);
}

YamlNode parse_document(const SourceText& source, std::string_view text) {
    return Parser(source, text).document();
}

} // namespace tickyard
