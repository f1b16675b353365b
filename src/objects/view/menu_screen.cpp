// Joins a game's menus to its picture and its players.
#include "core/transformed.h"
#include "objects/api/menus.h"
#include "objects/view/effects.h"
#include "objects/view/sheets.h"
#include "ui/menu_layout.h"

namespace tickyard::objects {
namespace {

ui::MenuInput menu_input_of(const ScriptContext& context, std::size_t player, const Input& input,
                            const Camera& camera) {
    const auto pressed = [&](std::string_view action) {
        return input.holds(action) && std::ranges::count(context.state.held_actions[player], action) == 0;
    };
    const bool drags = input.pointer && input.buttons.has(Button::r2);
    return {.player = static_cast<int>(player),
            .x = context.nudges.at(player).x,
            .y = -context.nudges.at(player).y,
            .wheel = input.wheel,
            .accept = pressed("accept"),
            .back = pressed("back"),
            .submit = pressed("submit"),
            .click = drags && !context.state.held[player].has(Button::r2),
            .erase = input.holds("erase"),
            .drag = drags,
            .pointer = input.pointer ? std::optional(input.pointer->units() + camera.pointer_origin) : std::nullopt,
            .text = input.text};
}

} // namespace

void operate_menus(ScriptContext& context, std::span<const Input> inputs, std::span<const Camera> cameras) {
    for (ui::Menu& menu : std::exchange(context.state.menus, {})) {
        std::vector<ui::MenuInput> own;
        for (std::size_t player = 0; player < inputs.size(); ++player) {
            if (menu.is_for(static_cast<int>(player))) {
                own.push_back(menu_input_of(context, player, inputs[player], cameras[player]));
            }
        }
        ui::MenuEvent event = ui::operate(menu, context.scripts.assets.font(menu.style.font).get(), own, context.rate);
        context.last_menus.emplace_back(std::move(menu), std::move(event));
    }
}

void settle_menus(ScriptContext& context) {
    for (ui::Menu& menu : context.state.menus) {
        menu.cursor.focus = ui::MenuLayout(menu, context.scripts.assets.font(menu.style.font).get()).focus;
    }
}

void draw_menus(Scene& scene, const Viewer& viewer, const LoadedScripts& scripts, const ObjectState& state) {
    for (const ui::Menu& menu : state.menus) {
        const std::vector<Panel> icons = transformed(menu.widgets, [&](const ui::Widget& widget) {
            return panel_of({.image = widget.image, .frame = widget.frame, .frame_size = widget.frame_size},
                            scripts.assets);
        });
        Panel plate = panel_of({.image = menu.style.image}, scripts.assets);
        const auto [left, top] = menu.style.top_left_border;
        const auto [right, bottom] = menu.style.bottom_right_border;
        plate.effects = std::make_shared<Effects>(Effects{.slice = {left, top, right, bottom}});
        Overlay& overlay = scene.overlays.emplace_back(Overlay{.in_picture = scripts.is_flat()});
        constexpr int blink_ticks = 30;
        ui::paint(menu, scripts.assets.font(menu.style.font), viewer.preferences, std::move(plate), icons,
                  state.tick / blink_ticks % 2 == 0, ui::Painter(overlay, {{0.5f, 0.5f}, menu.screen * -0.5f}));
        if (viewer.lists_targets && menu.is_for(viewer.player)) {
            for (TapTarget& target :
                 ui::targets_of(menu, scripts.assets.font(menu.style.font).get(), viewer.preferences)) {
                target.pointer = target.pointer - scene.camera.pointer_origin;
                scene.targets.push_back(std::move(target));
            }
        }
    }
}

Value menu_probe(const ObjectState& state) {
    const ui::Menu none;
    const ui::Menu& menu = state.menus.empty() ? none : state.menus.back();
    return Value::Map{
        {"open", !state.menus.empty()},
        {"title", menu.title},
        {"focus", menu.focused() != nullptr ? menu.focused()->label : ""},
        {"rows", transformed(menu.widgets, [](const ui::Widget& widget) { return Value(widget.label); })}};
}

} // namespace tickyard::objects
