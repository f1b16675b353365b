#include "core/yaml.h"

#include "core/suggest.h"
#include "core/text.h"
#include "core/typing.h"
#include "core/yaml_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tickyard {
namespace {

/// Two of its items that are whole numbers with only a comma between, as `1,5` is read. Empty if it has none.
std::string split_decimal(const YamlNode& list) {
    const auto found = std::ranges::adjacent_find(list.items, [](const YamlNode& first, const YamlNode& second) {
        return first.end + 1 == second.start && parse_whole(first.text) && !second.text.empty() &&
               second.text.find_first_not_of("0123456789") == std::string::npos;
    });
    return list.kind == YamlNode::Kind::list && found != list.items.end() ? found->text + "," + (found + 1)->text : "";
}

std::string label_of(const YamlNode& node) {
    return node.key.empty() ? "this" : node.key;
}

std::string shown(const YamlNode& node) {
    if (node.kind == YamlNode::Kind::scalar) {
        return "'" + node.text + "'";
    }
    return node.kind == YamlNode::Kind::nothing ? "nothing" : (node.kind == YamlNode::Kind::list ? "a list" : "a map");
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
    const std::optional<bool> yes = parse_yes_or_no(node.text);
    if (!yes) {
        error(node, fmt::format("{} must be yes or no, not {}", label_of(node), shown(node)));
    }
    return yes;
}

std::optional<std::string> YamlFile::text(const YamlNode& node) const {
    if (node.kind != YamlNode::Kind::scalar) {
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
    if (node.kind != YamlNode::Kind::map && node.kind != YamlNode::Kind::nothing) {
        error(node, fmt::format("{} must be a map, not {}", label_of(node), shown(node)),
              "write 'key: value' on each indented line, or { key: value, ... }");
        return {};
    }
    return diagnostics_.is_full() ? std::span<const YamlNode>() : node.items;
}

std::span<const YamlNode> YamlFile::items(const YamlNode* node) const {
    if (node != nullptr && node->kind != YamlNode::Kind::list && node->kind != YamlNode::Kind::nothing) {
        error(*node, fmt::format("{} must be a list, not {}", label_of(*node), shown(*node)),
              "start each indented line with '- ', or write [a, b, ...]");
    }
    // Readers compare each item with those before it.
    if (constexpr std::size_t most = 10'000;
        node != nullptr && node->kind == YamlNode::Kind::list && node->items.size() > most) {
        diagnostics_.error(place(*node), fmt::format("{} may have {} items, and has more", label_of(*node), most));
        return {};
    }
    return node != nullptr && node->kind == YamlNode::Kind::list && !diagnostics_.is_full()
               ? node->items
               : std::span<const YamlNode>();
}

std::vector<float> YamlFile::numbers(const YamlNode& node, std::string_view form, float low, float high) const {
    const std::vector<std::string_view> names = split(form, ',');
    if (node.kind != YamlNode::Kind::list || node.items.size() != names.size()) {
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
    if (node == nullptr && (map_.kind == YamlNode::Kind::map || map_.kind == YamlNode::Kind::nothing)) {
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
                entry.kind == YamlNode::Kind::nothing && &entry != entries_.data() && (&entry - 1)->line == entry.line;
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
