#include "course/layout/layout.h"

#include "core/suggest.h"
#include "core/text.h"
#include "course/layout/assembly.h"
#include "course/layout/imports.h"
#include "course/layout/profile_reader.h"
#include "formats/picture.h"
#include "objects/model/types.h"
#include "sim/grid_texture.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace tickyard::course {
namespace {

class Parser {
public:
    Parser(Layout& layout, Diagnostics& diagnostics, Files* files, AssetCache* assets)
        : layout_(layout), diagnostics_(diagnostics), files_(files), assets_(assets),
          line_count_(layout.source.line_count()) {}

    void run() {
        gather_lines(layout_.source, 0, 0, "");
        // Textures first, so that a shape may name one from further down.
        for (const bool textures : {true, false}) {
            for (auto line = lines_.begin(); line != lines_.end() && !diagnostics_.is_full(); ++line) {
                Statement statement(*line->source, line->number, diagnostics_, line->lines_before);
                if ((statement.keyword() == "texture") == textures) {
                    read(statement);
                }
                if (!textures && (line + 1 == lines_.end() || line[1].brought_by != line->brought_by)) {
                    note_included(line->brought_by);
                }
            }
        }
        if (assembly_.has_open_part()) {
            diagnostics_.error(part_opened_at_, fmt::format("the part '{}' has no 'end'", part_name_),
                               "write 'end' on a line of its own, after the part's last shape");
        }
        assembly_.finish();
        Prefab& level = assembly_.level();
        // A lamp's light changes faster from place to place than the sun's.
        layout_.bake.edge /= level.lamps.empty() || first_lines_.contains("tessellate") ? 1 : 2;
        layout_.shapes = std::move(level.shapes);
        layout_.lamps = std::move(level.lamps);
        layout_.spawns = std::move(level.spawns);
        layout_.goals = std::move(level.goals);
        layout_.objects = std::move(level.objects);
    }

private:
    /// Where a statement may be, and how often.
    enum class Use : std::uint8_t { anywhere, in_level, once };

    struct Rule {
        std::string_view name;
        void (Parser::*read)(Statement&);
        Use use;
    };

    struct SourceLine {
        const SourceText* source;
        int number;
        int lines_before;
        /// The key, in `Layout::imports`, of the layout's own `include` line that brought it in. Empty for one of its
        /// own lines.
        std::string_view brought_by;
    };

    /// Lists the statements in order, with those of each included file in place of its line.
    void gather_lines(const SourceText& source, int lines_before, int depth, std::string_view brought_by) {
        for (int line = 1; line <= source.line_count(); ++line) {
            Statement statement(source, line, diagnostics_, lines_before);
            if (statement.keyword() == "include") {
                reporting(statement, [&] { include(statement, depth, brought_by); });
            } else if (!statement.keyword().empty()) {
                lines_.push_back({&source, line, lines_before, brought_by});
            }
        }
    }

    /// A file that several others include is read once.
    void include(Statement& statement, int depth, std::string_view brought_by) {
        constexpr int deepest = 20;
        constexpr int most_lines = 2'000'000;
        const std::string file = need_rest(statement, "the file to include", "write 'include FILE.layout'");
        if (file.empty() || files_ == nullptr) {
            return;
        }
        const std::string name = files_->display_name(typed_path(file).lexically_normal().generic_string());
        if (name == layout_.source.name() || depth == deepest || line_count_ > most_lines) {
            throw Error(name == layout_.source.name() ? "a layout cannot include itself" : "too much is included",
                        fmt::format("includes may be {} deep, and have {} lines in all", deepest, most_lines));
        }
        if (std::ranges::count(layout_.included, name, &SourceText::name) == 0) {
            const SourceText& source = layout_.included.emplace_back(name, files_->need(file), diagnostics_);
            gather_lines(source, std::exchange(line_count_, line_count_ + source.line_count()), depth + 1,
                         depth == 0 ? layout_.imports.try_emplace(Import{"include", file}.key()).first->first
                                    : brought_by);
        }
    }

    /// Keeps what has been built since the last call, if an included file built it, for an editor to show.
    void note_included(std::string_view key) {
        const Prefab& level = assembly_.level();
        const auto since = [](const auto& items, std::size_t& seen) {
            return std::span(items).subspan(std::exchange(seen, items.size()));
        };
        const std::span<const Shape> shapes = since(level.shapes, shapes_seen_);
        const std::span<const Lamp> lamps = since(level.lamps, lamps_seen_);
        if (!key.empty()) {
            layout_.imports.find(key)->second =
                std::make_shared<Prefab>(Prefab{{shapes.begin(), shapes.end()}, {lamps.begin(), lamps.end()}});
        }
    }

    /// An Error that names no place of its own is the statement's.
    void reporting(const Statement& statement, FunctionRef<void()> work) {
        try {
            work();
        } catch (const Error& error) {
            diagnostics_.error(error, statement.place());
        }
    }

    static const std::vector<Rule>& all_rules() {
        static const std::vector<Rule> all = [] {
            using enum Use;
            std::vector<Rule> rules;
            rules.reserve(building_keywords.size());
            for (const std::string_view keyword : building_keywords) {
                rules.push_back({keyword, &Parser::build, anywhere});
            }
            rules.insert(rules.end(), {{"define", &Parser::define, in_level},
                                       {"end", &Parser::end, anywhere},
                                       {"include", nullptr, anywhere},
                                       {"spawn", &Parser::spawn, in_level},
                                       {"view", &Parser::view, in_level},
                                       {"goal", &Parser::goal, in_level},
                                       {"forbid", &Parser::forbid, in_level},
                                       {"target", &Parser::dummy, in_level},
                                       {"fighter", &Parser::dummy, in_level},
                                       {"texture", &Parser::texture, anywhere},
                                       {"script", &Parser::script, in_level},
                                       {"object", &Parser::object, anywhere},
                                       {"title", &Parser::title, once},
                                       {"profile", &Parser::profile, once},
                                       {"player", &Parser::look, once},
                                       {"fighters", &Parser::look, once},
                                       {"sky", &Parser::sky, once},
                                       {"sun", &Parser::sun, once},
                                       {"ambient", &Parser::ambient, once},
                                       {"fog", &Parser::fog, once},
                                       {"occlusion", &Parser::occlusion, once},
                                       {"shadows", &Parser::shadows, once},
                                       {"tessellate", &Parser::tessellate, once},
                                       {"bounce", &Parser::bounce, once},
                                       {"moves", &Parser::moves, once},
                                       {"id", &Parser::game_id, once}});
            return rules;
        }();
        return all;
    }

    void read(Statement& statement) {
        const std::vector<Rule>& rules = all_rules();
        const auto rule = std::ranges::find(rules, statement.keyword(), &Rule::name);
        if (rule == rules.end()) {
            statement.error(fmt::format("unknown statement '{}'", statement.keyword()),
                            suggest(statement.keyword(), rules));
            return;
        }
        if (rule->use != Use::anywhere && assembly_.has_open_part()) {
            statement.error(fmt::format("a part cannot hold a '{}' line", rule->name),
                            fmt::format("move it below the 'end' of the part '{}'", part_name_));
            return;
        }
        if (rule->use == Use::once) {
            claim(statement, statement.keyword(), "keep one of the two");
        }
        // Shapes have a limit of their own. Of the rest, many are searched for by name.
        const int most = rule->name == "texture" || rule->name == "script" ? 1000 : 20'000;
        if (rule->read != &Parser::build && ++counts_[rule->name] > most) {
            statement.error(fmt::format("a layout may have {} '{}' lines", most, rule->name), "split the level");
            return;
        }
        (this->*rule->read)(statement);
        statement.finish();
    }

    /// Reports a second use of something that there may be only one of.
    void claim(Statement& statement, const std::string& thing, std::string_view hint) {
        const auto [first, added] = first_lines_.emplace(thing, statement.line());
        if (!added) {
            const Place earlier = layout_.place(first->second);
            statement.error(fmt::format("{} is already on line {}{}", thing, earlier.line,
                                        earlier.file != statement.place().file ? " of " + earlier.file : ""),
                            std::string(hint));
        }
    }

    std::string claim_name(Statement& statement, std::string name) {
        const std::string& keyword = statement.keyword();
        if (name.empty()) {
            statement.error(fmt::format("the {}'s name is missing", keyword),
                            fmt::format("write one word after '{}'", keyword));
        } else {
            const bool is_local = keyword == "object" && assembly_.has_open_part();
            claim(statement, fmt::format("{} '{}'{}", keyword, name, is_local ? " of " + part_name_ : ""),
                  "give one of them another name");
        }
        return name;
    }

    /// A name that becomes part of a probe's path.
    std::string probe_name(Statement& statement) {
        std::string name = claim_name(statement, statement.word());
        if (name.find_first_of("., ") != std::string::npos) {
            statement.error(fmt::format("'{}' cannot be the name of a {}", name, statement.keyword()),
                            "use _ or - in place of dots, commas and spaces");
        }
        return name;
    }

    static Vec3 position(Statement& statement) { return statement.vector("at", "x,y,z", coordinate_range); }

    ImportContext context_at(const Statement& statement) const {
        return {*files_, *assets_, layout_.textures, statement.place(), diagnostics_};
    }

    void build(Statement& statement) {
        const auto import = [&](const Import& wanted) {
            const auto [entry, is_new] = layout_.imports.try_emplace(wanted.key());
            if (is_new && files_ != nullptr) {
                reporting(statement, [&, &made = entry->second] {
                    made = std::make_shared<Prefab>(import_file(wanted, context_at(statement)));
                });
            }
            return entry->second;
        };
        assembly_.add(read_building(statement, layout_, import), statement);
    }

    void define(Statement& statement) {
        part_name_ = claim_name(statement, statement.word());
        part_opened_at_ = statement.place();
        assembly_.open_part();
    }

    void end(Statement& statement) {
        if (assembly_.has_open_part()) {
            layout_.parts[part_name_] = std::make_shared<Prefab>(assembly_.close_part());
        } else {
            statement.error("this 'end' has no 'define' above it", "remove it, or start the part with 'define NAME'");
        }
    }

    std::optional<Look> look_in(Statement& statement) {
        return read_look(statement, [&](const std::string& file) {
            std::shared_ptr<const Model> model;
            reporting(statement,
                      [&] { model = files_ != nullptr ? load_model(file, context_at(statement)) : nullptr; });
            return model;
        });
    }

    void look(Statement& statement) {
        std::optional<Look>& look = statement.keyword() == "player" ? layout_.player_look : layout_.fighters_look;
        look = look_in(statement);
        if (!look) {
            statement.error("model= is missing", "add model=FILE.glb");
        }
    }

    void spawn(Statement& statement) {
        statement.refuse("yaw", "a spawn is turned by heading=");
        std::vector<Marker>& spawns = assembly_.level().spawns;
        spawns.push_back({claim_name(statement, statement.word()), position(statement),
                          statement.number("heading", angle_range, 0)});
        spawns.back().line = statement.line();
    }

    void view(Statement& statement) {
        layout_.views.push_back({claim_name(statement, statement.word()), position(statement),
                                 statement.number("yaw", angle_range, 0), statement.number("pitch", {-85, 85}, 0)});
    }

    void goal(Statement& statement) {
        assembly_.level().goals.push_back({probe_name(statement), position(statement),
                                           statement.number("radius", size_range, 1),
                                           statement.choice("kind", {"place", "exit"}, 0) == 1, statement.line(),
                                           statement.yes_or_no("visible", true)});
    }

    void forbid(Statement& statement) {
        layout_.forbids.push_back({probe_name(statement),
                                   {.at = position(statement),
                                    .size = statement.vector("size", "width,depth,height", size_range),
                                    .yaw = statement.number("yaw", angle_range, 0),
                                    .line = statement.line()}});
    }

    void dummy(Statement& statement) {
        const bool fights = statement.keyword() == "fighter";
        Marker marker{probe_name(statement), position(statement), statement.number("heading", angle_range, 0)};
        marker.health = statement.whole("health", 1, 1'000'000, usual_health(!fights));
        marker.money = statement.whole("money", 0, 1'000'000, usual_money);
        marker.line = statement.line();
        marker.look = look_in(statement);
        std::vector<Marker>& group = fights ? layout_.fighters : layout_.targets;
        group.push_back(marker);
        if (group.size() == most_dummies + 1) {
            statement.error(fmt::format("a layout may have {}", counted(most_dummies, statement.keyword())),
                            "remove some");
        }
    }

    void texture(Statement& statement) {
        std::string_view rest = statement.rest();
        Texture texture{.name = claim_name(statement, std::string(take_word(rest))),
                        .colour = light_grid,
                        .line = statement.line()};
        const std::string source = lower_case(rest);
        if (lower_case(texture.name) == "none") {
            statement.error("a texture cannot be called 'none'",
                            "texture=none means plain colour; choose another name");
        } else if (source.starts_with("grid:")) {
            texture.colour = grid_colour(statement, trimmed(std::string_view(source).substr(5)));
        } else if (!source.empty()) {
            texture.file = unquoted(rest);
            // If the file turns out to be missing, "red_grid.png" gets a red grid.
            for (const GridColour& each : grid_colours) {
                if (source.find(each.name) != std::string::npos) {
                    texture.colour = each.colour;
                }
            }
        } else if (!texture.name.empty()) {
            statement.error("the texture's picture is missing",
                            fmt::format("write 'texture {0} FILE.png' or 'texture {0} grid:orange'", texture.name));
        }
        if (!texture.file.empty() && files_ != nullptr) {
            const std::string remedy =
                fmt::format("put it beside the layout, or write 'texture {} grid:light'", texture.name);
            assets_->load_picture(*files_, texture.file, statement.place(),
                                  {"a grid", remedy, "name a PNG in the layout's folder"}, diagnostics_);
            const std::shared_ptr<const Image> picture = assets_->picture(texture.file);
            texture.colour = picture ? mean_colour(*picture) : texture.colour;
        }
        layout_.textures.push_back(texture);
    }

    static Vec3 grid_colour(Statement& statement, std::string_view text) {
        if (text.find(',') != std::string_view::npos) {
            return statement.three_numbers("grid:", text, "r,g,b", {0, 1}).value_or(light_grid);
        }
        const auto found = std::ranges::find(grid_colours, text, &GridColour::name);
        if (found != grid_colours.end()) {
            return found->colour;
        }
        if (const std::optional<Vec3> named = objects::colour_named(text)) {
            return *named;
        }
        statement.error(text.empty() ? "the grid's colour is missing (a # starts a comment)"
                                     : fmt::format("there is no grid colour '{}'", text),
                        (nearest_word(text, {"dark", "light"}) ? suggest(text, grid_colours)
                                                               : objects::colour_suggestion(text) + ", dark, light") +
                            ", or r,g,b");
        return light_grid;
    }

    /// All that follows the keyword, which must be something.
    static std::string need_rest(Statement& statement, std::string_view what, std::string hint) {
        std::string text(unquoted(statement.rest()));
        if (text.empty()) {
            statement.error(fmt::format("{} is missing", what), std::move(hint));
        }
        return text;
    }

    void script(Statement& statement) {
        if (const std::string file = need_rest(statement, "the script's file", "write 'script FILE.lua'");
            !file.empty()) {
            layout_.scripts.push_back({file, statement.place()});
        }
    }

    void moves(Statement& statement) {
        if (const std::string file = need_rest(statement, "the move table's file", "write 'moves FILE.yaml'");
            !file.empty()) {
            layout_.moves = {file, statement.place()};
        }
    }

    void object(Statement& statement) {
        assembly_.target().objects.push_back({probe_name(statement), statement.text("template").value_or(""),
                                              position(statement), statement.number("heading", angle_range, 0),
                                              statement.dotted(), statement.place()});
    }

    void title(Statement& statement) {
        layout_.title = need_rest(statement, "the title's text", "write it after 'title'");
    }

    void game_id(Statement& statement) { layout_.id = need_rest(statement, "the game's id", "write it after 'id'"); }

    void profile(Statement& statement) { layout_.tuning = read_profile(statement); }

    void sky(Statement& statement) {
        Atmosphere& air = layout_.atmosphere;
        air.sky = statement.vector("colour", "r,g,b", {0, 1}, air.sky);
        if (statement.has("zenith")) {
            air.zenith = statement.vector("zenith", "r,g,b", {0, 1});
        }
        if (const std::optional<std::string> file = statement.text("image"); file && files_ != nullptr) {
            assets_->load_picture(*files_, *file, statement.place(),
                                  {"a plain sky", "put it beside the layout", "name a PNG or a JPEG file"},
                                  diagnostics_);
            air.panorama = assets_->picture(*file);
        }
    }

    void sun(Statement& statement) {
        Atmosphere& air = layout_.atmosphere;
        air.sun_direction = statement.vector("direction", "x,y,z", coordinate_range, air.sun_direction);
        air.sun_colour = statement.vector("colour", "r,g,b", {0, 2}, air.sun_colour);
        if (length(air.sun_direction) < 1e-6f) {
            statement.error("direction= points nowhere", "give the way the light travels: 0,0,-1 is straight down");
        }
    }

    void ambient(Statement& statement) {
        Atmosphere& air = layout_.atmosphere;
        air.ambient_sky = statement.vector("sky", "r,g,b", {0, 2}, air.ambient_sky);
        air.ambient_ground = statement.vector("ground", "r,g,b", {0, 2}, air.ambient_ground);
    }

    void fog(Statement& statement) {
        Atmosphere& air = layout_.atmosphere;
        air.fog_start = statement.number("start", {0, 100'000}, air.fog_start);
        air.fog_end = statement.number("end", {1, 100'000}, air.fog_end);
        if (air.fog_start >= air.fog_end && !statement.failed()) {
            statement.error(fmt::format("the fog's start ({}) is not below its end ({})", air.fog_start, air.fog_end),
                            "lower start= or raise end=");
        }
    }

    /// The word `on` or `off`.
    static bool switched_on(Statement& statement, bool required) {
        const std::string word = lower_case(statement.word());
        if (word != "on" && word != "off" && (required || !word.empty())) {
            statement.error(word.empty() ? "'on' or 'off' is missing"
                                         : fmt::format("'{}' is neither 'on' nor 'off'", word),
                            fmt::format("write '{0} on' or '{0} off'", statement.keyword()));
        }
        return word != "off";
    }

    void occlusion(Statement& statement) {
        BakeSettings& bake = layout_.bake;
        bake.occlusion = switched_on(statement, false);
        bake.occlusion_radius = statement.number("radius", {0.1f, 20}, bake.occlusion_radius);
        bake.occlusion_strength = statement.number("strength", {0, 1}, bake.occlusion_strength);
    }

    void shadows(Statement& statement) { layout_.bake.shadows = switched_on(statement, true); }

    void tessellate(Statement& statement) {
        layout_.bake.edge = statement.number("edge", {0.1f, 100}, layout_.bake.edge);
    }

    void bounce(Statement& statement) {
        const bool on = switched_on(statement, false);
        layout_.bake.bounce = statement.number("strength", {0, 4}, layout_.bake.bounce) * (on ? 1.0f : 0.0f);
    }

    Layout& layout_;
    Diagnostics& diagnostics_;
    Files* files_;
    AssetCache* assets_;
    std::vector<SourceLine> lines_;
    /// Of all the files so far.
    int line_count_;
    std::map<std::string, int> first_lines_;
    std::map<std::string_view, int> counts_;
    Assembly assembly_;
    std::size_t shapes_seen_ = 0;
    std::size_t lamps_seen_ = 0;
    std::string part_name_;
    Place part_opened_at_;
};

void fill_in_defaults(Layout& layout) {
    if (layout.textures.empty()) {
        layout.textures.push_back({.colour = light_grid});
    }
    if (layout.spawns.empty()) {
        layout.spawns.push_back({.name = "origin"});
    }
    if (layout.views.empty()) {
        const Marker& spawn = layout.spawns.front();
        layout.views.push_back({"start", spawn.at - direction_of(spawn.heading) * 6 + up * 3, spawn.heading, -15});
    }
}

/// The file that a line is in, and its number there.
std::pair<const SourceText*, int> find_line(const Layout& layout, int line) {
    const SourceText* file = &layout.source;
    for (auto next = layout.included.begin(); next != layout.included.end() && line > file->line_count(); ++next) {
        line -= std::exchange(file, &*next)->line_count();
    }
    return {file, line};
}

} // namespace

Place Layout::place(int line) const {
    const auto [file, number] = find_line(*this, line);
    return file->place(number);
}

std::string Layout::statement(int line) const {
    const auto [file, number] = find_line(*this, line);
    return std::string(file->statement(number));
}

Layout parse_layout(SourceText source, Diagnostics& diagnostics, Files* files, AssetCache* assets) {
    Layout layout{.source = std::move(source), .tuning = default_tuning(Profile::classic)};
    Parser(layout, diagnostics, files, assets).run();
    fill_in_defaults(layout);
    return layout;
}

} // namespace tickyard::course
