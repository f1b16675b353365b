#include "formats/tiled_tilesets.h"

#include "formats/editor_file.h"
#include "formats/picture.h"
#include "formats/tiled_values.h"

#include <fmt/core.h>

namespace tickyard::tilemap {
namespace {

constexpr int most_tiles = 1'000'000;
constexpr int highest_first_gid = 100'000'000;

std::optional<Vec2> alignment_named(std::string_view name) {
    if (name.empty() || name == "unspecified") {
        return std::nullopt;
    }
    return Vec2{name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5f),
                name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5f)};
}

std::vector<Outline> read_collision_shapes(const Element& group) {
    std::vector<Outline> shapes;
    for (const Element& object : group.children("object")) {
        Outline shape = read_outline(object, object.pair("width", "height"));
        for (Vec2& point : shape.points) {
            point = object.pair("x", "y") + rotated(point, object.number("rotation"));
        }
        if (!shape.points.empty()) {
            shapes.push_back(std::move(shape));
        }
    }
    return shapes;
}

} // namespace

std::unique_ptr<Document> open_named(Files& files, const Element& element, const char* attribute, const char* kind) {
    const std::string path = element.path(attribute);
    if (!is_within_game(path)) {
        element.fail(fmt::format("the {} '{}' is outside the game's folder", kind, element.text(attribute)),
                     "keep it in the folder of the game's main file, or below. If this map is being checked by itself, "
                     "check the game that loads it");
    }
    try {
        return std::make_unique<Document>(files, path, kind);
    } catch (const Error& error) {
        if (error.place().file.empty()) {
            element.fail(error.what(), fmt::format("open the map in Tiled, which offers to locate a missing {}", kind));
        }
        throw;
    }
}

std::optional<Patch> Tilesets::read_image(const Element& image) {
    Picture picture{image.path("source")};
    if (picture.path.empty()) {
        if (image.child("data")) {
            diagnostics_.warning(image.place(), "a picture that is embedded in the file is not drawn",
                                 "save it as a PNG");
        }
        return std::nullopt;
    }
    if (const std::optional<Colour> key = image.colour("trans")) {
        picture.transparent = Vec3{key->r, key->g, key->b};
    }
    // The file may have been resized since Tiled saw it. Whoever loads the picture reports what is wrong with it.
    Vec2 size = image.pair("width", "height");
    try {
        const std::optional<std::string> bytes =
            is_within_game(picture.path) ? files_.read(picture.path) : std::nullopt;
        size = bytes ? picture_size(*bytes) : size;
    } catch (const Error&) {
        // This throws again if it was the memory that ran out.
        files_.spend(0);
    }
    return Patch{level_.add_picture(picture), {}, {std::max(size.x, 1.0f), std::max(size.y, 1.0f)}};
}

void Tilesets::read_tiles(const Element& tileset, int first) {
    const CellKind usual{.offset = tileset.child("tileoffset").pair("x", "y"),
                         .fills_cell = tileset.text("tilerendersize") == "grid",
                         .keeps_aspect = tileset.text("fillmode") == "preserve-aspect-fit"};
    std::map<int, CellKind> tiles;
    const auto tile_with = [&](int id) -> CellKind& {
        files_.spend(sizeof(CellKind));
        return tiles.try_emplace(id, usual).first->second;
    };
    if (const std::optional<Patch> sheet = read_image(tileset.child("image"))) {
        const int width = tileset.whole("tilewidth", 0, 1, 8192);
        const int height = tileset.whole("tileheight", 0, 1, 8192);
        const int margin = tileset.whole("margin");
        const int spacing = tileset.whole("spacing");
        const int columns = std::max((static_cast<int>(sheet->size.x) - margin + spacing) / (width + spacing), 0);
        const int rows = std::max((static_cast<int>(sheet->size.y) - margin + spacing) / (height + spacing), 0);
        if (std::int64_t{columns} * rows > most_tiles) {
            tileset.fail(fmt::format("this tileset has more than {} tiles", most_tiles), "check the size of its tiles");
        }
        for (int id = 0; id < columns * rows; ++id) {
            const int x = margin + id % columns * (width + spacing);
            const int y = margin + id / columns * (height + spacing);
            tile_with(id).patch = {sheet->picture,
                                   {static_cast<float>(x), static_cast<float>(y)},
                                   {static_cast<float>(width), static_cast<float>(height)}};
        }
    }
    for (const Element& tile : tileset.children("tile")) {
        CellKind& kind = tile_with(tile.whole("id"));
        if (const std::optional<Patch> own = read_image(tile.child("image"))) {
            const Vec2 size = tile.pair("width", "height", own->size);
            kind.patch = {own->picture, tile.pair("x", "y"), size.x >= 1 && size.y >= 1 ? size : own->size};
        }
        kind.name = class_of(tile);
        kind.shapes = read_collision_shapes(tile.child("objectgroup"));
        read_properties(tile, kind.fields);
        kind.solid = says_solid(kind.fields);
    }
    for (const Element& tile : tileset.children("tile")) {
        for (const Element& frame : tile.child("animation").children("frame")) {
            if (const auto shown = tiles.find(frame.whole("tileid")); shown != tiles.end() && shown->second.patch) {
                tiles[tile.whole("id")].animation.push_back(
                    {*shown->second.patch, frame.whole("duration", 0, 0, 1 << 30)});
            }
        }
    }
    // A sheet that has grown since the map was saved would run into the next tileset's ids.
    while (!kinds->empty() && kinds->back().value >= first) {
        kinds->pop_back();
    }
    for (auto& [id, kind] : tiles) {
        kind.value = first + id;
        kinds->push_back(std::move(kind));
    }
}

void Tilesets::add_from(const Element& reference, int first) {
    const std::unique_ptr<Document> file =
        reference.has("source") ? open_named(files_, reference, "source", "tileset") : nullptr;
    const Element tileset = file ? file->root() : reference;
    if (first > highest_first_gid || (!tilesets_.empty() && first < tilesets_.back().first)) {
        reference.fail("the tilesets should be in the order of their firstgid");
    }
    tilesets_.push_back({reference.path("source"), first, alignment_named(tileset.text("objectalignment"))});
    read_tiles(tileset, first);
}

void Tilesets::add(const Element& reference) {
    add_from(reference, reference.whole("firstgid", 1, 1, highest_first_gid));
}

std::uint32_t Tilesets::adopt(const Element& reference, std::uint32_t gid) {
    if (gid == 0 || !reference) {
        return gid;
    }
    const std::string path = reference.path("source");
    if (std::ranges::count(tilesets_, path, &Tileset::path) == 0) {
        add_from(reference,
                 std::max(kinds->empty() ? 0 : kinds->back().value, tilesets_.empty() ? 0 : tilesets_.back().first) +
                     1);
    }
    const int shift = std::ranges::find(tilesets_, path, &Tileset::path)->first -
                      reference.whole("firstgid", 1, 1, highest_first_gid);
    return gid + static_cast<std::uint32_t>(shift);
}

const CellKind* Tilesets::find(std::uint32_t gid) const {
    const int value = value_of(static_cast<int>(gid));
    const auto found = std::ranges::lower_bound(*kinds, value, {}, &CellKind::value);
    return found != kinds->end() && found->value == value ? &*found : nullptr;
}

std::optional<Vec2> Tilesets::alignment_of(std::uint32_t gid) const {
    const auto after = std::ranges::upper_bound(tilesets_, value_of(static_cast<int>(gid)), {}, &Tileset::first);
    return after != tilesets_.begin() ? std::prev(after)->alignment : std::nullopt;
}

} // namespace tickyard::tilemap
