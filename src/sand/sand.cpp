#include "sand/sand.h"

#include "core/text.h"
#include "objects/scripted_content.h"
#include "sand/commands.h"
#include "sand/editor/editor.h"
#include "sand/script/sand_api.h"
#include "sand/world.h"
#include "sim/flat.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

using Kind = Control::Kind;

class SandContent final : public objects::ScriptedContent {
public:
    explicit SandContent(std::shared_ptr<const Design> design)
        : ScriptedContent(kind(), design->scripts, design->title, design->id), design_(std::move(design)) {
        const Level& level = first_level();
        info_.summary = fmt::format("sand level, {} x {}, {}{}", level.size.x, level.size.y,
                                    counted(std::ssize(design_->materials->all()), "material"),
                                    design_->project ? fmt::format("; LDtk {} project, {}", design_->project->version,
                                                                   counted(std::ssize(design_->levels), "level"))
                                                     : "");
        info_.keys = keys();
        if (design_->project) {
            info_.facts = {{"levels", describe_levels(*design_->project)}};
        }
        if (!is_sandbox()) {
            info_.make_interface = make_editor;
        }
    }

    std::unique_ptr<Game> start(const Setup& setup) const override {
        if (setup.fly || setup.spawn) {
            throw Error(fmt::format("{} is a sand level, which has no {}", info_.title,
                                    setup.fly ? "course to fly round" : "named spawns"),
                        setup.fly ? "play it" : "give a place with --at X,Y,0");
        }
        World world(design_, setup.players);
        world.set_up(setup);
        world.start(setup.level ? design_->level_named(*setup.level) : design_->first_level, setup.seed,
                    World::Kit::fresh);
        for (Player& player : world.state.players) {
            if (setup.at) {
                put_near(player.body.box, Area::about(flat(*setup.at), player.body.box.area.size()), world.state.atoms);
            }
        }
        return std::make_unique<World>(std::move(world));
    }

    std::unique_ptr<Game> restore(Setup setup, const Value& state) const override {
        auto game = std::make_unique<World>(design_, setup.players);
        game->load(state);
        return game;
    }

    std::unique_ptr<Game> resume(const Game& old, const Setup& setup) const override {
        return std::make_unique<World>(World::in(old)->carried_into(design_, setup.players));
    }

    std::vector<Control> controls(const Setup& /*setup*/) const override {
        std::vector<Control> own{{Kind::left_stick, {}, "run and swim"},
                                 {Kind::right_stick, {}, "aim; also the mouse"},
                                 {Kind::button, Button::cross, "jump; hold to swim up"},
                                 {Kind::button, Button::r2, "use the ability; also the left mouse button"},
                                 {Kind::button, Button::l1, "the ability before"},
                                 {Kind::button, Button::r1, "the next ability"},
                                 {Kind::button, Button::square, "reload"},
                                 {Kind::button, Button::triangle, "open a chest, or swap abilities"},
                                 {Kind::button, Button::select, "edit abilities"}};
        if (is_sandbox()) {
            own = {{Kind::left_stick, {}, "move the brush, as the mouse does"},
                   {Kind::right_stick, {}, "look round a large world"},
                   {Kind::button, Button::r2, "paint; also the left mouse button"},
                   {Kind::button, Button::l2, "erase; also the right mouse button"},
                   {Kind::button, Button::l1, "the material before"},
                   {Kind::button, Button::r1, "the next material"},
                   {Kind::button, Button::pad_up, "a larger brush"},
                   {Kind::button, Button::pad_down, "a smaller brush"},
                   {Kind::button, Button::square, "drop a crate"},
                   {Kind::button, Button::circle, "set alight"},
                   {Kind::button, Button::triangle, "explode"}};
            std::erase_if(own, [&](const Control& control) {
                const bool chooses = control.button == Button::l1 || control.button == Button::r1;
                return design_->brush.barred.has(control.button) || (chooses && design_->brush.palette.size() < 2);
            });
        }
        return with_scripts_controls(std::move(own));
    }

private:
    std::vector<KeyChoice> keys() const {
        std::vector<KeyChoice> keys{
            {Button::cross, "space"}, {Button::square, "x"}, {Button::triangle, "c"}, {Button::select, "tab"}};
        if (is_sandbox()) {
            keys = {{Button::square, "c"},
                    {Button::circle, "v"},
                    {Button::triangle, "b"},
                    {Button::pad_down, "1"},
                    {Button::pad_up, "2"}};
        }
        return with_scripts_keys(std::move(keys));
    }

    const Level& first_level() const { return design_->levels[design_->first_level]; }
    bool is_sandbox() const { return first_level().fewest_players == 0; }

    std::shared_ptr<const Design> design_;
};

std::shared_ptr<const Content> load_sand_game(Files& files, const std::string& path, Diagnostics& diagnostics) {
    std::shared_ptr<const Design> design = load_design(files, path, diagnostics);
    return design ? std::make_shared<SandContent>(std::move(design)) : nullptr;
}

} // namespace

const objects::Kind& kind() {
    static const objects::Kind sand{.name = "sand",
                                    .noun = "sand level",
                                    .endings = {".yaml", ".yml", ".ldtk"},
                                    .load = load_sand_game,
                                    .commands = commands(),
                                    .how_to_add_script = "add script: FILE.lua, even an empty one",
                                    .add_api = add_sand_api};
    return sand;
}

} // namespace tickyard::sand
