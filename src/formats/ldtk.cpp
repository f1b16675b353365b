#include "formats/ldtk.h"

#include "core/text.h"
#include "formats/editor_file.h"
#include "formats/json_file.h"
#include "formats/tile_fitting.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::tilemap {
namespace {

using Json = nlohmann::json;

constexpr std::int64_t most_cells = 64'000'000;
constexpr std::size_t most_cell_kinds = 1000;
constexpr std::size_t longest_name = 1000;

/// A place in a file that knows the way to itself, for messages. One that is missing is null.
class Node {
public:
    Node(const Json& json, const Node* parent, std::string_view key) : json_(json), parent_(parent), key_(key) {}

    bool is_null() const { return json_.is_null(); }
    const Json& json() const { return json_; }

    Node operator[](std::string_view key) const {
        static const Json null;
        expect(is_null() || json_.is_object(), "an object");
        const auto found = json_.find(key);
        return {found != json_.end() ? *found : null, this, key};
    }

    void for_each(const auto& visit) const {
        expect(is_null() || json_.is_array(), "a list");
        for (const Json& item : json_) {
            visit(Node(item, this, "[]"));
        }
    }

    float number(std::optional<float> otherwise = std::nullopt) const {
        expect(is_null() ? otherwise.has_value() : json_.is_number() && std::abs(json_.get<double>()) <= 1e9,
               "a number");
        return is_null() ? *otherwise : json_.get<float>();
    }

    int whole(std::optional<int> otherwise = std::nullopt) const {
        number(otherwise ? std::optional(0.0f) : std::nullopt);
        expect(!json_.is_number_float() || json_.get<double>() == json_.get<int>(), "a whole number");
        return is_null() ? *otherwise : json_.get<int>();
    }

    std::string text() const {
        expect(is_null() || json_.is_string(), "text");
        return is_null() ? "" : json_.get<std::string>();
    }

    /// Of a level, a file or the like, which is copied into much else.
    std::string name() const {
        expect(!json_.is_string() || json_.get_ref<const std::string&>().size() <= longest_name, "a shorter name");
        return text();
    }

    /// Two numbers of a list.
    Vec2 pair(std::size_t first = 0) const {
        expect(is_null() || (json_.is_array() && json_.size() >= first + 2), "a list of numbers");
        return is_null() ? Vec2{}
                         : Vec2{Node(json_[first], this, "[]").number(), Node(json_[first + 1], this, "[]").number()};
    }

    Vec3 colour(Vec3 otherwise) const {
        const std::string hex = json_.is_string() ? text() : "";
        const std::optional<std::int64_t> bits = hex.size() == 7 ? parse_whole("0x" + hex.substr(1)) : std::nullopt;
        return bits ? Vec3{static_cast<float>(*bits >> 16), static_cast<float>(*bits >> 8 & 255),
                           static_cast<float>(*bits & 255)} /
                          255
                    : otherwise;
    }

    void expect(bool condition, std::string_view what) const {
        if (!condition) {
            throw Error(fmt::format("{} should be {}", parent_ != nullptr ? path() : "the file", what));
        }
    }

private:
    std::string path() const {
        const std::string above = parent_ != nullptr ? parent_->path() : "";
        return fmt::format("{}{}{}", above, above.empty() || key_ == "[]" ? "" : ".", key_);
    }

    const Json& json_;
    const Node* parent_;
    std::string_view key_;
};

Json parse_file(Files& files, const std::string& path) {
    return parse_json_file(files.display_name(path), read_text_file(files, path),
                           "open it in LDtk, or go back to a backup");
}

Colour with_opacity(Vec3 colour, float opacity) {
    return {colour.x, colour.y, colour.z, std::clamp(opacity, 0.0f, 1.0f)};
}

class LdtkReader {
public:
    LdtkReader(Files& files, const std::string& path, const Node& root) : files_(files), path_(path), root_(root) {}

    std::vector<Level> levels() {
        root_.expect(!root_["levels"].is_null() || !root_["worlds"].is_null(),
                     "an LDtk project, with levels or worlds");
        std::vector<Level> all;
        root_["levels"].for_each([&](const Node& level) { all.push_back(read_level(level, "")); });
        root_["worlds"].for_each([&](const Node& world) {
            world["levels"].for_each(
                [&](const Node& level) { all.push_back(read_level(level, world["identifier"].name())); });
        });
        return all;
    }

private:
    std::string beside(const std::string& path) const { return path_beside(path_, path); }

    /// Null if there is none.
    Node definition(std::string_view kind, const Node& uid) const {
        const auto [entry, is_new] = definitions_.try_emplace(kind);
        std::map<int, const Json*>& by_uid = entry->second;
        if (is_new) {
            root_["defs"][kind].for_each([&](const Node& each) { by_uid[each["uid"].whole(-1)] = &each.json(); });
        }
        const auto found = uid.is_null() ? by_uid.end() : by_uid.find(uid.whole());
        return {found != by_uid.end() ? *found->second : root_[""].json(), &root_, kind};
    }

    Patch read_patch(const Node& rect) {
        const std::string image = beside(definition("tilesets", rect["tilesetUid"])["relPath"].name());
        files_.spend(sizeof(Patch) + image.size());
        const std::size_t picture = level_.add_picture({image});
        if (!rect["srcRect"].is_null()) {
            return {picture, rect["srcRect"].pair(), rect["srcRect"].pair(2)};
        }
        return {picture, {rect["x"].number(0), rect["y"].number(0)}, {rect["w"].number(0), rect["h"].number(0)}};
    }

    Value read_value(const Node& value, Field::Kind kind, const Grid& grid, bool in_list) {
        const Json& json = value.json();
        if (json.is_array() && !in_list) {
            Value::List list;
            value.for_each([&](const Node& item) { list.push_back(read_value(item, kind, grid, true)); });
            return list;
        }
        if (json.is_object() && kind == Field::Kind::point) {
            const Vec2 middle =
                grid.origin + Vec2{value["cx"].number() + 0.5f, value["cy"].number() + 0.5f} * grid.cell_size.x;
            return Value::Map{{"x", middle.x}, {"y", middle.y}};
        }
        if (json.contains("tilesetUid")) {
            const Patch patch = read_patch(value);
            return Value::Map{{"image", level_.pictures[patch.picture].path},
                              {"x", patch.corner.x},
                              {"y", patch.corner.y},
                              {"width", patch.size.x},
                              {"height", patch.size.y}};
        }
        if (json.is_object() && kind == Field::Kind::reference) {
            return value["entityIid"].text();
        }
        if (json.is_number()) {
            return json.is_number_integer() ? Value(json.get<std::int64_t>()) : Value(json.get<double>());
        }
        return json.is_string() ? Value(value.text()) : (json.is_boolean() ? Value(json.get<bool>()) : Value());
    }

    std::vector<Field> read_fields(const Node& owner, const Grid& grid) {
        std::vector<Field> fields;
        owner["fieldInstances"].for_each([&](const Node& field) {
            const std::string type = field["__type"].text();
            const auto is = [&](const std::string& name) { return type == name || type == "Array<" + name + ">"; };
            const Field::Kind kind =
                is("Point") ? Field::Kind::point : (is("EntityRef") ? Field::Kind::reference : Field::Kind::plain);
            fields.push_back({field["__identifier"].text(), kind, read_value(field["__value"], kind, grid, false)});
        });
        return fields;
    }

    void read_look(const Node& node, const Node& kind, Vec2 pivot, Entity& entity) {
        const Vec3 colour = node["__smartColor"].colour(kind["color"].colour({1, 1, 1}));
        const bool hollow = kind["hollow"].json() == true;
        entity.fill = with_opacity(colour, hollow ? 0 : kind["fillOpacity"].number(1));
        entity.rim = with_opacity(colour, entity.fill.a < 1 ? kind["lineOpacity"].number(1) : 0);
        entity.round = kind["renderMode"].json() == "Ellipse";
        if (node["__tile"].is_null()) {
            return;
        }
        Fitting fitting{kind["tileRenderMode"].text()};
        fitting.pivot = fitting.mode == "Repeat" ? Vec2{} : pivot;
        if (const Node borders = kind["nineSliceBorders"]; borders.json().size() == 4) {
            fitting.borders = {borders.pair().x, borders.pair().y, borders.pair(2).x, borders.pair(2).y};
        }
        entity.tiles = fit_patch(read_patch(node["__tile"]), entity.size * -0.5f, entity.size, fitting);
        files_.spend(entity.tiles.size() * sizeof(Tile));
        for (Tile& tile : entity.tiles) {
            tile.opacity = std::clamp(kind["tileOpacity"].number(1), 0.0f, 1.0f);
        }
    }

    Entity read_entity(const Node& node, const Layer& layer) {
        if (++entities_ > most_entities) {
            throw Error(fmt::format("the level {} has more than {} entities", level_.name, most_entities), "split it");
        }
        const Node kind = definition("entities", node["defUid"]);
        const float cell = layer.grid.cell_size.x;
        Entity entity{.name = node["__identifier"].text(),
                      .iid = node["iid"].text(),
                      .size = {node["width"].number(kind["width"].number(cell)),
                               node["height"].number(kind["height"].number(cell))},
                      .fields = read_fields(node, layer.grid)};
        const Vec2 pivot = node["__pivot"].is_null() ? Vec2{kind["pivotX"].number(0), kind["pivotY"].number(0)}
                                                     : node["__pivot"].pair();
        entity.corner = layer.grid.origin + node["px"].pair() - Vec2{pivot.x * entity.size.x, pivot.y * entity.size.y};
        entity.shapes = {rectangle(entity.corner, entity.size)};
        read_look(node, kind, pivot, entity);
        entity.iid = entity.iid.empty() ? fmt::format("{}-{}", level_.name, entity.name) : entity.iid;
        if (const int earlier = iids_[entity.iid]++; earlier > 0) {
            entity.iid += fmt::format("-{}", earlier + 1);
        }
        return entity;
    }

    void read_cells(const Node& node, Layer& layer) {
        const std::int64_t count = std::int64_t{layer.grid.columns} * layer.grid.rows;
        node["intGridCsv"].for_each([&](const Node& cell) { layer.cells.push_back(value_of(cell.whole(0))); });
        // Before 0.8 there is only this, and it counts values from 0.
        node[layer.cells.empty() ? "intGrid" : ""].for_each([&](const Node& cell) {
            const int place = cell["coordId"].whole();
            cell.expect(place >= 0 && place < count && (!layer.cells.empty() || (sparse_cells_ += count) <= most_cells),
                        "inside a layer of a sensible size");
            layer.cells.resize(static_cast<std::size_t>(count));
            layer.cells[static_cast<std::size_t>(place)] = value_of(cell["v"].whole() + 1);
        });
        node["intGridCsv"].expect(layer.cells.empty() || std::ssize(layer.cells) == count,
                                  fmt::format("{} x {} numbers", layer.grid.columns, layer.grid.rows));
        CellKinds kinds;
        definition("layers", node["layerDefUid"])["intGridValues"].for_each([&](const Node& kind) {
            kinds.push_back({kind["value"].whole(static_cast<int>(kinds.size()) + 1), kind["identifier"].name(),
                             kind["color"].colour({0.5f, 0.5f, 0.5f})});
            kind.expect(kinds.size() <= most_cell_kinds, fmt::format("one of {} at most", most_cell_kinds));
            files_.spend(sizeof(CellKind) + kinds.back().name.size());
        });
        std::ranges::stable_sort(kinds, {}, &CellKind::value);
        layer.kinds = std::make_shared<CellKinds>(std::move(kinds));
        layer.solid = !layer.cells.empty();
    }

    void read_tiles(const Node& node, const Node& kind, Layer& layer) {
        const Node tileset = definition("tilesets", node["__tilesetDefUid"]);
        const std::string image =
            beside(node["__tilesetRelPath"].is_null() ? tileset["relPath"].name() : node["__tilesetRelPath"].name());
        const float cell = layer.grid.cell_size.x;
        const float side = tileset["tileGridSize"].number(cell);
        const Vec2 corner =
            layer.grid.origin + Vec2{kind["tilePivotX"].number(0), kind["tilePivotY"].number(0)} * (cell - side);
        for (const std::string_view key : {"autoLayerTiles", "gridTiles"}) {
            node[key].for_each([&](const Node& tile) {
                const int flips = tile["f"].whole(0);
                layer.tiles.push_back({.patch = {level_.add_picture({image}), tile["src"].pair(), {side, side}},
                                       .corner = corner + tile["px"].pair(),
                                       .size = {side, side},
                                       .flip_x = (flips & 1) != 0,
                                       .flip_y = (flips & 2) != 0,
                                       .opacity = tile["a"].number(1)});
            });
        }
        layer.made_from = layer.cells.empty() ? kind["autoSourceLayerDefUid"].whole(0) : layer.id;
    }

    Parallax read_parallax(const Node& kind) const {
        const Vec2 factor{1 - kind["parallaxFactorX"].number(0), 1 - kind["parallaxFactorY"].number(0)};
        return kind["parallaxScaling"].json() == false ? Parallax{factor, level_.size * 0.5f}
                                                       : Parallax{factor, {}, std::max(factor.x, 0.01f)};
    }

    Layer read_layer(const Node& node) {
        const Node kind = definition("layers", node["layerDefUid"]);
        const auto cell = static_cast<float>(node["__gridSize"].whole(16));
        Layer layer{.id = node["layerDefUid"].whole(0),
                    .name = node["__identifier"].text(),
                    .visible = node["visible"].json() != false,
                    .tint = with_opacity({1, 1, 1}, node["__opacity"].number(1)),
                    .parallax = read_parallax(kind),
                    .grid = {.origin = {node["__pxTotalOffsetX"].number(0), node["__pxTotalOffsetY"].number(0)},
                             .cell_size = {cell, cell},
                             .columns = node["__cWid"].whole(0),
                             .rows = node["__cHei"].whole(0)}};
        node.expect(cell > 0 && layer.grid.columns >= 0 && layer.grid.rows >= 0, "a layer with a size");
        if (layer.id <= 0 || !layer_ids_.insert(layer.id).second) {
            layer.id = -1 - static_cast<int>(level_.layers.size());
        }
        read_cells(node, layer);
        files_.spend(sizeof(Layer) + longest_name + layer.cells.size() * sizeof(int));
        read_tiles(node, kind, layer);
        node["entityInstances"].for_each(
            [&](const Node& entity) { layer.entities.push_back(read_entity(entity, layer)); });
        layer.holds_entities = !layer.entities.empty() || node["__type"].text() == "Entities";
        return layer;
    }

    Layer read_background(const Node& node, const Node& placing) {
        const Patch patch{level_.add_picture({beside(node["bgRelPath"].name())}), placing["cropRect"].pair(),
                          placing["cropRect"].pair(2)};
        const Vec2 scale = placing["scale"].pair();
        Layer layer{.tiles = {{patch, placing["topLeftPx"].pair(), {patch.size.x * scale.x, patch.size.y * scale.y}}}};
        if (node["bgPos"].json() == "Repeat") {
            const Vec2 pivot{node["bgPivotX"].number(0), node["bgPivotY"].number(0)};
            layer.tiles = fit_patch(patch, {}, level_.size, {"Repeat", pivot});
            files_.spend(layer.tiles.size() * sizeof(Tile));
        }
        return layer;
    }

    Level read_level(const Node& node, const std::string& world) {
        // A level and what a game makes of it, however little the file says.
        files_.spend(10'000);
        const std::string external = node["layerInstances"].is_null() ? beside(node["externalRelPath"].text()) : "";
        if (external.empty()) {
            return read_inline_level(node, world);
        }
        const Json json = parse_file(files_, external);
        try {
            return read_inline_level(Node(json, nullptr, ""), world);
        } catch (const Error& error) {
            throw Error({files_.display_name(external)}, error.what());
        }
    }

    Level read_inline_level(const Node& node, const std::string& world) {
        entities_ = 0;
        layer_ids_.clear();
        level_ = {.name = node["identifier"].name(),
                  .world = world,
                  .size = {node["pxWid"].number(), node["pxHei"].number()},
                  .place = {node["worldX"].number(0), node["worldY"].number(0)},
                  .background = node["__bgColor"].colour(root_["defaultLevelBgColor"].colour({0.1f, 0.1f, 0.12f}))};
        level_.fields = read_fields(node, {.cell_size = Vec2{1, 1} * root_["defaultGridSize"].number(16)});
        node["layerInstances"].for_each([&](const Node& layer) { level_.layers.push_back(read_layer(layer)); });
        if (const Node placing = node["__bgPos"]; !placing.is_null()) {
            level_.layers.push_back(read_background(node, placing));
        }
        std::ranges::reverse(level_.layers);
        return std::move(level_);
    }

    Files& files_;
    const std::string& path_;
    const Node& root_;
    mutable std::map<std::string_view, std::map<int, const Json*>> definitions_;
    std::map<std::string, int> iids_;
    /// The level that is being read, and what it has so far.
    Level level_;
    std::set<int> layer_ids_;
    std::size_t entities_ = 0;
    std::int64_t sparse_cells_ = 0;
};

} // namespace

Project read_ldtk(Files& files, const std::string& path) {
    const Json json = parse_file(files, path);
    const Node root(json, nullptr, "");
    const std::string version =
        json.is_object() && root["jsonVersion"].json().is_string() ? root["jsonVersion"].text() : "";
    try {
        return {LdtkReader(files, path, root).levels(), version};
    } catch (const Error& error) {
        const std::string saved_by =
            version.empty() ? "it does not say which version of LDtk saved it" : "LDtk " + version + " saved it";
        throw Error(error.place().file.empty() ? Place{files.display_name(path)} : error.place(), error.what(),
                    error.hint().empty() ? saved_by + "; open it in LDtk 0.8 or later, and save it again"
                                         : error.hint());
    }
}

} // namespace tickyard::tilemap
