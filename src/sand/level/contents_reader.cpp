#include "core/suggest.h"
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

class ContentsReader {
public:
    ContentsReader(const YamlFile& file, const Design& design, Level& level)
        : file_(file), design_(design), level_(level) {}

    void read_fill(const YamlNode& row) {
        YamlReader keys(file_, row);
        const std::optional<Code> code = material(keys);
        const std::optional<Area> area = rectangle(keys.need("rect"));
        keys.finish();
        if (code && area) {
            level_.fills.push_back({*code, *area});
        }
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
        const YamlNode* type = keys.need("type");
        const std::optional<std::size_t> kind =
            type != nullptr ? file_.choice(*type, names_of(thing.kind)) : std::nullopt;
        if (!kind) {
            return;
        }
        thing.kind = static_cast<ThingKind>(*kind);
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
            if (const YamlNode* abilities = keys.take("abilities")) {
                player.loadout = read_loadout(file_, *abilities, design_.armoury);
            }
            keys.finish();
        }
    }

private:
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
        } else if (thing.kind == ThingKind::exit) {
            thing.size = exit_size;
        } else if (thing.kind == ThingKind::enemy) {
            keys.number("health", thing.health, 1, 1e6f);
            if (const YamlNode* abilities = keys.take("abilities")) {
                thing.loadout = read_loadout(file_, *abilities, design_.armoury);
            }
        } else {
            const YamlNode* perk = keys.take("perk");
            const YamlNode* ability = keys.take("ability");
            thing.loot = {read_item_name(file_, perk, design_.armoury, true),
                          read_item_name(file_, ability, design_.armoury, false)};
            if (perk != nullptr && ability != nullptr) {
                file_.error(*ability, "it can hold a perk or an ability, but not both");
            }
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
};

} // namespace

void read_contents(const YamlFile& file, YamlReader& keys, const Design& design, Level& level) {
    ContentsReader reader(file, design, level);
    for (const YamlNode& row : file.items(keys.take("fill"))) {
        reader.read_fill(row);
    }
    for (const YamlNode& row : file.items(keys.take("emit"))) {
        reader.read_emitter(row);
    }
    for (const YamlNode& row : file.items(keys.take("things"))) {
        reader.read_thing(row);
    }
    reader.read_players(keys.take("players"));
}

} // namespace tickyard::sand
