#include "formats/ldtk.h"

#include "core/json.h"
#include "core/source_text.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/typing.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickyard::ldtk {
namespace {

using Json = nlohmann::json;

constexpr std::int64_t most_cells = 64'000'000;
constexpr std::size_t most_json_values = 10'000'000;
constexpr std::size_t most_entities = 20'000;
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

std::string syntax_hint(std::string_view text, std::size_t fault) {
    constexpr std::size_t reach = 12;
    const std::string_view near = text.substr(std::min(fault - std::min(fault, reach), text.size()), 2 * reach);
    if (text.find("<<<<<<<") != std::string::npos) {
        return "it has a merge conflict in it";
    }
    if (!is_utf8(text)) {
        return encoding_error({}).hint();
    }
    const std::string cause = typing_hint(near);
    return cause.empty() ? "open it in LDtk, or go back to a backup" : cause;
}

Json parse_file(Files& files, const std::string& path) {
    const std::string bytes = files.need(path);
    std::string text;
    try {
        std::optional<std::string> decoded = to_utf8(bytes);
        if (!decoded) {
            throw Error("this is not a text file in a known encoding", "save it as plain text, in UTF-8");
        }
        text = std::move(*decoded);
        check_json_limits(text, most_json_values);
        // What is kept of it is some times its size, and several levels can name one file.
        files.spend(std::uint64_t{3} * text.size());
        return Json::parse(text);
    } catch (const Error& error) {
        throw Error({files.display_name(path)}, error.what(), error.hint());
    } catch (const Json::exception& error) {
        const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
        const std::string_view before =
            std::string_view(text).substr(0, syntax != nullptr && syntax->byte > 0 ? syntax->byte - 1 : 0);
        const std::string_view why = error.what();
        throw Error({files.display_name(path), static_cast<int>(std::ranges::count(before, '\n')) + 1},
                    fmt::format("this is not JSON: {}", why.substr(std::min(why.find(" - "), why.size() - 3) + 3)),
                    syntax_hint(text, before.size()));
    }
}

class Reader {
public:
    Reader(Files& files, const std::string& path, const Node& root)
        : files_(files), folder_(typed_path(path).parent_path()), root_(root) {}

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
    std::string beside(const std::string& path) const {
        return path.empty() ? "" : (folder_ / typed_path(path)).lexically_normal().generic_string();
    }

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

    Patch read_patch(const Node& rect) const {
        const std::string image = beside(definition("tilesets", rect["tilesetUid"])["relPath"].name());
        files_.spend(sizeof(Patch) + image.size());
        if (!rect["srcRect"].is_null()) {
            return {image, rect["srcRect"].pair(), rect["srcRect"].pair(2)};
        }
        return {image, {rect["x"].number(0), rect["y"].number(0)}, {rect["w"].number(0), rect["h"].number(0)}};
    }

    Value read_value(const Node& value, Field::Kind kind, const Layer& layer, bool in_list) const {
        const Json& json = value.json();
        if (json.is_array() && !in_list) {
            Value::List list;
            value.for_each([&](const Node& item) { list.push_back(read_value(item, kind, layer, true)); });
            return list;
        }
        if (json.is_object() && kind == Field::Kind::point) {
            const Vec2 middle = layer.corner + Vec2{value["cx"].number() + 0.5f, value["cy"].number() + 0.5f} *
                                                   static_cast<float>(layer.cell_size);
            return Value::Map{{"x", middle.x}, {"y", middle.y}};
        }
        if (json.is_object() && kind == Field::Kind::tile) {
            const Patch patch = read_patch(value);
            return Value::Map{{"image", patch.image},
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

    std::vector<Field> read_fields(const Node& owner, const Layer& layer) const {
        std::vector<Field> fields;
        owner["fieldInstances"].for_each([&](const Node& field) {
            const std::string type = field["__type"].text();
            const auto is = [&](const std::string& name) { return type == name || type == "Array<" + name + ">"; };
            const Field::Kind kind = is("Point")
                                         ? Field::Kind::point
                                         : (is("EntityRef") ? Field::Kind::reference
                                                            : (is("Tile") ? Field::Kind::tile : Field::Kind::plain));
            fields.push_back({field["__identifier"].text(), kind, read_value(field["__value"], kind, layer, false)});
        });
        return fields;
    }

    Entity read_entity(const Node& node, const Layer& layer, const std::string& level_name) {
        if (++entities_ > most_entities) {
            throw Error(fmt::format("the level {} has more than {} entities", level_name, most_entities), "split it");
        }
        const Node kind = definition("entities", node["defUid"]);
        const auto cell = static_cast<float>(layer.cell_size);
        Entity entity{.name = node["__identifier"].text(),
                      .iid = node["iid"].text(),
                      .size = {node["width"].number(kind["width"].number(cell)),
                               node["height"].number(kind["height"].number(cell))},
                      .colour = node["__smartColor"].colour(kind["color"].colour({1, 1, 1})),
                      .fields = read_fields(node, layer)};
        const Vec2 pivot = node["__pivot"].is_null() ? Vec2{kind["pivotX"].number(0), kind["pivotY"].number(0)}
                                                     : node["__pivot"].pair();
        entity.corner = layer.corner + node["px"].pair() - Vec2{pivot.x * entity.size.x, pivot.y * entity.size.y};
        if (!node["__tile"].is_null()) {
            entity.tile = read_patch(node["__tile"]);
        }
        entity.iid = entity.iid.empty() ? fmt::format("{}-{}", level_name, entity.name) : entity.iid;
        if (const int earlier = iids_[entity.iid]++; earlier > 0) {
            entity.iid += fmt::format("-{}", earlier + 1);
        }
        return entity;
    }

    void read_cells(const Node& node, Layer& layer) {
        const std::int64_t count = std::int64_t{layer.columns} * layer.rows;
        node["intGridCsv"].for_each([&](const Node& cell) { layer.cells.push_back(cell.whole(0)); });
        // Before 0.8 there is only this, and it counts values from 0.
        node[layer.cells.empty() ? "intGrid" : ""].for_each([&](const Node& cell) {
            const int place = cell["coordId"].whole();
            cell.expect(place >= 0 && place < count && (!layer.cells.empty() || (sparse_cells_ += count) <= most_cells),
                        "inside a layer of a sensible size");
            layer.cells.resize(static_cast<std::size_t>(count));
            layer.cells[static_cast<std::size_t>(place)] = cell["v"].whole() + 1;
        });
        node["intGridCsv"].expect(layer.cells.empty() || std::ssize(layer.cells) == count,
                                  fmt::format("{} x {} numbers", layer.columns, layer.rows));
        definition("layers", node["layerDefUid"])["intGridValues"].for_each([&](const Node& kind) {
            layer.kinds.push_back({kind["value"].whole(static_cast<int>(layer.kinds.size()) + 1),
                                   kind["identifier"].name(), kind["color"].colour({0.5f, 0.5f, 0.5f})});
            kind.expect(layer.kinds.size() <= most_cell_kinds, fmt::format("one of {} at most", most_cell_kinds));
            files_.spend(sizeof(CellKind) + layer.kinds.back().name.size());
        });
    }

    Layer read_layer(const Node& node, const std::string& level_name) {
        Layer layer{.name = node["__identifier"].text(),
                    .visible = node["visible"].json() != false,
                    .opacity = node["__opacity"].number(1),
                    .corner = {node["__pxTotalOffsetX"].number(0), node["__pxTotalOffsetY"].number(0)},
                    .cell_size = node["__gridSize"].whole(16),
                    .columns = node["__cWid"].whole(0),
                    .rows = node["__cHei"].whole(0)};
        node.expect(layer.cell_size > 0 && layer.columns >= 0 && layer.rows >= 0, "a layer with a size");
        read_cells(node, layer);
        files_.spend(sizeof(Layer) + longest_name + layer.cells.size() * sizeof(int));
        const Node tileset = definition("tilesets", node["__tilesetDefUid"]);
        layer.image =
            beside(node["__tilesetRelPath"].is_null() ? tileset["relPath"].name() : node["__tilesetRelPath"].text());
        layer.tile_size = tileset["tileGridSize"].whole(layer.cell_size);
        for (const std::string_view key : {"autoLayerTiles", "gridTiles"}) {
            node[key].for_each([&](const Node& tile) {
                const int flips = tile["f"].whole(0);
                layer.tiles.push_back({layer.corner + tile["px"].pair(), tile["src"].pair(), (flips & 1) != 0,
                                       (flips & 2) != 0, tile["a"].number(1)});
            });
        }
        node["entityInstances"].for_each(
            [&](const Node& entity) { layer.entities.push_back(read_entity(entity, layer, level_name)); });
        layer.holds_entities = !layer.entities.empty() || node["__type"].text() == "Entities";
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
        Level level{.name = node["identifier"].name(),
                    .world = world,
                    .size = {node["pxWid"].number(), node["pxHei"].number()},
                    .place = {node["worldX"].number(0), node["worldY"].number(0)},
                    .background = node["__bgColor"].colour(root_["defaultLevelBgColor"].colour({0.1f, 0.1f, 0.12f})),
                    .fields = read_fields(node, {.cell_size = root_["defaultGridSize"].whole(16)})};
        if (const Node placing = node["__bgPos"]; !placing.is_null()) {
            const Vec2 size = placing["cropRect"].pair(2);
            const Vec2 scale = placing["scale"].pair();
            level.backdrop = {{beside(node["bgRelPath"].text()), placing["cropRect"].pair(), size},
                              placing["topLeftPx"].pair(),
                              {size.x * scale.x, size.y * scale.y}};
        }
        node["layerInstances"].for_each(
            [&](const Node& layer) { level.layers.push_back(read_layer(layer, level.name)); });
        std::ranges::reverse(level.layers);
        return level;
    }

    Files& files_;
    std::filesystem::path folder_;
    const Node& root_;
    mutable std::map<std::string_view, std::map<int, const Json*>> definitions_;
    std::map<std::string, int> iids_;
    /// In the level that is being read.
    std::size_t entities_ = 0;
    std::int64_t sparse_cells_ = 0;
};

} // namespace

const Level& Project::level(std::string_view name) const {
    const auto found = std::ranges::find_if(levels, [&](const Level& each) {
        return name.empty() || each.name == name || each.world + "/" + each.name == name;
    });
    if (found == levels.end()) {
        throw Error(fmt::format("the map has no level '{}'", name), suggest(name, levels));
    }
    return *found;
}

Project read_project(Files& files, const std::string& path) {
    const Json json = parse_file(files, path);
    const Node root(json, nullptr, "");
    Project project;
    try {
        project.version = root["jsonVersion"].json().is_string() ? root["jsonVersion"].text() : "";
        project.levels = Reader(files, path, root).levels();
    } catch (const Error& error) {
        const std::string saved_by = project.version.empty() ? "it does not say which version of LDtk saved it"
                                                             : "LDtk " + project.version + " saved it";
        throw Error(error.place().file.empty() ? Place{files.display_name(path)} : error.place(), error.what(),
                    error.hint().empty() ? saved_by + "; open it in LDtk 0.8 or later, and save it again"
                                         : error.hint());
    }
    return project;
}

Value::List describe_levels(const Project& project) {
    Value::List list;
    for (const Level& level : project.levels) {
        std::int64_t cells = 0;
        std::int64_t entities = 0;
        for (const Layer& layer : level.layers) {
            cells += std::ssize(layer.cells) - std::ranges::count(layer.cells, 0);
            entities += std::ssize(layer.entities);
        }
        list.emplace_back(Value::Map{{"name", level.name},
                                     {"width", std::llround(level.size.x)},
                                     {"height", std::llround(level.size.y)},
                                     {"cells", cells},
                                     {"entities", entities}});
    }
    return list;
}

} // namespace tickyard::ldtk
