#include "edit/room/yaml_text.h"

#include "core/text.h"
#include "edit/lines.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

constexpr std::string_view white = " \t\r\n";

void refuse_alias(const YamlNode& node) {
    if (node.is_alias) {
        throw Error("that is written as an alias, so it has to be changed in the text");
    }
}

} // namespace

YamlText::YamlText(std::string text) : text_(std::move(text)) {}

const YamlNode* YamlText::entry(const YamlNode& map, std::string_view key) {
    const auto found = std::ranges::find(map.items, key, [](const YamlNode& each) { return lower_case(each.key); });
    return found != map.items.end() ? &*found : nullptr;
}

std::size_t YamlText::line_start(std::size_t at) const {
    return at == 0 ? 0 : text_.find_last_of("\r\n", at - 1) + 1;
}

std::size_t YamlText::line_end(std::size_t at) const {
    return std::min(text_.find_first_of("\r\n", at), text_.size());
}

std::size_t YamlText::next_line(std::size_t at) const {
    at = line_end(at);
    return std::min(at + (text_.compare(at, 2, "\r\n") == 0 ? 2 : 1), text_.size());
}

bool YamlText::starts_line(std::size_t at) const {
    return text_.find_first_not_of(" \t", line_start(at)) >= at;
}

std::string YamlText::spliced(std::size_t from, std::size_t to, std::string_view text) const {
    return std::string(text_).replace(from, to - from, text);
}

std::size_t YamlText::start_of(const YamlNode& parent, const YamlNode& item) const {
    if (parent.kind == YamlNode::Kind::map) {
        return item.key_start;
    }
    if (parent.is_flow) {
        return item.start;
    }
    // Its dash is on its line, or starts one above with only comments between.
    std::size_t at = text_.find_last_not_of(" \t", item.start - 1);
    for (std::size_t line = line_start(item.start); text_[at] != '-' && line > 0;) {
        line = line_start(line - 1);
        at = text_.find_first_not_of(white, line);
    }
    return at;
}

std::size_t YamlText::end_of(const YamlNode& node) const {
    return text_.find_last_not_of(white, node.end - 1) + 1;
}

std::string YamlText::with_scalars(std::vector<std::pair<const YamlNode*, std::string>> values) const {
    std::ranges::sort(values, std::greater(), [](const auto& value) { return value.first->start; });
    std::string text = text_;
    // Two aliases may lead to one scalar.
    for (std::size_t last = text_.size(); const auto& [node, value] : values) {
        refuse_alias(*node);
        if (std::exchange(last, node->start) != node->start) {
            // An anchor or a tag stays.
            const std::size_t start = text_[node->start] == '&' || text_[node->start] == '!'
                                          ? text_.find_last_of(white, node->end - 1) + 1
                                          : node->start;
            text.replace(start, node->end - start, value);
        }
    }
    return text;
}

std::string YamlText::with(const YamlNode& parent, std::string_view item, const YamlNode* after) const {
    refuse_alias(parent);
    if (after == nullptr) {
        // Entries that were merged in are written elsewhere.
        for (const YamlNode& each : parent.items) {
            after = each.start >= parent.start && each.end <= parent.end ? &each : after;
        }
    }
    if (after == nullptr) {
        return parent.is_flow ? spliced(parent.end - 1, parent.end - 1, item)
                              : throw Error("that is all merged from elsewhere, so it has to be changed in the text");
    }
    const std::size_t start = start_of(parent, *after);
    std::string margin = text_.substr(line_start(start), start - line_start(start));
    std::ranges::replace_if(margin, [](char letter) { return letter != '\t'; }, ' ');
    const std::string new_line = line_end_of(text_) + margin;
    if (parent.is_flow) {
        return spliced(end_of(*after), end_of(*after), fmt::format(",{}{}", starts_line(start) ? new_line : " ", item));
    }
    const std::size_t end = line_end(end_of(*after));
    return spliced(end, end, fmt::format("{}{}{}", new_line, parent.kind == YamlNode::Kind::list ? "- " : "", item));
}

std::string YamlText::with_in_list(const YamlNode& map, std::string_view key, std::string_view item) const {
    const YamlNode* list = entry(map, key);
    if (list == nullptr) {
        return with(map, fmt::format("{}: [{}]", key, item));
    }
    return list->kind == YamlNode::Kind::list
               ? with(*list, item)
               : spliced(list->start, list->end, fmt::format("{}[{}]", list->start == list->end ? " " : "", item));
}

std::string YamlText::with_twice(const YamlNode& list, const YamlNode& item) const {
    refuse_alias(item);
    if (list.is_flow) {
        return with(list, text_.substr(item.start, end_of(item) - item.start), &item);
    }
    const std::size_t start = line_start(start_of(list, item));
    const std::size_t end = line_end(end_of(item));
    return spliced(end, end, line_end_of(text_) + text_.substr(start, end - start));
}

std::string YamlText::without(const YamlNode& parent, const YamlNode& item) const {
    refuse_alias(parent);
    if (item.start < parent.start) {
        throw Error("that is merged from elsewhere, so it has to be changed in the text");
    }
    const std::size_t start = start_of(parent, item);
    std::size_t end = end_of(item);
    if (!parent.is_flow) {
        // After `- -` or `- key:` the next item has to move up to the dash.
        return starts_line(start)
                   ? spliced(line_start(start), next_line(end), "")
                   : spliced(start, std::min(text_.find_first_not_of(white, line_end(end)), text_.size()), "");
    }
    const std::size_t next = text_.find_first_not_of(white, end);
    if (text_[next] != ',') {
        const std::size_t before = text_.find_last_not_of(white, start - 1);
        const bool is_comment = text_.find('#', line_start(before)) < before;
        return spliced(text_[before] == ',' && !is_comment ? before : start, end, "");
    }
    end = text_.find_first_not_of(" \t", next + 1);
    return starts_line(start) && (end == line_end(end) || text_[end] == '#')
               ? spliced(line_start(start), next_line(end), "")
               : spliced(start, end, "");
}

} // namespace tickyard::edit
