#include "core/yaml.h"

#include "core/suggest.h"
#include "core/text.h"
#include "core/typing.h"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tickyard {
namespace {

using Kind = YamlNode::Kind;

std::string given_twice(std::string_view key, const SourceText& source, int first_line) {
    return fmt::format("'{}' is given twice, here and at {}:{}", key, source.name(), first_line);
}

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

/// A file's text as libyaml can take it.
struct PlainText {
    /// With a tab's width, it writes the tabs that indent as spaces.
    PlainText(std::string_view written, std::size_t tab_width) {
        bool indenting = true;
        for (std::size_t line_start = 0; !written.empty();) {
            const std::string_view from = written;
            const std::optional<char32_t> character = take_character(written);
            if (!character) {
                foreign.push_back(text.size());
                text += '?';
            } else if (character == U'\t' && indenting && tab_width > 0) {
                for (text += ' '; (text.size() - line_start) % tab_width != 0; text += ' ') {
                    added.push_back(static_cast<std::uint32_t>(text.size()));
                }
            } else {
                text += from.substr(0, from.size() - written.size());
            }
            const bool ends_line = character == U'\n' || character == U'\r';
            indenting = ends_line || (indenting && (text.back() == ' ' || text.back() == '-'));
            line_start = ends_line ? text.size() : line_start;
        }
    }

    std::uint32_t written_offset(std::size_t offset) const {
        return static_cast<std::uint32_t>(static_cast<std::ptrdiff_t>(offset) -
                                          (std::ranges::lower_bound(added, offset) - added.begin()));
    }

    std::string text;
    /// Where it has spaces that the file has not.
    std::vector<std::uint32_t> added;
    /// Where the file has bytes of another encoding, which do no harm in comments.
    std::vector<std::size_t> foreign;
};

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
    Parser(const SourceText& source, std::string_view written, std::size_t tab_width)
        : source_(source), plain_(written, tab_width), text_(plain_.text) {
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
            return event.type;
        }
        const auto lines_before = parser_.error == YAML_READER_ERROR
                                      ? std::ranges::count(text_.substr(0, parser_.problem_offset), '\n')
                                      : static_cast<std::ptrdiff_t>(parser_.problem_mark.line);
        const Place place = source_.place(std::clamp(static_cast<int>(lines_before) + 1, 1, source_.line_count()));
        throw Error(place, fmt::format("this is not YAML: {}", parser_.problem != nullptr ? parser_.problem : ""),
                    syntax_hint(place));
    }

    /// libyaml counts characters. Its marks go back now and then, but never far.
    std::uint32_t offset_of(const yaml_mark_t& mark) {
        const auto is_inner = [this] { return offset_ < text_.size() && (text_[offset_] & 0xc0) == 0x80; };
        while (characters_ != mark.index && (characters_ > mark.index || offset_ < text_.size())) {
            const bool forwards = characters_ < mark.index;
            offset_ = forwards ? offset_ + 1 : offset_ - 1;
            characters_ = is_inner() ? characters_ : (forwards ? characters_ + 1 : characters_ - 1);
        }
        return plain_.written_offset(offset_);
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
        const auto foreign = std::ranges::lower_bound(plain_.foreign, offset_);
        if (foreign != plain_.foreign.begin() && plain_.written_offset(*(foreign - 1)) >= made.start) {
            throw encoding_error(source_.place(made.line));
        }
        const bool bare = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        // Curly quotes are only text, so a comma, a colon or a # between them has cut it short.
        if (bare && starts_with_curly_quote(made.text) && !has_curly_quote(std::string_view(made.text).substr(3))) {
            const std::string_view after = quotable(text_.substr(offset_));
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
    PlainText plain_;
    std::string_view text_;
    yaml_parser_t parser_{};
    std::map<std::string, Anchor> anchors_;
    std::size_t bytes_ = 0;
    std::size_t characters_ = 0;
    std::size_t offset_ = 0;
    std::uint32_t last_end_ = 0;
};

bool means_the_same(const YamlNode& one, const YamlNode& other) {
    return one.kind == other.kind && one.key == other.key && one.text == other.text &&
           std::ranges::equal(one.items, other.items, means_the_same);
}

/// YAML forbids tabs for indenting because their width is unknown. They are taken if the usual widths leave no doubt.
YamlNode parse_document(const SourceText& source, std::string_view text) {
    std::optional<Error> fault;
    try {
        return Parser(source, text, 0).document();
    } catch (const Error& error) {
        if (text.find('\t') == std::string_view::npos || PlainText(text, 2).text == PlainText(text, 0).text) {
            throw;
        }
        fault = error;
    }
    const Place first_tab = fault->place();
    std::optional<YamlNode> root;
    bool in_doubt = false;
    for (const std::size_t width : {2, 4, 8}) {
        try {
            YamlNode other = Parser(source, text, width).document();
            in_doubt = in_doubt || (root && !means_the_same(*root, other));
            root = std::move(other);
        } catch (const Error& error) {
            // The width that gets furthest is likeliest to have met the true mistake.
            fault = error.place().line >= fault->place().line ? error : *fault;
        }
    }
    if (in_doubt) {
        throw Error(first_tab, "what this file means depends on how wide a tab is", "indent with spaces, not tabs");
    }
    if (!root) {
        throw Error(fault->place(), fault->what(), "indent with spaces, not tabs\n" + fault->hint());
    }
    return std::move(*root);
}

/// Two of its items that are whole numbers with only a comma between, as `1,5` is read. Empty if it has none.
std::string split_decimal(const YamlNode& list) {
    const auto found = std::ranges::adjacent_find(list.items, [](const YamlNode& first, const YamlNode& second) {
        return first.end + 1 == second.start && parse_whole(first.text) && !second.text.empty() &&
               second.text.find_first_not_of("0123456789") == std::string::npos;
    });
    return list.kind == Kind::list && found != list.items.end() ? found->text + "," + (found + 1)->text : "";
}

std::string label_of(const YamlNode& node) {
    return node.key.empty() ? "this" : node.key;
}

std::string shown(const YamlNode& node) {
    if (node.kind == Kind::scalar) {
        return "'" + node.text + "'";
    }
    return node.kind == Kind::nothing ? "nothing" : (node.kind == Kind::list ? "a list" : "a map");
}

} // namespace

YamlFile::YamlFile(std::string name, std::string_view bytes, Diagnostics& diagnostics) : diagnostics_(diagnostics) {
    const int errors_before = diagnostics.errors();
    source_ = SourceText(std::move(name), bytes, diagnostics);
    try {
        root_ =
            diagnostics.errors() == errors_before ? parse_document(source_, to_utf8(bytes).value_or("")) : YamlNode{};
    } catch (const Error& fault) {
        diagnostics.error(fault, {source_.name()});
    }
}

void YamlFile::error(const YamlNode& node, std::string message, std::string hint) const {
    if (const std::string cause = decimal_comma_hint(split_decimal(node)); !cause.empty()) {
        hint = hint.empty() ? cause : cause + "\n" + hint;
    }
    diagnostics_.error(place(node), std::move(message), std::move(hint));
}

bool YamlFile::refuse_decimal_comma(const YamlNode& list) const {
    const auto spaced = [](const YamlNode& first, const YamlNode& second) {
        return first.end + 1 != second.start && parse_number(first.text) && parse_number(second.text);
    };
    const bool in_doubt =
        !split_decimal(list).empty() && std::ranges::adjacent_find(list.items, spaced) != list.items.end();
    if (in_doubt) {
        error(list, fmt::format("{} has a comma that could be a decimal one", label_of(list)),
              "if it is two, put a space after the comma");
    }
    return in_doubt;
}

std::optional<float> YamlFile::number(const YamlNode& node, float low, float high) const {
    const std::optional<double> value = parse_number(node.text);
    if (!value || static_cast<float>(std::clamp(*value, -1e30, 1e30)) < low || *value > high) {
        error(node, fmt::format("{} must be a number from {} to {}, not {}", label_of(node), low, high, shown(node)),
              node.text.find(',') != std::string::npos ? "write decimals with a point" : "");
        return std::nullopt;
    }
    return static_cast<float>(*value);
}

std::optional<int> YamlFile::whole(const YamlNode& node, int low, int high) const {
    const std::optional<double> value = parse_number(node.text);
    if (!value || *value < low || *value > high || *value != std::floor(*value)) {
        error(node,
              fmt::format("{} must be a whole number from {} to {}, not {}", label_of(node), low, high, shown(node)));
        return std::nullopt;
    }
    return static_cast<int>(*value);
}

std::optional<bool> YamlFile::yes_or_no(const YamlNode& node) const {
    const std::string word = lower_case(node.text);
    const bool yes = word == "yes" || word == "true" || word == "on";
    if (!yes && word != "no" && word != "false" && word != "off") {
        error(node, fmt::format("{} must be yes or no, not {}", label_of(node), shown(node)));
        return std::nullopt;
    }
    return yes;
}

std::optional<std::string> YamlFile::text(const YamlNode& node) const {
    if (node.kind != Kind::scalar) {
        error(node, fmt::format("{} must be text, not {}", label_of(node), shown(node)));
        return std::nullopt;
    }
    return node.text;
}

std::optional<std::size_t> YamlFile::choice(const YamlNode& node, std::span<const std::string_view> choices) const {
    const auto found = std::ranges::find(choices, lower_case(node.text));
    if (found == choices.end()) {
        error(node, fmt::format("{} cannot be {}", label_of(node), shown(node)), suggest(node.text, choices));
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::span<const YamlNode> YamlFile::entries(const YamlNode& node) const {
    if (node.kind != Kind::map && node.kind != Kind::nothing) {
        error(node, fmt::format("{} must be a map, not {}", label_of(node), shown(node)),
              "write 'key: value' on each indented line, or { key: value, ... }");
        return {};
    }
    return diagnostics_.is_full() ? std::span<const YamlNode>() : node.items;
}

std::span<const YamlNode> YamlFile::items(const YamlNode* node) const {
    if (node != nullptr && node->kind != Kind::list && node->kind != Kind::nothing) {
        error(*node, fmt::format("{} must be a list, not {}", label_of(*node), shown(*node)),
              "start each indented line with '- ', or write [a, b, ...]");
    }
    // Readers compare each item with those before it.
    if (constexpr std::size_t most = 10'000; node != nullptr && node->kind == Kind::list && node->items.size() > most) {
        diagnostics_.error(place(*node), fmt::format("{} may have {} items, and has more", label_of(*node), most));
        return {};
    }
    return node != nullptr && node->kind == Kind::list && !diagnostics_.is_full() ? node->items
                                                                                  : std::span<const YamlNode>();
}

std::vector<float> YamlFile::numbers(const YamlNode& node, std::string_view form, float low, float high) const {
    const std::vector<std::string_view> names = split(form, ',');
    if (node.kind != Kind::list || node.items.size() != names.size()) {
        error(node, fmt::format("{} must be [{}]", label_of(node), form));
        return {};
    }
    std::vector<float> values;
    for (std::size_t index = 0; index < names.size(); ++index) {
        YamlNode part = node.items[index];
        part.key = fmt::format("{} {}", node.key, names[index]);
        if (const std::optional<float> value = number(part, low, high)) {
            values.push_back(*value);
        }
    }
    return values.size() == names.size() ? values : std::vector<float>();
}

namespace {

bool is_key(const YamlNode& node, std::string_view key) {
    const std::string written = lower_case(node.key);
    return written == key || (written == "color" && key == "colour");
}

} // namespace

const YamlNode* YamlReader::take(std::string_view key) {
    known_.push_back(key);
    const auto found = std::ranges::find_if(entries_, [&](const YamlNode& each) { return is_key(each, key); });
    return found != entries_.end() ? &*found : nullptr;
}

void YamlReader::number(std::string_view key, float& value, float low, float high) {
    if (const YamlNode* node = take(key)) {
        value = file_.number(*node, low, high).value_or(value);
    }
}

void YamlReader::whole(std::string_view key, int& value, int low, int high) {
    if (const YamlNode* node = take(key)) {
        value = file_.whole(*node, low, high).value_or(value);
    }
}

const YamlNode* YamlReader::need(std::string_view key) {
    const YamlNode* node = take(key);
    if (node == nullptr && (map_.kind == Kind::map || map_.kind == Kind::nothing)) {
        file_.error(map_, fmt::format("'{}' is missing", key));
    }
    return node;
}

void YamlReader::yes_or_no(std::string_view key, bool& value) {
    if (const YamlNode* node = take(key)) {
        value = file_.yes_or_no(*node).value_or(value);
    }
}

void YamlReader::text(std::string_view key, std::string& value) {
    if (const YamlNode* node = take(key)) {
        value = file_.text(*node).value_or(value);
    }
}

void YamlReader::finish() const {
    std::map<std::string_view, int> taken;
    for (const YamlNode& entry : entries_) {
        const auto key = std::ranges::find_if(known_, [&](std::string_view each) { return is_key(entry, each); });
        if (key == known_.end()) {
            const bool after_comma =
                entry.kind == Kind::nothing && &entry != entries_.data() && (&entry - 1)->line == entry.line;
            const std::string decimal = after_comma ? decimal_comma_hint((&entry - 1)->text + "," + entry.key) : "";
            file_.error(entry, fmt::format("unknown key '{}'", entry.key),
                        !decimal.empty()                           ? decimal
                        : entry.key.find(':') != std::string::npos ? "put a space after the colon"
                        : after_comma ? "if it is part of the text before the comma, put quotes round that"
                                      : suggest(entry.key, known_));
        } else if (const auto [first, is_new] = taken.emplace(*key, entry.line); !is_new) {
            file_.error(entry, given_twice(*key, file_.source(), first->second), "keep one of the two");
        }
    }
}

} // namespace tickyard
