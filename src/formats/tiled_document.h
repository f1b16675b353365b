// One of Tiled's files as a tree of XML elements. A JSON file is turned into the tree that its XML twin would give, so
// that everything else is read once.
#pragma once

#include "core/files.h"
#include "tickyard/core/error.h"
#include "tickyard/core/mesh.h"

#include <pugixml.hpp>

namespace tickyard::tilemap {

class Document;

/// It may be null, and then has no attributes or children. Whatever reads a value throws an Error if it does not fit.
class Element {
public:
    Element() = default;
    Element(const Document* document, pugi::xml_node node) : document_(document), node_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    std::string_view tag() const { return node_.name(); }
    std::string_view content() const { return node_.text().get(); }

    Element child(const char* tag) const { return {document_, node_.child(tag)}; }
    /// All of them, if no tag is given.
    std::vector<Element> children(std::string_view tag = {}) const;

    bool has(const char* name) const { return !node_.attribute(name).empty(); }
    std::string_view text(const char* name) const { return node_.attribute(name).value(); }
    /// Short text, such as a name, which may be copied into much else.
    std::string word(const char* name) const;
    float number(const char* name, float otherwise = 0) const;
    Vec2 pair(const char* x, const char* y, Vec2 otherwise = {}) const;
    int whole(const char* name, int otherwise = 0, int low = 0, int high = 1'000'000) const;
    bool flag(const char* name, bool otherwise = false) const;
    /// From `#AARRGGBB` or `#RRGGBB`.
    std::optional<Colour> colour(const char* name) const;
    /// From the game's folder. Empty if there is none.
    std::string path(const char* name) const;

    Place place() const;
    [[noreturn]] void fail(const std::string& message, const std::string& hint = {}) const;

private:
    [[noreturn]] void refuse(const char* name, std::string_view wanted) const;

    const Document* document_ = nullptr;
    pugi::xml_node node_;
};

class Document {
public:
    /// `kind` is `map`, `tileset` or `template`. Throws an Error with the file and the line.
    Document(Files& files, const std::string& path, const char* kind);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    Element root() const { return {this, tree_.document_element()}; }
    const std::string& path() const { return path_; }

    /// Of a byte of the text. One that is negative gives the file as a whole.
    Place place_of(std::ptrdiff_t offset) const;

private:
    std::string path_;
    std::string name_;
    /// Empty for JSON, whose values do not know where they were.
    std::string xml_;
    pugi::xml_document tree_;
};

} // namespace tickyard::tilemap
