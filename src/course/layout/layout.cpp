#include "course/layout/layout.h"

#include "core/suggest.h"
#include "core/text.h"
#include "course/layout/faces.h"
#include "course/layout/profile_reader.h"
#include "course/layout/shape_reader.h"
#include "objects/model/types.h"
#include "sim/grid_texture.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <map>

namespace tickyard::course {
namespace {

class Parser {
public:
    Parser(Layout& layout, Diagnostics& diagnostics) : layout_(layout), diagnostics_(diagnostics) {}

    void run() {
        // Textures first, so that a shape may name one from further down.
        for (const bool textures : {true, false}) {
            for (int line = 1; line <= layout_.source.line_count() && !diagnostics_.is_full(); ++line) {
                Statement statement(layout_.source, line, diagnostics_);
                if (!statement.keyword().empty() && (statement.keyword() == "texture") == textures) {
                    read(statement);
                }
            }
        }
    }

private:
    struct Rule {
        std::string_view name;
        void (Parser::*read)(Statement&);
        bool once;
    };

    void read(Statement& statement) {
        static constexpr std::array<Rule, 26> rules{{
            {"box", &Parser::shape, false},       {"ramp", &Parser::shape, false},
            {"stairs", &Parser::shape, false},    {"cylinder", &Parser::shape, false},
            {"capsule", &Parser::shape, false},   {"sphere", &Parser::shape, false},
            {"spawn", &Parser::spawn, false},     {"view", &Parser::view, false},
            {"goal", &Parser::goal, false},       {"forbid", &Parser::forbid, false},
            {"target", &Parser::dummy, false},    {"fighter", &Parser::dummy, false},
            {"texture", &Parser::texture, false}, {"script", &Parser::script, false},
            {"object", &Parser::object, false},   {"title", &Parser::title, true},
            {"profile", &Parser::profile, true},  {"sky", &Parser::sky, true},
            {"sun", &Parser::sun, true},          {"ambient", &Parser::ambient, true},
            {"fog", &Parser::fog, true},          {"occlusion", &Parser::occlusion, true},
            {"shadows", &Parser::shadows, true},  {"tessellate", &Parser::tessellate, true},
            {"moves", &Parser::moves, true},      {"id", &Parser::game_id, true},
        }};
        const auto rule = std::ranges::find(rules, statement.keyword(), &Rule::name);
        if (rule == rules.end()) {
            statement.error(fmt::format("unknown statement '{}'", statement.keyword()),
                            suggest(statement.keyword(), rules));
            return;
        }
        if (rule->once) {
            claim(statement, statement.keyword(), "keep one of the two");
        }
        // Shapes have a limit of their own. Of the rest, many are searched for by name.
        const int most = rule->name == "texture" || rule->name == "script" ? 1000 : 20'000;
        if (rule->read != &Parser::shape && ++counts_[rule->name] > most) {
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
            statement.error(fmt::format("{} is already on line {}", thing, first->second), std::string(hint));
        }
    }

    std::string claim_name(Statement& statement, std::string name) {
        const std::string& keyword = statement.keyword();
        if (name.empty()) {
            statement.error(fmt::format("the {}'s name is missing", keyword),
                            fmt::format("write one word after '{}'", keyword));
        } else {
            claim(statement, fmt::format("{} '{}'", keyword, name), "give one of them another name");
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

    void shape(Statement& statement) {
        const ShapeKind kind = enum_named<ShapeKind>(statement.keyword()).value_or(ShapeKind::box);
        const ShapeRow row = read_shape(kind, statement, layout_.textures);
        const auto count = static_cast<std::size_t>(row.count);
        if (statement.failed() || full_) {
            return;
        }
        triangles_ += count * triangle_count(row.first);
        full_ = layout_.shapes.size() + count > most_shapes || triangles_ > most_triangles;
        if (full_) {
            statement.error(fmt::format("a layout may have {} shapes and {} triangles, and this line goes past that",
                                        most_shapes, most_triangles),
                            "lower repeat= or segments=, or split the level");
            return;
        }
        for (int copy = 0; copy < row.count; ++copy) {
            layout_.shapes.push_back(row.first);
            layout_.shapes.back().at += row.step * static_cast<float>(copy);
        }
    }

    void spawn(Statement& statement) {
        statement.refuse("yaw", "a spawn is turned by heading=");
        layout_.spawns.push_back({claim_name(statement, statement.word()), position(statement),
                                  statement.number("heading", angle_range, 0)});
        layout_.spawns.back().line = statement.line();
    }

    void view(Statement& statement) {
        layout_.views.push_back({claim_name(statement, statement.word()), position(statement),
                                 statement.number("yaw", angle_range, 0), statement.number("pitch", {-85, 85}, 0)});
    }

    void goal(Statement& statement) {
        layout_.goals.push_back({probe_name(statement), position(statement), statement.number("radius", size_range, 1),
                                 statement.choice("kind", {"place", "exit"}, 0) == 1, statement.line()});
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
            layout_.scripts.push_back({file, layout_.source.place(statement.line())});
        }
    }

    void moves(Statement& statement) {
        if (const std::string file = need_rest(statement, "the move table's file", "write 'moves FILE.yaml'");
            !file.empty()) {
            layout_.moves = {file, layout_.source.place(statement.line())};
        }
    }

    void object(Statement& statement) {
        layout_.objects.push_back({probe_name(statement), statement.text("template").value_or(""), position(statement),
                                   statement.number("heading", angle_range, 0), statement.dotted(),
                                   layout_.source.place(statement.line())});
    }

    void title(Statement& statement) {
        layout_.title = need_rest(statement, "the title's text", "write it after 'title'");
    }

    void game_id(Statement& statement) { layout_.id = need_rest(statement, "the game's id", "write it after 'id'"); }

    void profile(Statement& statement) { layout_.tuning = read_profile(statement); }

    void sky(Statement& statement) {
        layout_.atmosphere.sky = statement.vector("colour", "r,g,b", {0, 1}, layout_.atmosphere.sky);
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

    Layout& layout_;
    Diagnostics& diagnostics_;
    std::map<std::string, int> first_lines_;
    std::map<std::string_view, int> counts_;
    std::size_t triangles_ = 0;
    bool full_ = false;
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

} // namespace

Layout parse_layout(SourceText source, Diagnostics& diagnostics) {
    Layout layout{.source = std::move(source), .tuning = default_tuning(Profile::classic)};
    Parser(layout, diagnostics).run();
    fill_in_defaults(layout);
    return layout;
}

} // namespace tickyard::course
