#include "sand/level/design.h"

#include "core/suggest.h"
#include "core/text.h"
#include "sand/bodies/islands.h"
#include "sand/level/reading.h"
#include "sand/sand.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

class DesignReader {
public:
    DesignReader(Files& files, const std::string& path, std::string_view text, Diagnostics& diagnostics)
        : files_(files), diagnostics_(diagnostics), errors_before_(diagnostics.errors()),
          file_(files.display_name(path), text, diagnostics) {
        design_->title = path;
    }

    std::shared_ptr<const Design> read_yaml() {
        if (failed()) {
            return nullptr;
        }
        YamlReader keys(file_, file_.root());
        const YamlNode* kind = keys.take("kind");
        if (kind == nullptr || lower_case(kind->text) != "sand") {
            file_.error(kind != nullptr ? *kind : file_.root(),
                        kind != nullptr ? fmt::format("there is no kind of game called '{}'", kind->text)
                                        : "'kind' is missing",
                        "a sand level starts with 'kind: sand', an adventure with 'kind: adventure', and a room has "
                        "'content:'");
            return nullptr;
        }
        keys.text("title", design_->title);
        keys.text("id", design_->id);
        if (const YamlNode* view = keys.take("view")) {
            design_->view = read_size(file_, *view, 16, 2048);
        }
        design_->background = objects::read_colour(file_, keys.take("background"));
        design_->ambient = objects::read_colour(file_, keys.take("ambient"));
        if (const YamlNode* backdrop = keys.take("backdrop")) {
            design_->backdrop = pictures_.texture(file_, *backdrop);
        }
        keys.yes_or_no("friendly_fire", design_->friendly_fire);
        // Without its templates and functions, all that names them would be wrong too.
        const int errors_before_scripts = diagnostics_.errors();
        read_scripts(keys.take("script"));
        if (diagnostics_.errors() > errors_before_scripts || !read_tables(keys)) {
            return nullptr;
        }
        read_levels(keys);
        // With no level, its contents are still checked, against the largest.
        Level stand_in;
        stand_in.size = {largest_side, largest_side};
        read_contents(file_, keys, *design_, pictures_,
                      design_->levels.empty() ? stand_in : design_->levels[design_->first_level]);
        keys.finish();
        check_fills();
        if (failed()) {
            return nullptr;
        }
        // What the players are, and what they start with, holds for whichever level is played first.
        for (Level& level : design_->levels) {
            const Level& first = design_->levels[design_->first_level];
            if (!design_->project && &level != &first) {
                std::tie(level.fills, level.emitters, level.things, level.players) =
                    std::tie(first.fills, first.emitters, first.things, first.players);
            }
            level.fewest_players = first.fewest_players;
            level.players.resize(std::max(level.players.size(), first.players.size()),
                                 level.players.empty() ? PlayerSpawn{} : level.players.front());
            for (std::size_t index = 0; index < level.players.size(); ++index) {
                level.players[index].type = first.players[index % first.players.size()].type;
                level.players[index].loadout = first.players[index % first.players.size()].loadout;
            }
        }
        return design_;
    }

    std::shared_ptr<const Design> read_bare_map(const std::string& path) {
        YamlReader keys(file_, file_.root());
        read_tables(keys);
        design_->project = tilemap::read_ldtk(files_, path);
        add_map_levels(*design_, {}, files_, {files_.display_name(path)}, diagnostics_);
        check_fills();
        return failed() ? nullptr : design_;
    }

private:
    bool failed() const { return diagnostics_.errors() > errors_before_; }

    /// A few bytes can fill the whole world once more.
    void check_fills() const {
        constexpr std::int64_t most_cells = std::int64_t{16} * largest_side * largest_side;
        for (const Level& level : design_->levels) {
            std::int64_t cells = 0;
            for (const Fill& fill : level.fills) {
                const Area area = fill.area.within({{}, level.size});
                cells += area.empty() ? 0 : std::int64_t{area.size().x} * area.size().y;
            }
            if (cells > most_cells && !failed()) {
                file_.error(file_.root(),
                            fmt::format("a level's fills or layers may cover {} cells in all", most_cells),
                            "remove those that others hide");
            }
        }
    }

    bool read_tables(YamlReader& keys) {
        design_->materials = read_materials(file_, keys, pictures_);
        if (design_->materials) {
            read_armoury(file_, keys.take("abilities"), keys.take("perks"), *design_);
            read_creatures(file_, keys.take("player_types"), keys.take("enemy_types"), pictures_, *design_);
            design_->brush = read_brush(file_, keys.take("brush"), *design_->materials);
        }
        return design_->materials.has_value();
    }

    void read_scripts(const YamlNode* node) {
        if (node == nullptr) {
            return;
        }
        std::vector<objects::ScriptName> scripts;
        for (const YamlNode& name : one_or_list(node)) {
            if (const std::optional<std::string> path = file_.text(name)) {
                scripts.push_back({*path, file_.place(name)});
            }
        }
        design_->scripts = objects::load_scripts_from(kind().api, files_, scripts, {}, diagnostics_);
        if (design_->scripts && !design_->scripts->settings.title.empty()) {
            design_->title = design_->scripts->settings.title;
        }
    }

    /// From a count, or a list of names. There is always at least one.
    std::vector<std::string> level_names(const YamlNode* node) const {
        constexpr int most = 100;
        std::vector<std::string> names;
        if (node != nullptr && node->kind == YamlNode::Kind::scalar) {
            for (const int count = file_.whole(*node, 1, most).value_or(1); std::ssize(names) < count;) {
                names.push_back(std::to_string(names.size() + 1));
            }
            return names;
        }
        for (const YamlNode& item : file_.items(node)) {
            if (std::ssize(names) == most || std::ranges::count(names, item.text) > 0) {
                file_.error(item, std::ssize(names) == most ? fmt::format("there can be at most {} levels", most)
                                                            : fmt::format("two levels are called '{}'", item.text));
            } else if (check_name(file_, item, item.text)) {
                names.push_back(item.text);
            }
        }
        names.resize(std::max<std::size_t>(names.size(), 1));
        return names;
    }

    void read_levels(YamlReader& keys) {
        const YamlNode* size = keys.take("size");
        const YamlNode* map = keys.take("ldtk");
        const YamlNode* level = keys.take("level");
        const YamlNode* scale = keys.take("scale");
        const YamlNode* intgrid = keys.take("intgrid");
        const YamlNode* names = keys.take("levels");
        if (names != nullptr && map != nullptr) {
            file_.error(*names, "'levels' cannot be given with 'ldtk', which has its own");
        }
        if ((size == nullptr) == (map == nullptr)) {
            file_.error(size != nullptr ? *size : file_.root(),
                        size != nullptr ? "'size' cannot be given with 'ldtk', whose levels have their own"
                                        : "a sand level needs 'size' or 'ldtk'",
                        "such as size: [320, 180], or ldtk: caves.ldtk");
        } else if (map != nullptr) {
            design_->scale = scale != nullptr ? file_.number(*scale, 0.05f, 64).value_or(1) : 1;
            read_map(*map, level, intgrid);
        } else if (const std::optional<Cell> cells = read_size(file_, *size, 1, largest_side)) {
            for (const std::string& name : level_names(names)) {
                design_->levels.emplace_back().name = name;
                design_->levels.back().size = *cells;
            }
        }
        for (const YamlNode* node : {level, scale, intgrid}) {
            if (node != nullptr && map == nullptr) {
                file_.error(*node, fmt::format("'{}' is only for a level with 'ldtk'", node->key));
            }
        }
    }

    void warn_of_unused(const YamlNode* intgrid) const {
        std::set<std::string> known;
        for (const tilemap::Level& level : design_->project->levels) {
            for (const tilemap::Layer& layer : level.layers) {
                for (const tilemap::CellKind& kind : *layer.kinds) {
                    known.insert(kind.name.empty() ? std::to_string(kind.value) : lower_case(kind.name));
                }
            }
        }
        for (const YamlNode& entry : intgrid != nullptr ? std::span(intgrid->items) : std::span<const YamlNode>()) {
            if (!known.contains(lower_case(entry.key)) && !parse_whole(entry.key)) {
                diagnostics_.warning(file_.place(entry),
                                     fmt::format("the project has no IntGrid value '{}'", entry.key),
                                     suggest(entry.key, known));
            }
        }
    }

    void read_map(const YamlNode& map, const YamlNode* level, const YamlNode* intgrid) {
        IntGridTable table;
        for (const YamlNode& entry : intgrid != nullptr ? file_.entries(*intgrid) : std::span<const YamlNode>()) {
            table[lower_case(entry.key)] = read_material(file_, &entry, *design_->materials).value_or(air);
        }
        const YamlNode* at_fault = &map;
        try {
            const std::optional<std::string> path = file_.text(map);
            if (!path) {
                return;
            }
            design_->project = tilemap::read_ldtk(files_, typed_path(*path).generic_string());
            add_map_levels(*design_, table, files_, file_.place(map), diagnostics_);
            warn_of_unused(intgrid);
            at_fault = level != nullptr ? level : &map;
            design_->first_level = design_->level_named(level != nullptr ? level->text : "");
        } catch (const Error& error) {
            diagnostics_.error(error, file_.place(*at_fault));
        }
    }

    Files& files_;
    Diagnostics& diagnostics_;
    int errors_before_;
    YamlFile file_;
    std::shared_ptr<Design> design_ = std::make_shared<Design>();
    Pictures pictures_{files_, design_->pictures, diagnostics_};
};

} // namespace

const Atoms& Level::terrain() const {
    return terrain_.get([&] {
        Atoms atoms(size);
        for (const Fill& fill : fills) {
            if (!fill.is_round && !fill.stencil) {
                atoms.fill(fill.area, fill.code, {});
                continue;
            }
            const float radius = fill.area.size().corner().x / 2;
            fill.area.within(atoms.area()).for_each([&](Cell cell) {
                const std::optional<Code> code = fill.stencil ? fill.stencil->at(cell - fill.area.low) : fill.code;
                if (code && (fill.stencil || length(cell.centre() - fill.area.centre()) <= radius)) {
                    atoms.overwrite(cell, new_atom(*code, Noise().at(cell, Noise::For::birth)));
                }
            });
        }
        anchor_islands(atoms);
        return atoms;
    });
}

std::size_t Design::level_named(std::string_view name) const {
    if (project) {
        return static_cast<std::size_t>(&project->level(name) - project->levels.data());
    }
    const auto found = name.empty() ? levels.begin() : std::ranges::find(levels, name, &Level::name);
    if (found == levels.end()) {
        throw names_its_levels()
            ? Error(fmt::format("{} has no level called '{}'", title, name), suggest(name, levels))
            : Error(fmt::format("{} has only one level, so there is none called '{}'", title, name));
    }
    return static_cast<std::size_t>(found - levels.begin());
}

std::shared_ptr<const Design> load_design(Files& files, const std::string& path, Diagnostics& diagnostics) {
    if (lower_case(path).ends_with(".ldtk")) {
        return DesignReader(files, path, "", diagnostics).read_bare_map(path);
    }
    return DesignReader(files, path, files.need(path), diagnostics).read_yaml();
}

} // namespace tickyard::sand
