// `player_types` and `enemy_types`.
#include "core/suggest.h"
#include "core/text.h"
#include "sand/level/reading.h"

#include <fmt/core.h>

#include <numeric>

namespace tickyard::sand {
namespace {

constexpr std::size_t most_types = 200;
constexpr int most_frames = 1000;

/// Reads `sprite`, and the keys that cut it into animations.
class FigureReader {
public:
    FigureReader(const YamlFile& file, YamlReader& keys, Pictures& pictures)
        : file_(file), pictures_(pictures), sprite_(keys.take("sprite")), frames_(keys.take("frames")),
          grid_(keys.take("grid")), animations_(keys.take("animations")) {
        keys.number("fps", fps_, 0.1f, 60);
    }

    void read(Figure& figure) {
        for (const YamlNode* node : {frames_, grid_, animations_}) {
            if (node != nullptr && sprite_ == nullptr) {
                file_.error(*node, fmt::format("'{}' needs a 'sprite'", node->key));
            }
        }
        const std::string path = pictures_.load(file_, sprite_);
        if (const std::shared_ptr<const Image> first = pictures_.cache.picture(path)) {
            aseprite_ = pictures_.cache.sheet(path);
            figure.sheet = aseprite_ ? aseprite_->all : first;
            figure.frame_size = {first->width, first->height};
            count_ = aseprite_ ? static_cast<int>(aseprite_->milliseconds.size()) : cut(figure.frame_size);
            read_animations(figure);
        }
    }

private:
    /// Divides a picture's size into a frame's, and returns how many frames that makes.
    int cut(Cell& size) const {
        Cell grid{frames_ != nullptr ? file_.whole(*frames_, 1, most_frames).value_or(1) : 1, 1};
        if (const std::vector<float> sides =
                grid_ != nullptr ? file_.numbers(*grid_, "columns, rows", 1, most_frames) : std::vector<float>();
            !sides.empty()) {
            grid = cell_at({sides[0], sides[1]});
        }
        if (size.x % grid.x != 0 || size.y % grid.y != 0) {
            file_.error(grid_ != nullptr ? *grid_ : *frames_,
                        fmt::format("'{}' is {} x {} pixels, which cannot be cut into {} by {} equal frames",
                                    sprite_->text, size.x, size.y, grid.x, grid.y));
            return 1;
        }
        size = {size.x / grid.x, size.y / grid.y};
        return std::min(grid.x * grid.y, most_frames);
    }

    /// Empty if there is no such tag.
    std::vector<int> tagged(std::string_view name) const {
        const SpriteSheet::Tag* tag = aseprite_ ? aseprite_->tag_like(name) : nullptr;
        return tag != nullptr ? tag->frames : std::vector<int>();
    }

    std::vector<int> cells_of(const YamlNode& node) const {
        std::vector<int> cells;
        if (node.kind == YamlNode::Kind::scalar && !parse_number(node.text)) {
            if (cells = tagged(node.text); cells.empty()) {
                file_.error(node, fmt::format("'{}' has no tag '{}'", sprite_->text, node.text),
                            aseprite_ ? suggest(node.text, aseprite_->tags) : "only an Aseprite file has tags");
            }
            return cells;
        }
        for (YamlNode item : one_or_list(&node)) {
            item.key = "a frame";
            cells.push_back(file_.whole(item, 1, count_).value_or(1) - 1);
        }
        return cells;
    }

    void read_animations(Figure& figure) const {
        constexpr std::array<std::array<std::string_view, 3>, 3> usual_tags{
            {{"idle", "stand", ""}, {"walk", "run", "move"}, {"air", "fly", "jump"}}};
        const YamlNode nothing;
        YamlReader keys(file_, animations_ != nullptr ? *animations_ : nothing);
        std::array<std::vector<int>, 3> cells;
        for (std::size_t motion = 0; motion < cells.size(); ++motion) {
            const YamlNode* node = keys.take(names_of(Motion{})[motion]);
            cells[motion] = node != nullptr ? cells_of(*node) : std::vector<int>();
            for (const std::string_view tag : usual_tags[motion]) {
                cells[motion] = cells[motion].empty() ? tagged(tag) : cells[motion];
            }
        }
        keys.finish();
        std::vector<int> otherwise(static_cast<std::size_t>(count_));
        std::iota(otherwise.begin(), otherwise.end(), 0);
        if (const auto given = std::ranges::find_if(cells, [](const auto& each) { return !each.empty(); });
            given != cells.end()) {
            otherwise = *given;
        }
        for (std::size_t motion = 0; motion < cells.size(); ++motion) {
            figure.animations[motion].clear();
            for (const int cell : cells[motion].empty() ? otherwise : cells[motion]) {
                const int own = aseprite_ ? aseprite_->milliseconds[static_cast<std::size_t>(cell)] : 100;
                figure.animations[motion].push_back(
                    {cell, fps_ > 0 ? static_cast<int>(1000 / fps_) : std::max(own, 1)});
            }
        }
    }

    const YamlFile& file_;
    Pictures& pictures_;
    const YamlNode* sprite_;
    const YamlNode* frames_;
    const YamlNode* grid_;
    const YamlNode* animations_;
    float fps_ = 0;
    std::shared_ptr<const SpriteSheet> aseprite_;
    int count_ = 1;
};

void read_physique(const YamlFile& file, YamlReader& keys, const Materials& materials, Physique& physique) {
    if (const YamlNode* size = keys.take("size")) {
        physique.size = read_size(file, *size, 2, largest_character).value_or(physique.size);
    }
    if (const YamlNode* speed = keys.take("speed")) {
        physique.pace = file.number(*speed, 0, 400).value_or(0) / usual_speed;
    }
    keys.number("jump", physique.jump, 0, 300);
    keys.choice("moves", physique.gait);
    keys.number("levitation", physique.levitation, 0.1f, 3600);
    for (const YamlNode& item : one_or_list(keys.take("immune"))) {
        const std::string name = lower_case(file.text(item).value_or("air"));
        if (!materials.find(name) && materials.status(name) == nullptr) {
            file.error(item, fmt::format("there is no status or material called '{}'", item.text),
                       suggest(name, materials.statuses));
        }
        physique.immunities.push_back(name);
    }
}

void read_light(const YamlFile& file, const YamlNode& node, Creature& creature) {
    constexpr float longest = 500;
    if (node.kind != YamlNode::Kind::map) {
        creature.light_range = file.number(node, 0, longest).value_or(0);
        return;
    }
    YamlReader keys(file, node);
    creature.light_range = creature.light_range > 0 ? creature.light_range : 40;
    keys.number("range", creature.light_range, 0, longest);
    creature.light_colour = objects::read_colour(file, keys.take("colour")).value_or(creature.light_colour);
    keys.finish();
}

void read_creature(const YamlFile& file, YamlReader& keys, const Design& design, Pictures& pictures,
                   Creature& creature) {
    const std::shared_ptr<const Image> inherited = creature.figure.sheet;
    FigureReader(file, keys, pictures).read(creature.figure);
    const YamlNode* scale = keys.take("scale");
    if (Figure& figure = creature.figure; figure.sheet && (figure.sheet != inherited || scale != nullptr)) {
        const float fitting = largest_character / std::max(figure.frame_size.corner().x, figure.frame_size.corner().y);
        figure.scale = scale != nullptr ? file.number(*scale, 0.01f, 16).value_or(1) : std::min(fitting, 1.0f);
        const Cell drawn = cell_at(figure.frame_size.corner() * figure.scale + Vec2{0.5f, 0.5f});
        creature.physique.size = {std::clamp(drawn.x - 2, 2, largest_character),
                                  std::clamp(drawn.y, 2, largest_character)};
    }
    if (const std::optional<Vec3> colour = objects::read_colour(file, keys.take("colour"))) {
        creature.figure.colour = colour;
    }
    read_physique(file, keys, *design.materials, creature.physique);
    keys.number("health", creature.health, 1, 1e6f);
    if (const YamlNode* abilities = keys.take("abilities")) {
        creature.loadout = read_loadout(file, *abilities, design.armoury);
    }
    if (const YamlNode* light = keys.take("light")) {
        read_light(file, *light, creature);
    }
    creature.blood = read_material(file, keys.take("blood"), *design.materials).value_or(creature.blood);
}

/// A new type starts as a copy of the usual one.
Creature& row_of(const YamlFile& file, Creatures& types, const std::string& name, const YamlNode& row) {
    if (name == types.all.front().name) {
        return types.all.front();
    }
    if (std::ranges::count(names_of(ThingKind{}), name) > 0) {
        file.error(row, fmt::format("a type cannot be called '{}'", name), "that is a kind of thing");
    } else if (types.all.size() > most_types) {
        file.error(row, fmt::format("there can be at most {} of these", most_types));
        return types.all.back();
    }
    types.all.push_back(types.all.front());
    types.all.back().name = name;
    return types.all.back();
}

} // namespace

void read_creatures(const YamlFile& file, const YamlNode* players, const YamlNode* enemies, Pictures& pictures,
                    Design& design) {
    design.player_types = {{{.name = "player", .loadout = {{{"revolver"}, {"digger"}}}, .light_range = 130}}};
    design.enemy_types = {{{.name = "enemy", .physique = {.pace = 0.55f}, .health = 40, .loadout = {{{"spit"}}}}}};
    const auto read_player = [&](const std::string& name, const YamlNode& row, YamlReader& keys) {
        read_creature(file, keys, design, pictures, row_of(file, design.player_types, name, row));
    };
    std::map<std::string, const YamlNode*> drops;
    const auto read_enemy = [&](const std::string& name, const YamlNode& row, YamlReader& keys) {
        Creature& creature = row_of(file, design.enemy_types, name, row);
        read_creature(file, keys, design, pictures, creature);
        keys.number("sight", creature.sight, 0, 1000);
        keys.number("touch_damage", creature.touch_damage, 0, 1e4f);
        creature.range = creature.touch_damage > 0 && creature.loadout.weapons.empty() ? 0 : creature.range;
        keys.number("range", creature.range, 0, 1000);
        drops[name] = keys.take("drops");
    };
    read_table(file, players, read_player, "player");
    read_table(file, enemies, read_enemy, "enemy");
    // A drop may be of a type that comes later.
    for (Creature& creature : design.enemy_types.all) {
        if (drops[creature.name] == nullptr) {
            creature.drops = design.enemy_types.all.front().drops;
        }
        for (const YamlNode& row : one_or_list(drops[creature.name])) {
            creature.drops.push_back(read_drop(file, row, design));
        }
    }
}

} // namespace tickyard::sand
