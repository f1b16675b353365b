#include "core/suggest.h"
#include "core/text.h"
#include "sand/bodies/rigid_bodies.h"
#include "sand/level/reading.h"

#include <fmt/core.h>

#include <ranges>

namespace tickyard::sand {
namespace {

constexpr float farthest = 1e6f;
constexpr Cell exit_size{14, 20};

Hash hash_of(const YamlNode& node) {
    Hasher hasher;
    hasher.add(node.key);
    hasher.add(node.text);
    for (const YamlNode& item : node.items) {
        hasher.add(hash_of(item));
    }
    return hasher.result();
}

/// A kind of thing, or a type of enemy. False if it is neither.
bool read_kind(const YamlFile& file, const YamlNode* node, const Design& design, ThingSpawn& thing) {
    constexpr auto kinds = names_of(ThingKind{});
    std::vector<std::string_view> names(kinds.begin(), kinds.end());
    for (const Creature& type : std::span(design.enemy_types.all).subspan(1)) {
        names.push_back(type.name);
    }
    const std::optional<std::size_t> chosen = node != nullptr ? file.choice(*node, names) : std::nullopt;
    if (chosen) {
        thing.kind = *chosen < kinds.size() ? static_cast<ThingKind>(*chosen) : ThingKind::enemy;
        thing.type = *chosen < kinds.size() ? "" : names[*chosen];
    }
    return chosen.has_value();
}

/// The keys of an exit, an enemy, a chest or a pickup.
void read_options(const YamlFile& file, YamlReader& keys, const Design& design, ThingSpawn& thing) {
    if (thing.kind == ThingKind::exit) {
        thing.size = exit_size;
    } else if (thing.kind == ThingKind::enemy) {
        if (const YamlNode* health = keys.take("health")) {
            thing.health = file.number(*health, 1, 1e6f);
        }
        if (const YamlNode* abilities = keys.take("abilities")) {
            thing.loadout = read_loadout(file, *abilities, design.armoury);
        }
    } else {
        const YamlNode* perk = keys.take("perk");
        const YamlNode* ability = keys.take("ability");
        thing.loot = {read_item_name(file, perk, design.armoury, true),
                      read_item_name(file, ability, design.armoury, false)};
        if (perk != nullptr && ability != nullptr) {
            file.error(*ability, "it can hold a perk or an ability, but not both");
        }
    }
}

/// With no `type` it is a pickup.
ThingSpawn read_placeless(const YamlFile& file, const YamlNode* type, YamlReader& keys, const Design& design) {
    ThingSpawn thing;
    if (const YamlNode* name = keys.take("name"); name != nullptr && check_name(file, *name, name->text)) {
        thing.name = name->text;
    }
    const std::string word = type != nullptr ? lower_case(type->text) : "";
    const bool is_known =
        design.enemy_types.find(word) != nullptr || std::ranges::count(names_of(ThingKind{}), word) > 0;
    if (word == "rigid" || word == "object" || word == "chest_spot") {
        file.error(*type, fmt::format("'{}' can only be in 'things'", word), "a script has Atoms.crate and MakeObject");
    } else if (!is_known && !template_like(design, word).empty()) {
        file.error(*type, fmt::format("'{}' is a template of objects", type->text), "make one with MakeObject");
    } else if (!is_known && design.materials->find(word)) {
        file.error(*type, fmt::format("'{}' is a material, and no kind of thing", word),
                   fmt::format("as a drop, write {{material: {}, amount: 20}}", word));
    } else {
        read_kind(file, type, design, thing);
    }
    read_options(file, keys, design, thing);
    return thing;
}

class ContentsReader {
public:
    ContentsReader(const YamlFile& file, const Design& design, Level& level)
        : file_(file), design_(design), level_(level) {}

    void read_fill(const YamlNode& row, Pictures& pictures) {
        YamlReader keys(file_, row);
        if (const YamlNode* picture = keys.take("picture")) {
            read_picture(pictures.cache.picture(pictures.load(file_, picture)), keys);
        } else if (const YamlNode* circle = keys.take("circle")) {
            const Code code = material(keys).value_or(air);
            if (const std::vector<float> parts = file_.numbers(*circle, "x, y, radius", -farthest, farthest);
                !parts.empty()) {
                const int across = static_cast<int>(2 * std::max(parts[2], 0.5f));
                level_.fills.push_back({code, Area::about({parts[0], parts[1]}, {across, across}), true});
            }
        } else if (const std::optional<Code> code = material(keys);
                   const std::optional<Area> area = rectangle(keys.need("rect"))) {
            level_.fills.push_back({code.value_or(air), *area});
        }
        keys.finish();
    }

    void read_emitter(const YamlNode& row) {
        YamlReader keys(file_, row);
        Emitter emitter{material(keys).value_or(air), cell_at(point(keys.need("at")))};
        if (const YamlNode* count = keys.take("count")) {
            emitter.count = file_.whole(*count, 0, 1'000'000'000);
        }
        keys.finish();
        level_.emitters.push_back(emitter);
    }

    void read_thing(const YamlNode& row) {
        YamlReader keys(file_, row);
        ThingSpawn thing{.source = hash_of(row)};
        if (const YamlNode* name = keys.take("name"); name != nullptr && check_name(file_, *name, name->text)) {
            thing.name = name->text;
            if (std::ranges::count(level_.things, thing.name, &ThingSpawn::name) > 0) {
                file_.error(*name, fmt::format("two things are called '{}'", thing.name));
            }
        }
        if (!read_kind(file_, keys.need("type"), design_, thing)) {
            return;
        }
        read_particulars(keys, thing);
        keys.finish();
        level_.things.push_back(std::move(thing));
    }

    void read_players(const YamlNode* list) {
        const std::span<const YamlNode> rows = file_.items(list);
        if (std::ssize(rows) > most_players) {
            file_.error(rows[most_players], fmt::format("there can be at most {} players", most_players));
        }
        // A map's own places stand unless these give others.
        const std::vector<PlayerSpawn> from_map = rows.empty() ? level_.players : std::exchange(level_.players, {});
        level_.fewest_players = list != nullptr ? static_cast<int>(rows.size()) : level_.fewest_players;
        for (const YamlNode& row : rows) {
            YamlReader keys(file_, row);
            const YamlNode* at = from_map.empty() ? keys.need("at") : keys.take("at");
            PlayerSpawn& player = level_.players.emplace_back();
            player.at = at != nullptr || from_map.empty() ? point(at)
                                                          : from_map[(level_.players.size() - 1) % from_map.size()].at;
            const Creatures& types = design_.player_types;
            if (const YamlNode* type = keys.take("type")) {
                player.type = types.stored_name(lower_case(type->text));
                if (types.find(lower_case(type->text)) == nullptr) {
                    file_.error(*type, fmt::format("there is no type of player called '{}'", type->text),
                                suggest(type->text, types.all));
                }
            }
            const YamlNode* abilities = keys.take("abilities");
            player.loadout =
                abilities != nullptr ? read_loadout(file_, *abilities, design_.armoury) : types[player.type].loadout;
            keys.finish();
        }
    }

private:
    void read_picture(const std::shared_ptr<const Image>& picture, YamlReader& keys) {
        Legend legend;
        const YamlNode* colours = keys.take("legend");
        for (const YamlNode& entry : colours != nullptr ? file_.entries(*colours) : std::span<const YamlNode>()) {
            if (entry.key.starts_with('#')) {
                file_.error(entry, "a legend gives each material its colour",
                            "turn it round, as in {stone: \"#ffffff\"}");
                break;
            }
            const YamlNode name{.kind = YamlNode::Kind::scalar, .line = entry.line, .text = entry.key};
            legend.emplace_back(read_material(file_, &name, *design_.materials).value_or(air),
                                objects::read_colour(file_, &entry).value_or(Vec3{}));
        }
        if (const std::optional<Code> only = read_material(file_, keys.take("material"), *design_.materials)) {
            legend = {{*only, {}}};
        }
        int scale = 1;
        keys.whole("scale", scale, 1, 64);
        const Cell corner = cell_at(point(keys.take("at")));
        constexpr std::int64_t most_pixels = std::int64_t{largest_side} * largest_side;
        pixels_ += picture ? std::int64_t{picture->width} * picture->height : 0;
        if (picture && pixels_ > most_pixels) {
            file_.error(file_.root(), fmt::format("the pictures of 'fill' may have {} pixels in all", most_pixels));
        } else if (picture) {
            const auto stencil =
                std::make_shared<Stencil>(*picture, legend.empty() ? usual_legend(*design_.materials) : legend, scale);
            level_.fills.push_back({.area = {corner, corner + stencil->size()}, .stencil = stencil});
        }
    }

    std::optional<Code> material(YamlReader& keys) const {
        return read_material(file_, keys.need("material"), *design_.materials);
    }

    void report_outside(const YamlNode& node) const {
        file_.error(node,
                    fmt::format("{} is outside the world, which is {} x {}", node.key, level_.size.x, level_.size.y),
                    "x counts from 0 at the left, and y from 0 at the top");
    }

    Vec2 point(const YamlNode* node) const {
        const std::vector<float> parts =
            node != nullptr ? file_.numbers(*node, "x, y", -farthest, farthest) : std::vector<float>();
        const Vec2 at = parts.empty() ? Vec2{} : Vec2{parts[0], parts[1]};
        if (!Area{{}, level_.size}.holds(cell_at(at))) {
            report_outside(*node);
        }
        return at;
    }

    /// It may hang over the world's edge.
    std::optional<Area> rectangle(const YamlNode* node) const {
        const std::vector<float> parts =
            node != nullptr ? file_.numbers(*node, "x, y, width, height", -farthest, farthest) : std::vector<float>();
        if (parts.empty()) {
            return std::nullopt;
        }
        const Cell corner = cell_at({parts[0], parts[1]});
        const Area area{corner, corner + cell_at({parts[2], parts[3]})};
        if (area.empty()) {
            file_.error(*node, "the width and the height of a rect must be at least 1", "it is [x, y, width, height]");
        } else if (!area.meets({{}, level_.size})) {
            report_outside(*node);
        } else {
            return area;
        }
        return std::nullopt;
    }

    void read_particulars(YamlReader& keys, ThingSpawn& thing) const {
        if (thing.kind == ThingKind::rigid) {
            read_rigid(keys, thing);
            return;
        }
        thing.at = point(keys.need("at"));
        if (thing.kind == ThingKind::object) {
            read_template(keys.need("template"), thing);
        } else {
            read_options(file_, keys, design_, thing);
        }
    }

    void read_rigid(YamlReader& keys, ThingSpawn& thing) const {
        const YamlNode* material = keys.need("material");
        const std::optional<Code> code = read_material(file_, material, *design_.materials);
        if (code && !is_fixed(*code)) {
            file_.error(*material, fmt::format("a rigid body cannot be made of {}", material->text),
                        "choose a material whose phase is fixed, such as wood, stone or metal");
        }
        const YamlNode* rect = keys.need("rect");
        const Area area = rectangle(rect).value_or(Area{}).within({{}, level_.size});
        if (std::max(area.size().x, area.size().y) > RigidBodies::longest_side) {
            file_.error(*rect, fmt::format("a rigid body can be at most {} cells a side", RigidBodies::longest_side));
        }
        thing.material = code.value_or(air);
        thing.at = area.centre();
        thing.size = area.size();
    }

    void read_template(const YamlNode* node, ThingSpawn& thing) const {
        thing.template_name = node != nullptr ? template_like(design_, node->text) : "";
        if (node != nullptr && thing.template_name.empty()) {
            file_.error(*node, fmt::format("there is no template called '{}'", node->text),
                        design_.scripts ? suggest(node->text, std::views::keys(design_.scripts->catalogue.templates()))
                                        : "declare it in a Lua file, and add script: FILE");
        }
    }

    const YamlFile& file_;
    const Design& design_;
    Level& level_;
    std::int64_t pixels_ = 0;
};

} // namespace

void read_contents(const YamlFile& file, YamlReader& keys, const Design& design, Pictures& pictures, Level& level) {
    ContentsReader reader(file, design, level);
    for (const YamlNode& row : file.items(keys.take("fill"))) {
        reader.read_fill(row, pictures);
    }
    for (const YamlNode& row : file.items(keys.take("emit"))) {
        reader.read_emitter(row);
    }
    for (const YamlNode& row : file.items(keys.take("things"))) {
        reader.read_thing(row);
    }
    reader.read_players(keys.take("players"));
}

ThingSpawn read_spawn(const YamlFile& file, const YamlNode& type, const YamlNode& options, const Design& design) {
    YamlReader keys(file, options);
    ThingSpawn thing = read_placeless(file, &type, keys, design);
    keys.finish();
    return thing;
}

Drop read_drop(const YamlFile& file, const YamlNode& row, const Design& design) {
    if (row.kind == YamlNode::Kind::scalar) {
        return {.thing = read_spawn(file, row, {}, design)};
    }
    YamlReader keys(file, row);
    Drop drop;
    keys.number("chance", drop.chance, 0, 1);
    if (const YamlNode* material = keys.take("material")) {
        drop.material = read_material(file, material, *design.materials).value_or(air);
        keys.whole("amount", drop.amount, 1, 1000);
    } else {
        drop.thing = read_placeless(file, keys.take("type"), keys, design);
    }
    keys.finish();
    return drop;
}

} // namespace tickyard::sand
