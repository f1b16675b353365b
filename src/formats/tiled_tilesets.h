#pragma once

#include "core/diagnostics.h"
#include "formats/tile_map.h"
#include "formats/tiled_document.h"

namespace tickyard::tilemap {

/// All the tiles that a Tiled map can use, as kinds of cell whose values are their global ids.
class Tilesets {
public:
    Tilesets(Files& files, Level& level, Diagnostics& diagnostics)
        : files_(files), level_(level), diagnostics_(diagnostics) {}

    /// Reads a `tileset` element of the map, and the file that it names.
    void add(const Element& reference);

    /// The map's global id for one in a template, which has a `tileset` element of its own.
    std::uint32_t adopt(const Element& reference, std::uint32_t gid);

    /// Null if there is none.
    const CellKind* find(std::uint32_t gid) const;

    /// The point of a tile object that its x and y give, as a share of its size. Nothing for the map's usual one.
    std::optional<Vec2> alignment_of(std::uint32_t gid) const;

    /// The whole of an `image` element's picture. Nothing if it names no file.
    std::optional<Patch> read_image(const Element& image);

    /// It grows as tilesets are added.
    const std::shared_ptr<CellKinds> kinds = std::make_shared<CellKinds>();

private:
    struct Tileset {
        std::string path;
        int first = 0;
        std::optional<Vec2> alignment;
    };

    void add_from(const Element& reference, int first);
    void read_tiles(const Element& tileset, int first);

    Files& files_;
    Level& level_;
    Diagnostics& diagnostics_;
    std::vector<Tileset> tilesets_;
};

/// Reads the file that an attribute names. Throws an Error at the element if that is missing or out of reach.
std::unique_ptr<Document> open_named(Files& files, const Element& element, const char* attribute, const char* kind);

/// Tiled 1.9 calls it `class`, and other versions `type`.
inline std::string class_of(const Element& element) {
    return element.word(element.text("class").empty() ? "type" : "class");
}

} // namespace tickyard::tilemap
