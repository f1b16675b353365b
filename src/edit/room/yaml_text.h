#pragma once

#include "core/yaml.h"

namespace tickyard::edit {

/// The text of a YAML file, and the smallest changes to it. Each returns the new text.
class YamlText {
public:
    explicit YamlText(std::string text);
    YamlText(const YamlText&) = delete;
    YamlText& operator=(const YamlText&) = delete;

    const std::string& text() const { return text_; }

    /// Nothing if the text is not YAML.
    const YamlNode& root() const { return file_.root(); }

    /// In any case. Null if there is none.
    static const YamlNode* entry(const YamlNode& map, std::string_view key);

    std::string with_scalars(std::vector<std::pair<const YamlNode*, std::string>> values) const;

    /// In a list or a map, after one of its items or else its last. For a map, `item` is `KEY: VALUE`.
    std::string with(const YamlNode& parent, std::string_view item, const YamlNode* after = nullptr) const;

    /// The same at the end of a map's list, which is made if it is missing or empty.
    std::string with_in_list(const YamlNode& map, std::string_view key, std::string_view item) const;

    /// With a copy of an item straight after it.
    std::string with_twice(const YamlNode& list, const YamlNode& item) const;

    /// Comments on the item's own lines go with it.
    std::string without(const YamlNode& parent, const YamlNode& item) const;

private:
    /// Of its dash or its key, if it has one.
    std::size_t start_of(const YamlNode& parent, const YamlNode& item) const;
    std::size_t end_of(const YamlNode& node) const;
    std::size_t line_start(std::size_t at) const;
    std::size_t line_end(std::size_t at) const;
    std::size_t next_line(std::size_t at) const;
    bool starts_line(std::size_t at) const;
    std::string spliced(std::size_t from, std::size_t to, std::string_view text) const;

    std::string text_;
    Diagnostics unheard_;
    YamlFile file_{"", text_, unheard_};
};

} // namespace tickyard::edit
