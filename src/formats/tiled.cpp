// It follows "TMX Map Format" and "JSON Map Format" in Tiled's manual, up to version 1.12.
#include "formats/tiled.h"

#include "core/binary.h"
#include "core/text.h"
#include "core/transformed.h"
#include "formats/tiled_tilesets.h"
#include "formats/tiled_values.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::tilemap {
namespace {

constexpr std::int64_t most_layer_cells = std::int64_t{4096} * 4096;
constexpr std::size_t most_layers = 1000;
constexpr int deepest_group = 50;

Grid read_grid(const Element& map) {
    Grid grid{.cell_size = {static_cast<float>(map.whole("tilewidth", 0, 1, 8192)),
                            static_cast<float>(map.whole("tileheight", 0, 1, 8192))},
              .columns = map.whole("width"),
              .rows = map.whole("height")};
    if (const std::string shape = map.word("orientation"); shape == "isometric") {
        grid.shape = Grid::Shape::isometric;
        grid.origin.x = std::floor(static_cast<float>(grid.rows - 1) * grid.cell_size.x / 2);
    } else if (shape == "staggered" || shape == "hexagonal") {
        grid.shape = shape == "staggered" ? Grid::Shape::staggered : Grid::Shape::hexagonal;
        grid.stagger_x = map.text("staggeraxis") == "x";
        grid.stagger_even = map.text("staggerindex") == "even";
        grid.side = shape == "staggered" ? 0 : static_cast<float>(map.whole("hexsidelength", 0, 0, 8192));
    } else if (shape == "orthogonal" || shape.empty()) {
        grid.leftwards = map.text("renderorder").starts_with("left");
        grid.upwards = map.text("renderorder").ends_with("up");
    } else {
        map.fail(fmt::format("{} maps are not supported", shape),
                 "in the map's properties, choose orthogonal, isometric, staggered or hexagonal");
    }
    return grid;
}

/// The top left and the bottom right of some points.
std::pair<Vec2, Vec2> box_round(const std::vector<Vec2>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

/// An object, and the object of its template, which has whatever it does not.
struct TiledObject {
    Element own;
    Element usual;

    const Element& with(const char* attribute) const { return own.has(attribute) || !usual ? own : usual; }
    float number(const char* attribute, float otherwise = 0) const {
        return with(attribute).number(attribute, otherwise);
    }

    const Element& with_shape() const {
        const auto is_shape = [](const Element& child) { return child.tag() != "properties"; };
        return std::ranges::any_of(own.children(), is_shape) || !usual ? own : usual;
    }
};

class TiledReader {
public:
    TiledReader(Files& files, const Document& document, Diagnostics& diagnostics)
        : files_(files), diagnostics_(diagnostics), map_(document.root()), grid_(read_grid(map_)),
          level_{.name = typed_path(document.path()).stem().string()}, tilesets_(files, level_, diagnostics) {}

    Level read() {
        if (const std::optional<Colour> colour = map_.colour("backgroundcolor"); colour && colour->a > 0) {
            level_.background = Vec3{colour->r, colour->g, colour->b};
        }
        read_properties(map_, level_.fields);
        for (const Element& tileset : map_.children("tileset")) {
            tilesets_.add(tileset);
        }
        read_layers(map_,
                    {.parallax = {.origin = map_.pair("parallaxoriginx", "parallaxoriginy")},
                     .grid = grid_,
                     .kinds = tilesets_.kinds},
                    0);
        const auto [low, high] = painted_.empty() ? grid_.bounds() : box_round(painted_);
        level_.corner = low;
        level_.size = high - low;
        return std::move(level_);
    }

private:
    /// Once for each message.
    void warn(const Element& element, const std::string& message, const std::string& hint = {}) {
        if (warned_.size() < Diagnostics::most_kept && warned_.insert(message).second) {
            diagnostics_.warning(element.place(), message, hint);
        }
    }

    /// What any layer has, together with what its groups pass on.
    Layer read_common(const Element& element, Layer layer) {
        const Colour tint = element.colour("tintcolor").value_or(Colour{});
        const Vec2 factor = element.pair("parallaxx", "parallaxy", {1, 1});
        const auto limited = [](float product) { return std::clamp(product, -1000.0f, 1000.0f); };
        layer.id = element.whole("id", 0, 0, 1 << 29);
        layer.name = element.word("name");
        layer.visible = layer.visible && element.flag("visible", true);
        layer.tint = {layer.tint.r * tint.r, layer.tint.g * tint.g, layer.tint.b * tint.b,
                      layer.tint.a * tint.a * std::clamp(element.number("opacity", 1), 0.0f, 1.0f)};
        layer.parallax.factor = {limited(layer.parallax.factor.x * factor.x),
                                 limited(layer.parallax.factor.y * factor.y)};
        layer.grid.origin = layer.grid.origin + element.pair("offsetx", "offsety");
        layer.fields.clear();
        read_properties(element, layer.fields);
        layer.solid = layer.solid || says_solid(layer.fields);
        if (const std::string mode = element.word("mode"); !mode.empty() && mode != "normal") {
            warn(element, fmt::format("the blend mode '{}' of the layer '{}' is ignored", mode, layer.name));
        }
        return layer;
    }

    void read_layers(const Element& parent, const Layer& group, int depth) {
        for (const Element& element : parent.children()) {
            const std::string_view tag = element.tag();
            if (tag != "layer" && tag != "objectgroup" && tag != "imagelayer" && tag != "group") {
                if (tag != "tileset" && tag != "properties" && tag != "editorsettings" && tag != "propertytypes") {
                    warn(element, fmt::format("'{}' is no kind of layer, so it is ignored", printable(tag, 40)));
                }
                continue;
            }
            if (level_.layers.size() == most_layers || depth == deepest_group) {
                element.fail(fmt::format("the map has more than {} layers, or groups that are {} deep", most_layers,
                                         deepest_group),
                             "merge some");
            }
            Layer layer = read_common(element, group);
            if (tag == "group") {
                layer.fields.clear();
                read_layers(element, layer, depth + 1);
                continue;
            }
            if (tag == "layer") {
                read_cells(element, layer);
            } else if (tag == "objectgroup") {
                read_objects(element, layer);
            } else {
                read_image_layer(element, layer);
            }
            if (layer.id == 0 || std::ranges::count(level_.layers, layer.id, &Layer::id) > 0) {
                layer.id = -1 - static_cast<int>(level_.layers.size());
            }
            level_.layers.push_back(std::move(layer));
        }
    }

    static Grid area_of(const Element& chunk) {
        constexpr int furthest = 1'000'000;
        return {.first = {chunk.whole("x", 0, -furthest), chunk.whole("y", 0, -furthest)},
                .columns = chunk.whole("width", 0, 1),
                .rows = chunk.whole("height", 0, 1)};
    }

    std::size_t count_cells(const Element& element, const Grid& grid) {
        const std::int64_t count = std::int64_t{grid.columns} * grid.rows;
        if (count > most_layer_cells) {
            element.fail(fmt::format("this layer spans {} x {} cells, and the most is {} in all", grid.columns,
                                     grid.rows, most_layer_cells),
                         "split the map, or remove tiles that lie far from the rest");
        }
        files_.spend(static_cast<std::uint64_t>(count) * sizeof(int));
        return static_cast<std::size_t>(count);
    }

    /// Every layer of an infinite map has cells wherever any of them has a chunk.
    void add_chunk_corners(const Element& parent, int depth) {
        for (const Element& element : depth < deepest_group ? parent.children() : std::vector<Element>()) {
            add_chunk_corners(element.tag() == "group" ? element : Element(), depth + 1);
            for (const Element& chunk : element.child("data").children("chunk")) {
                const Grid area = area_of(chunk);
                const Vec2 first{static_cast<float>(area.first.column), static_cast<float>(area.first.row)};
                chunk_corners_.insert(chunk_corners_.end(), {first, first + chunk.pair("width", "height")});
            }
        }
    }

    void read_chunks(const Element& data, Layer& layer) {
        if (chunk_corners_.empty()) {
            add_chunk_corners(map_, 0);
        }
        Grid& grid = layer.grid;
        if (!chunk_corners_.empty()) {
            const auto [low, high] = box_round(chunk_corners_);
            grid.first = {static_cast<int>(low.x), static_cast<int>(low.y)};
            grid.columns = static_cast<int>(high.x - low.x);
            grid.rows = static_cast<int>(high.y - low.y);
            painted_ = {grid.bounds().first - grid.origin + grid_.origin,
                        grid.bounds().second - grid.origin + grid_.origin};
        }
        layer.cells.resize(count_cells(data, grid));
        for (const Element& chunk : data.children("chunk")) {
            const Grid area = area_of(chunk);
            const std::vector<int> gids = read_gids(data, chunk, count_cells(chunk, area));
            for (int row = 0; row < area.rows; ++row) {
                std::copy_n(gids.begin() + std::ptrdiff_t{row} * area.columns, area.columns,
                            &layer.cells[*grid.index_of({area.first.column, area.first.row + row})]);
            }
        }
    }

    void read_cells(const Element& element, Layer& layer) {
        const Element data = element.child("data");
        if (data.child("chunk") || (map_.flag("infinite") && data.content().empty() && !data.child("tile"))) {
            read_chunks(data, layer);
        } else {
            layer.grid.columns = element.whole("width", grid_.columns);
            layer.grid.rows = element.whole("height", grid_.rows);
            const std::size_t count = count_cells(element, layer.grid);
            layer.cells = data ? read_gids(data, data, count) : std::vector<int>(count);
        }
        const auto unknown =
            std::ranges::find_if(layer.cells, [&](int cell) { return cell != 0 && layer.kind_of(cell) == nullptr; });
        if (unknown != layer.cells.end()) {
            warn_of_unknown(element, *unknown);
        }
    }

    void warn_of_unknown(const Element& element, int gid) {
        warn(element, fmt::format("no tileset has the tile {}, so a plain colour stands in for it", value_of(gid)),
             "a tileset's picture may be missing, or may have become smaller");
    }

    void read_image_layer(const Element& element, Layer& layer) {
        if (const std::optional<Patch> patch = tilesets_.read_image(element.child("image"))) {
            layer.tiles = {{*patch, layer.grid.origin - grid_.origin + element.pair("x", "y"), patch->size}};
        }
        layer.repeat_x = element.flag("repeatx");
        layer.repeat_y = element.flag("repeaty");
    }

    void read_objects(const Element& element, Layer& layer) {
        layer.holds_entities = true;
        layer.scenery = true;
        layer.sorts_by_y = element.text("draworder") != "index";
        for (const Element& object : element.children("object")) {
            if (iids_.size() == most_entities) {
                object.fail(fmt::format("the map has more than {} objects", most_entities), "split it");
            }
            layer.entities.push_back(read_object(object, layer));
        }
    }

    /// Null if it has none.
    Element template_of(const Element& object) {
        if (!object.has("template")) {
            return {};
        }
        std::unique_ptr<Document>& file = templates_[object.path("template")];
        file = file ? std::move(file) : open_named(files_, object, "template", "template");
        return file->root();
    }

    /// An isometric map measures its objects along its own two axes, in the height of a cell.
    Vec2 projected(Vec2 point) const {
        const float aspect = grid_.cell_size.x / grid_.cell_size.y;
        return grid_.shape == Grid::Shape::isometric ? Vec2{(point.x - point.y) * aspect, point.x + point.y} * 0.5f
                                                     : point;
    }

    Entity read_object(const Element& element, const Layer& layer) {
        const Element pattern = template_of(element);
        const TiledObject object{element, pattern.child("object")};
        const std::uint32_t gid =
            element.has("gid") ? read_gid(element) : tilesets_.adopt(pattern.child("tileset"), read_gid(object.usual));
        const CellKind* tile = tilesets_.find(gid);
        Entity entity{.label = object.with("name").word("name"),
                      .iid = element.word("id"),
                      .size = {std::max(object.number("width"), 0.0f), std::max(object.number("height"), 0.0f)},
                      .angle = object.number("rotation"),
                      .fields = tile != nullptr ? tile->fields : std::vector<Field>()};
        for (const std::string& name :
             {entity.label, tile != nullptr ? tile->name : "", class_of(object.usual), class_of(element)}) {
            entity.name = name.empty() ? entity.name : name;
        }
        while (entity.iid.empty() || !iids_.insert(entity.iid).second) {
            entity.iid += fmt::format("-{}", iids_.size());
        }
        read_properties(object.usual, entity.fields);
        read_properties(element, entity.fields);
        entity.solid = says_solid(entity.fields) || (tile != nullptr && !tile->shapes.empty());

        const bool isometric = grid_.shape == Grid::Shape::isometric;
        const Vec2 origin = isometric ? layer.grid.origin + Vec2{grid_.cell_size.x / 2, 0} : layer.grid.origin;
        const Vec2 anchor = origin + projected(element.pair("x", "y"));
        // From the anchor and before it is turned, until the end.
        if (gid != 0) {
            read_tile_object(object, gid, entity);
        } else {
            read_shape_object(object, anchor, entity);
        }
        for (Outline& shape : entity.shapes) {
            for (Vec2& point : shape.points) {
                point = anchor + rotated(point, entity.angle);
            }
        }
        entity.corner = anchor + rotated(entity.corner + entity.size * 0.5f, entity.angle) - entity.size * 0.5f;
        spend_on(entity);
        return entity;
    }

    /// Many objects can share one large tile or template.
    void spend_on(const Entity& entity) {
        for (const Field& field : entity.fields) {
            files_.spend(sizeof(Field) + field.name.size() + 4 * encode_value(field.value).size());
        }
        for (const Outline& shape : entity.shapes) {
            files_.spend(sizeof(Outline) + shape.points.size() * sizeof(Vec2));
        }
    }

    void read_tile_object(const TiledObject& object, std::uint32_t gid, Entity& entity) {
        const CellKind* kind = tilesets_.find(gid);
        const bool pictured = kind != nullptr && kind->patch;
        if (entity.size.x == 0 || entity.size.y == 0) {
            entity.size = pictured ? kind->patch->size : grid_.cell_size;
        }
        const Vec2 pivot =
            tilesets_.alignment_of(gid).value_or(Vec2{grid_.shape == Grid::Shape::isometric ? 0.5f : 0, 1});
        entity.corner = {-pivot.x * entity.size.x, -pivot.y * entity.size.y};
        entity.shapes = {rectangle(entity.corner, entity.size)};
        const bool visible = object.with("visible").flag("visible", true);
        entity.fill = {0.5f, 0.5f, 0.5f, visible ? 0.5f : 0};
        if (!pictured) {
            warn_of_unknown(object.own, static_cast<int>(gid));
            return;
        }
        Tile tile = tile_in(entity.corner, entity.size, *kind, gid & (flipped_x | flipped_y));
        if (!kind->shapes.empty()) {
            entity.shapes = transformed(kind->shapes, [&](const Outline& shape) { return placed_with(tile, shape); });
        }
        tile.corner = tile.corner - entity.corner - entity.size * 0.5f;
        tile.opacity = visible ? std::clamp(object.number("opacity", 1), 0.0f, 1.0f) : 0;
        entity.tiles = {tile};
        entity.value = kind->value;
    }

    void read_shape_object(const TiledObject& object, Vec2 anchor, Entity& entity) {
        const Element& shaped = object.with_shape();
        if (const Element text = shaped.child("text")) {
            entity.fields.insert(entity.fields.begin(), {"text", Field::Kind::plain, text.content()});
            warn(object.own, "the map's text objects are not drawn", "each has its words in generic.text, for draw()");
        }
        Outline outline = read_outline(shaped, entity.size);
        if (outline.points.empty()) {
            return;
        }
        Value::List points;
        for (Vec2& point : outline.points) {
            point = projected(point);
            const Vec2 placed = anchor + rotated(point, entity.angle);
            points.emplace_back(Value::Map{{"x", placed.x}, {"y", placed.y}});
        }
        if (shaped.child("polygon") || shaped.child("polyline")) {
            entity.fields.insert(entity.fields.begin(), {"points", Field::Kind::point, std::move(points)});
        }
        const auto [low, high] = box_round(outline.points);
        entity.corner = low;
        entity.size = high - low;
        entity.shapes = {std::move(outline)};
    }

    Files& files_;
    Diagnostics& diagnostics_;
    const Element map_;
    const Grid grid_;
    Level level_;
    Tilesets tilesets_;
    std::map<std::string, std::unique_ptr<Document>> templates_;
    std::set<std::string> iids_;
    std::set<std::string> warned_;
    /// In an infinite map: the corners of every chunk in cells, and of them all in pixels.
    std::vector<Vec2> chunk_corners_;
    std::vector<Vec2> painted_;
};

} // namespace

Project read_tiled(Files& files, const std::string& path, Diagnostics& diagnostics) {
    const Document document(files, path, "map");
    Project project{.version = document.root().word("tiledversion")};
    project.levels.push_back(TiledReader(files, document, diagnostics).read());
    return project;
}

} // namespace tickyard::tilemap
