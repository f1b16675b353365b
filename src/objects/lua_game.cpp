// A game that is nothing but a Lua file.
#include "objects/map/map_environment.h"
#include "objects/objects.h"
#include "objects/scripted_content.h"
#include "objects/view/object_view.h"
#include "objects/world.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"
#include "ui/banner.h"
#include "ui/painter.h"

#include <fmt/format.h>

namespace tickyard::objects {
namespace {

/// It always has scripts, and has no state apart from theirs.
class LuaWorld final : public WorldOf<LuaWorld> {
public:
    LuaWorld(std::shared_ptr<const LoadedScripts> scripts, int seats)
        : WorldOf(kind(), std::move(scripts)), seats_(seats) {}

    using World::carry_scripts;
    using World::start_scripts;

    int rate() const override { return Environment().rate(); }
    Value save() const override { return to_value(objects()); }
    void load(const Value& saved) override { load_scripts(saved); }

    void view(Scene& scene, const Viewer& viewer) const override {
        const LoadedScripts& scripts = simulation()->scripts();
        const ObjectState& state = objects();
        scene.atmosphere = scripts.settings.atmosphere;
        scene.camera = scripts.is_flat() ? camera() : viewer.camera.value_or(camera());
        if (const MapLevel* map = scripts.maps.find(state.map); map != nullptr && !scripts.settings.own_sky) {
            scene.atmosphere.sky = map->source->background.value_or(scene.atmosphere.sky);
        }
        scene.camera.cut = state.cuts;
        scene.listener = viewer.camera ? std::nullopt : position(viewer.player);
        scene.shadow_reach =
            std::clamp(3 * length(scene.listener.value_or(Vec3{}) - scene.camera.position), 40.0f, 160.0f);
        draw_objects(scene, viewer, MapEnvironment(*simulation()), false);
        draw_canvas(scene, viewer);
        if (state.ending && state.ending->announced) {
            finish_banner(scene.overlays.emplace_back(ui::legible()), viewer.screen, state.ending->text,
                          state.ending->tick, rate());
        }
    }

    Vec2 bearing(int player, Vec2 point) const override {
        const std::optional<Vec3> from = position(player);
        if (!from) {
            throw Error("steer needs to know which object is the player",
                        player == 0 ? "name it \"player\", or have the camera follow it"
                                    : fmt::format("name it \"player{}\"", player + 1));
        }
        const Vec3 way = turned(Vec3{point.x, point.y, 0} - *from, sin_cos(-camera().heading));
        return {way.x, simulation()->scripts().is_flat() ? -way.y : way.y};
    }

    std::optional<Vec3> position(int player) const override {
        const Object* object = object_of_player(objects(), player);
        return object != nullptr ? std::optional(simulation()->store().world_pose(*object).position) : std::nullopt;
    }

private:
    int player_count() const override { return seats_; }

    void begin_tick(Tick& /*tick*/) override { plays_again_ = false; }

    void take_input(std::size_t player, const Input& input) override {
        const ObjectState& state = objects();
        plays_again_ = plays_again_ || (state.ending && state.ending->announced && player < state.held.size() &&
                                        input.buttons.without(state.held[player]).has(Button::start));
    }

    void with_environment(std::span<const Input> /*inputs*/, FunctionRef<void(Environment&)> visit) override {
        MapEnvironment environment(*simulation());
        visit(environment);
    }

    void end_tick(Tick& /*tick*/) override {
        if (plays_again_ || wants_restart()) {
            // The generator goes on, so that each attempt can be a new one.
            start_scripts(Random(objects().random).next());
        }
    }

    std::optional<Value> own_probe(std::string_view path) const override {
        const ObjectState& state = objects();
        const std::int64_t ticks = state.ending ? state.ending->tick : state.whole_game_ticks();
        return probe_branches(path, {{"level", [&] { return Value(state.start.level); }},
                                     {"finished", [&] { return Value(state.ending.has_value()); }},
                                     {"time", [&] { return Value(static_cast<double>(ticks) / rate()); }}});
    }

    std::optional<std::size_t> own_unshared_bytes(const World* /*earlier*/) const override { return 0; }

    Camera camera() const { return own_camera(simulation()->scripts(), objects()); }

    int seats_;
    /// Only within a tick: a player has pressed Start under the banner of a finished level.
    bool plays_again_ = false;
};

class LuaContent final : public ScriptedContent {
public:
    explicit LuaContent(const std::shared_ptr<const LoadedScripts>& loaded)
        : ScriptedContent(kind(), loaded,
                          loaded->settings.title.empty() ? loaded->guess_place("").file : loaded->settings.title, "") {
        info_.summary = fmt::format("Lua game, {}, {}", counted(std::ssize(loaded->sources), "file"),
                                    counted(std::ssize(loaded->catalogue.templates()), "template"));
        if (has_map_ending(loaded->main_files.front())) {
            info_.summary = "Tiled map";
        }
        info_.facts = {{"levels", loaded->maps.describe()}};
    }

    std::unique_ptr<Game> start(const Setup& setup) const override {
        if (setup.fly || setup.spawn || setup.at) {
            throw Error(fmt::format("{} is a Lua game, which has no {}", info_.title,
                                    setup.fly ? "course to fly round" : "spawns"),
                        setup.fly ? "play it: F3 gives a free camera" : "its init() says where things start");
        }
        std::unique_ptr<LuaWorld> world = empty_world(setup);
        world->set_up(setup);
        world->start_scripts(setup.seed);
        return world;
    }

    std::unique_ptr<Game> restore(Setup setup, const Value& state) const override {
        std::unique_ptr<LuaWorld> world = empty_world(setup);
        world->load(state);
        return world;
    }

    std::unique_ptr<Game> resume(const Game& old, const Setup& setup) const override {
        std::unique_ptr<LuaWorld> world = empty_world(setup);
        world->carry_scripts(*LuaWorld::in(old));
        return world;
    }

    std::vector<Control> controls(const Setup& /*setup*/) const override { return with_scripts_controls({}); }

private:
    /// A seat that nobody has gets an input that is not `present`.
    std::unique_ptr<LuaWorld> empty_world(const Setup& setup) const {
        return std::make_unique<LuaWorld>(scripts(), std::max(setup.players, info_.fewest_players));
    }
};

/// A Tiled map by itself is played as this game.
std::string map_viewer(const std::string& path) {
    return fmt::format(R"(Game {{ pixels = {{ 1280, 720 }} }}
function init()
  local map = LoadMap({})
  MakeObject {{ name = "view", posori = {{ position = map.corner }}, camera = {{}} }}
end
function step(inputs)
  local stick, view = inputs[1].left, Object("view").posori
  view.position = view.position + Vector(stick.x, -stick.y, 0) * 12
end)",
                       source_of(path));
}

std::shared_ptr<const Content> load_lua_game(Files& files, const std::string& path, Diagnostics& diagnostics) {
    const std::array names{ScriptName{path, {files.display_name(path)}, has_map_ending(path) ? map_viewer(path) : ""}};
    const std::shared_ptr<const LoadedScripts> scripts = load_scripts_from(kind().api, files, names, {}, diagnostics);
    return scripts ? std::make_shared<LuaContent>(scripts) : nullptr;
}

} // namespace

const Kind& kind() {
    static const Kind lua{.name = "objects",
                          .noun = "Lua game",
                          .endings = {".lua", ".tmx", ".tmj"},
                          .load = load_lua_game,
                          .how_to_add_script = "its main file is one"};
    return lua;
}

} // namespace tickyard::objects
