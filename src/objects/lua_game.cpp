#include "objects/lua_game.h"

#include "core/text.h"
#include "objects/api/api.h"
#include "objects/map/map_stage.h"
#include "objects/scripted_content.h"
#include "objects/view/inspector.h"
#include "objects/view/object_view.h"
#include "sim/banner.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

class LuaGame final : public Game, public Scriptable, public Inspectable {
public:
    LuaGame(Simulation simulation, int players) : simulation_(std::move(simulation)), players_(players) {}

    const Simulation& simulation() const { return simulation_; }

    int rate() const override { return Stage().rate(); }

    void step(std::span<const Input> given, Tick& tick) override {
        MapStage stage(simulation_);
        RecycledVector<Input> inputs(given.begin(), given.end());
        for (int player = 0; player < std::ssize(inputs); ++player) {
            std::erase_if(inputs[static_cast<std::size_t>(player)].commands,
                          [&](const std::string& command) { return try_console(player, command, stage, tick); });
        }
        const ObjectState& state = simulation_.state();
        bool again = false;
        for (std::size_t player = 0; player < std::min(inputs.size(), state.held.size()); ++player) {
            again = again || (state.ending && state.ending->announced &&
                              inputs[player].buttons.without(state.held[player]).has(Button::start));
        }
        simulation_.step(inputs, stage, tick);
        if (again || simulation_.wants_start()) {
            // The generator goes on, so that each attempt can be a new one.
            simulation_.start(stage, Random(state.random).next(), players_);
        }
    }

    void view(Scene& scene, const Viewer& viewer) const override {
        const Rules& rules = simulation_.rules();
        const ObjectState& state = simulation_.state();
        MapStage stage(simulation_);
        scene.atmosphere = rules.settings.atmosphere;
        scene.camera = rules.is_flat() ? camera() : viewer.camera.value_or(camera());
        if (const MapLevel* map = rules.maps.find(state.map); map != nullptr && !rules.settings.own_sky) {
            scene.atmosphere.sky = map->source->background;
        }
        scene.camera.cut = state.cuts;
        scene.listener = viewer.camera ? std::nullopt : position(viewer.player);
        scene.shadow_reach =
            std::clamp(3 * length(scene.listener.value_or(Vec3{}) - scene.camera.position), 40.0f, 160.0f);
        draw_objects(scene, rules, state, stage, false);
        draw_debug_layers(scene, viewer, rules, state);
        simulation_.draw(scene, viewer, stage);
        if (state.ending && state.ending->announced) {
            finish_banner(scene.overlays.emplace_back(), state.ending->text, state.ending->tick, rate());
        }
    }

    void rehearse_view() const override {
        Scene unseen;
        MapStage stage(simulation_);
        simulation_.draw(unseen, {}, stage);
    }

    Value save() const override { return to_value(simulation_.state()); }
    void load(const Value& saved) override { simulation_.load(saved, players_); }
    Hash hash() const override { return hash_of(simulation_.state()); }
    std::unique_ptr<Game> clone() const override { return std::make_unique<LuaGame>(*this); }

    std::optional<Value> probe(std::string_view path) const override {
        const ObjectState& state = simulation_.state();
        return probe_with_scripts(
            path, &simulation_,
            {{"level", [&] { return Value(state.start.level); }},
             {"finished", [&] { return Value(state.ending.has_value()); }},
             {"time",
              [&] { return Value(static_cast<double>(state.ending ? state.ending->tick : state.tick) / rate()); }}});
    }

    std::vector<std::string> probe_choices(std::string_view path) const override {
        return simulation_.probe_choices(path);
    }

    std::string summary() const override { return simulation_.summary(); }

    Value saved() const override { return simulation_.saved(); }
    void set_saved(const Value& saved) override { simulation_.set_saved(saved); }
    bool uses_pointer() const override { return simulation_.rules().mentions("pointer"); }

    const Scriptable* scriptable() const override { return this; }
    const Inspectable* inspectable() const override { return this; }

    Vec2 bearing(int player, Vec2 point) const override {
        const std::optional<Vec3> from = position(player);
        if (!from) {
            throw Error("steer needs to know which object is the player",
                        player == 0 ? "name it \"player\", or have the camera follow it"
                                    : fmt::format("name it \"player{}\"", player + 1));
        }
        const Vec3 way = turned(Vec3{point.x, point.y, 0} - *from, sin_cos(-camera().heading));
        return {way.x, simulation_.rules().is_flat() ? -way.y : way.y};
    }

    std::vector<DebugPage> debug_pages(int /*player*/) const override {
        std::vector<DebugPage> pages;
        add_debug_pages(pages, simulation_.rules(), simulation_.state());
        return pages;
    }

    std::optional<Vec3> position(int player) const override {
        const Store& store = simulation_.store();
        const Object* object = store.find(std::string_view(fmt::format("player{}", player + 1)));
        object = object == nullptr && player == 0 ? store.find(std::string_view("player")) : object;
        if (const Object* camera = store.find(simulation_.state().camera);
            object == nullptr && camera != nullptr && player == 0) {
            object = store.find(store.get(*camera, Slot::follow));
        }
        return object != nullptr ? std::optional(store.world_pose(*object).position) : std::nullopt;
    }

    std::optional<Pick> pick(Vec3 origin, Vec3 direction) const override {
        return pick_object(simulation_.rules(), simulation_.store(), origin, direction);
    }
    const ScriptVariables* variables() const override { return &simulation_; }
    std::vector<Thing> things() const override { return things_in(simulation_.store()); }
    std::optional<ThingDetails> details(std::int64_t thing) const override {
        return details_of(simulation_.rules(), simulation_.store(), thing);
    }
    std::vector<std::string> probes_to_expect() const override { return simulation_.probes_to_expect(); }

    std::optional<std::size_t> bytes_beyond(const Game& earlier) const override {
        const auto* same_kind = dynamic_cast<const LuaGame*>(&earlier.current_level());
        return simulation_.bytes_beyond(same_kind != nullptr ? &same_kind->simulation_ : nullptr);
    }

private:
    Camera camera() const { return own_camera(simulation_.rules(), simulation_.state()); }

    /// False if the command is not for the console.
    bool try_console(int player, const std::string& command, Stage& stage, Tick& tick) {
        const std::optional<std::string_view> code = Simulation::console_code(command);
        if (!code) {
            return false;
        }
        try {
            tick.outcomes.push_back({player, command, Outcome::Result::done, undone_on_error(simulation_, [&] {
                                         return simulation_.run_console(*code, stage, tick);
                                     })});
        } catch (const Error& error) {
            tick.outcomes.push_back(refusal(player, command, error));
        }
        return true;
    }

    Simulation simulation_;
    int players_;
};

class LuaContent final : public ScriptedContent {
public:
    explicit LuaContent(std::shared_ptr<const Rules> loaded) : ScriptedContent(std::move(loaded)) {}

    std::string title() const override {
        return rules()->settings.title.empty() ? rules()->guess_place("").file : rules()->settings.title;
    }

    std::string summary() const override {
        return fmt::format("Lua game, {}, {}", counted(std::ssize(rules()->sources), "file"),
                           counted(std::ssize(rules()->catalogue.templates()), "template"));
    }

    std::unique_ptr<Game> start(const Setup& setup) const override {
        if (setup.fly || setup.spawn || setup.at) {
            throw Error(
                fmt::format("{} is a Lua game, which has no {}", title(), setup.fly ? "course to fly round" : "spawns"),
                setup.fly ? "play it: F3 gives a free camera" : "its init() says where things start");
        }
        Simulation simulation(rules());
        MapStage stage(simulation);
        simulation.set_up(setup);
        simulation.start(stage, setup.seed, seats(setup));
        return std::make_unique<LuaGame>(std::move(simulation), seats(setup));
    }

    std::unique_ptr<Game> restore(Setup setup, const Value& state) const override {
        auto game = std::make_unique<LuaGame>(Simulation(rules()), seats(setup));
        game->load(state);
        return game;
    }

    std::unique_ptr<Game> resume(const Game& old, const Setup& setup) const override {
        Simulation simulation = dynamic_cast<const LuaGame&>(old.current_level()).simulation().carried_into(rules());
        simulation.seat(seats(setup));
        return std::make_unique<LuaGame>(std::move(simulation), seats(setup));
    }

    std::vector<Control> controls(const Setup& /*setup*/) const override { return with_scripts_controls({}); }
    bool is_debug_command(std::string_view command) const override {
        return Simulation::console_code(command).has_value();
    }
    Value::Map facts() const override { return {{"levels", rules()->maps.describe()}}; }

private:
    /// A seat that nobody has gets an input that is not `present`.
    int seats(const Setup& setup) const { return std::max(setup.players, fewest_players()); }
};

} // namespace

const Api& lua_game_api() {
    static const Api api = common_api();
    return api;
}

std::shared_ptr<const Content> load_lua_game(Files& files, const std::string& path, Diagnostics& diagnostics) {
    std::shared_ptr<const Rules> rules =
        load_rules(lua_game_api(), files, std::array{ScriptName{path, {files.display_name(path)}}}, {}, diagnostics);
    return rules ? std::make_shared<LuaContent>(std::move(rules)) : nullptr;
}

} // namespace tickyard::objects
