// YAML as a tree that remembers its lines, and a reader that takes typed values out of it.
#pragma once

#include "core/source_text.h"

#include <span>

namespace tickyard {

struct YamlNode {
    enum class Kind : std::uint8_t { nothing, scalar, list, map };

    Kind kind = Kind::nothing;
    int line = 1;
    /// Its key, if it is in a map.
    std::string key;
    /// A scalar's text, as written: `no` is text until someone asks for a boolean.
    std::string text;
    std::vector<YamlNode> items;

    /// Where it and its key are written, in bytes of the text as UTF-8. An alias's items are where its anchor's are.
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    std::uint32_t key_start = 0;
    bool is_flow = false;
    bool is_alias = false;
};

class YamlFile {
public:
    /// With aliases and `<<` expanded. After a syntax error the root is nothing.
    YamlFile(std::string name, std::string_view bytes, Diagnostics& diagnostics);

    const YamlNode& root() const { return root_; }
    const SourceText& source() const { return source_; }
    Place place(const YamlNode& node) const { return source_.place(node.line); }
    void error(const YamlNode& node, std::string message, std::string hint = {}) const;

    // Each reports a value that will not do, and then gives nothing.
    std::optional<float> number(const YamlNode& node, float low, float high) const;
    std::optional<int> whole(const YamlNode& node, int low, int high) const;
    std::optional<bool> yes_or_no(const YamlNode& node) const;
    std::optional<std::string> text(const YamlNode& node) const;
    std::optional<std::size_t> choice(const YamlNode& node, std::span<const std::string_view> choices) const;

    /// Reports a list such as `[1,5, 2]`. It is for those of no fixed length, which could be read either way.
    bool refuse_decimal_comma(const YamlNode& list) const;

    /// The entries of a map. Nothing is an empty one, and so is any once there are too many errors.
    std::span<const YamlNode> entries(const YamlNode& node) const;

    /// The items of a list. Null or nothing is an empty one, in the same way.
    std::span<const YamlNode> items(const YamlNode* node) const;

    /// A list of exactly as many numbers as `form` names, such as "x, y". Empty if it will not do.
    std::vector<float> numbers(const YamlNode& node, std::string_view form, float low, float high) const;

private:
    SourceText source_;
    Diagnostics& diagnostics_;
    YamlNode root_;
};

/// Takes the keys of one map, in any case. A key that is not there leaves its value as it was, so one file can be read
/// over another. `finish` reports whatever is left.
class YamlReader {
public:
    YamlReader(const YamlFile& file, const YamlNode& map) : file_(file), map_(map), entries_(file.entries(map)) {}

    /// Null if it is not there.
    const YamlNode* take(std::string_view key);

    /// The same, but it reports a key that is not there.
    const YamlNode* need(std::string_view key);

    void number(std::string_view key, float& value, float low, float high);
    void whole(std::string_view key, int& value, int low, int high);
    void yes_or_no(std::string_view key, bool& value);
    void text(std::string_view key, std::string& value);

    /// For an enum that has `names_of`.
    template <class Enum>
    void choice(std::string_view key, Enum& value) {
        const YamlNode* node = take(key);
        if (const auto chosen = node != nullptr ? file_.choice(*node, names_of(value)) : std::nullopt) {
            value = static_cast<Enum>(*chosen);
        }
    }

    void finish() const;

private:
    const YamlFile& file_;
    const YamlNode& map_;
    std::span<const YamlNode> entries_;
    std::vector<std::string_view> known_;
};

/// The items of a list, or else the node alone. None for null.
inline std::span<const YamlNode> one_or_list(const YamlNode* node) {
    return node != nullptr && node->kind == YamlNode::Kind::list ? std::span(node->items)
                                                                 : std::span(node, node != nullptr ? 1 : 0);
}

} // namespace tickyard
