#include "objects/scripted_content.h"
#include "objects/world.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

/// A whole fifth kind of game: a tank that fills by one on each tick.
const objects::Kind& tank_kind();

class TankWorld final : public objects::WorldOf<TankWorld> {
public:
    explicit TankWorld(std::shared_ptr<const objects::LoadedScripts> scripts)
        : WorldOf(tank_kind(), std::move(scripts)) {
        start_scripts(0);
    }

    int rate() const override { return 60; }
    void view(Scene& scene, const Viewer& viewer) const override { draw_canvas(scene, viewer); }
    std::optional<Vec3> position(int /*player*/) const override { return std::nullopt; }
    Vec2 bearing(int /*player*/, Vec2 /*point*/) const override { return {}; }

    void load(const Value& saved) override {
        SetAside set_aside;
        restore_scripts(saved, set_aside, 0, {});
        litres = static_cast<int>(saved.child("litres")->number());
    }

    int litres = 0;

private:
    int player_count() const override { return 1; }
    void end_tick(Tick& /*tick*/) override { ++litres; }
    Value::Map save_own() const override { return {{"litres", litres}}; }
    void hash_own(Hasher& hasher) const override { hash_into(hasher, litres); }

    std::optional<Value> own_probe(std::string_view path) const override {
        return probe_branches(path, {{"litres", [&] { return Value(litres); }}});
    }
};

class TankContent final : public objects::ScriptedContent {
public:
    explicit TankContent(std::shared_ptr<const objects::LoadedScripts> scripts)
        : ScriptedContent(tank_kind(), std::move(scripts), "Tank", "") {}

    std::unique_ptr<Game> start(const tickyard::Setup& /*setup*/) const override {
        return std::make_unique<TankWorld>(scripts());
    }
    std::vector<Control> controls(const tickyard::Setup& /*setup*/) const override { return with_scripts_controls({}); }
};

bool drain_tank(TankWorld& world, const objects::CommandCall& call) {
    if (!call.arguments.empty()) {
        throw Error(fmt::format("write {}", call.usage));
    }
    return std::exchange(world.litres, 0) != 0;
}

const objects::Kind& tank_kind() {
    static const objects::Kind kind{.name = "tank",
                                    .noun = "tank",
                                    .commands = {{"drain", "Empties the tank.", drain_tank}},
                                    .how_to_add_script = "name one"};
    return kind;
}

/// It has no script if `lua` is empty.
std::shared_ptr<const Content> tank_with(const std::string& lua) {
    MemoryFiles files({{"a.lua", lua}});
    Diagnostics diagnostics;
    return std::make_shared<TankContent>(
        lua.empty()
            ? nullptr
            : load_scripts_from(tank_kind().api, files, std::array{objects::ScriptName{"a.lua"}}, {}, diagnostics));
}

Outcome tell(Game& game, const std::string& command) {
    JobPool alone(1);
    Tick tick{alone};
    game.step(std::array{Input{.commands = {command}}}, tick);
    return tick.outcomes.at(0);
}

TEST(World, ANewKindGetsScriptsSavesHashesAndProbes) {
    const auto content = tank_with(R"(local ticks = 0
        function step() ticks = ticks + 1 state.twice = 2 * ticks end
        function draw(canvas) canvas:text("tick " .. ticks, { 0, 0 }) end)");
    const std::unique_ptr<Game> game = content->start({});
    tell(*game, "lua 1");
    const std::unique_ptr<Game> restored = content->restore({}, game->save());
    EXPECT_EQ(restored->hash(), game->hash());
    EXPECT_EQ(tell(*restored, "lua ticks").reason, "1");
    EXPECT_NE(restored->hash(), game->hash());
    EXPECT_EQ(restored->probe("litres"), Value(2));
    EXPECT_EQ(restored->probe("state.twice"), Value(4));
    Scene scene;
    restored->view(scene, {});
    EXPECT_EQ(scene.overlays.at(0).texts.at(0).text, "tick 2");
}

TEST(World, OneTableRunsCommandsGuardsThemOnlineAndListsThem) {
    const auto content = tank_with("");
    const std::unique_ptr<Game> game = content->start({});
    EXPECT_EQ(tell(*game, "drain").result, Outcome::Result::ignored);
    EXPECT_EQ(tell(*game, "DRAIN").result, Outcome::Result::done);
    EXPECT_EQ(tell(*game, "drain all").reason, "write drain");
    EXPECT_THAT(tell(*game, "dran").reason, HasSubstr("did you mean 'drain'?"));
    EXPECT_EQ(tell(*game, "lua 1").reason, "this tank has no script (name one)");
    EXPECT_TRUE(content->info().is_debug_command("Drain now"));
    EXPECT_FALSE(content->info().is_debug_command("jump"));
    EXPECT_THAT(game->inspectable()->debug_pages(0).back().items.back().label, HasSubstr("Empties the tank."));
    EXPECT_THAT(objects::command_reference(std::array{&tank_kind()}),
                HasSubstr("| `drain` | Empties the tank. | Yes |"));
}

TEST(World, DrawMayRelyOnWhatStepSets) {
    const std::unique_ptr<Game> game = tank_with(R"(function step() state.n = not state.n and 1 or nil end
        function draw(canvas) canvas:text("n " .. state.n, { 0, 0 }) end)")
                                           ->start({});
    EXPECT_NO_THROW(game->rehearse_view());
    tell(*game, "drain");
    EXPECT_NO_THROW(game->rehearse_view());
    tell(*game, "drain");
    EXPECT_THROW(game->rehearse_view(), Error);
}

TEST(World, ACallbackCountsFromTheMomentThatItIsDefined) {
    const std::unique_ptr<Game> game = tank_with("state.word = 'on_command'")->start({});
    EXPECT_EQ(tell(*game, "jump").result, Outcome::Result::refused);
    tell(*game, "lua _G['on_' .. 'command'] = function(_, command) state.word = command end");
    EXPECT_EQ(tell(*game, "jump").result, Outcome::Result::done);
    EXPECT_EQ(game->probe("state.word"), Value("jump"));
}

} // namespace
} // namespace tickyard::testing
