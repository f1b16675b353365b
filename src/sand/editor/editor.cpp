#include "sand/editor/editor.h"

#include "sand/editor/editor_view.h"
#include "sand/world.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

/// Ticks before a held direction repeats, and between its repeats.
constexpr int repeat_delay = 18;
constexpr int repeat_gap = 6;

/// Null if the game has no such player in play.
const World* world_with(const Game& game, int player) {
    const World* sand = World::in(game);
    const bool playing = sand != nullptr && player < std::ssize(sand->state.players) &&
                         sand->state.players[static_cast<std::size_t>(player)].is_in_play();
    return playing ? sand : nullptr;
}

/// Right and down, from the d-pad or the right stick.
Cell direction_of(const Input& input) {
    const auto axis = [&](Button less, Button more, int percent) {
        return sign_of((input.buttons.has(more) ? 1 : 0) - (input.buttons.has(less) ? 1 : 0) + percent / 60);
    };
    return {axis(Button::pad_left, Button::pad_right, input.right.x),
            axis(Button::pad_up, Button::pad_down, -input.right.y)};
}

class Editor final : public Interface {
public:
    void take(const Game& game, int player, const DeviceState& device_state, Input& input) override {
        const Buttons before = std::exchange(held_, input.buttons);
        const Buttons pressed = held_.without(before);
        const bool mouse_moved = std::exchange(mouse_, device_state.mouse) != device_state.mouse;
        // A mouse that has been put aside must not aim.
        input.pointer = device_state.device == Device::mouse ? input.pointer : std::nullopt;

        const World* world = world_with(game, player);
        if (world == nullptr) {
            close();
            perks_seen_.reset();
            return;
        }
        const auto seat = static_cast<std::size_t>(player);
        const Player& self = world->state.players[seat];
        const bool was_open = editing_.has_value();
        open_or_close(self, pressed);
        const bool shares_triangle = editing_ && leaves_triangle_to_game(*editing_, *world, seat);
        if (editing_ && was_open) {
            editing_->fit_to(self.loadout);
            const std::optional<PerkSlot> pointed = socket_under_mouse(self.loadout, seat, device_state);
            move_cursor(self.loadout, direction_of(input));
            if (device_state.device == Device::mouse) {
                use_mouse(self.loadout, pointed, mouse_moved, pressed, before.without(held_), input);
            }
            // The triggers are the mouse's two buttons, which have had their turn.
            const bool triggers = device_state.device != Device::mouse;
            // Somebody who is still firing has not asked to move a perk.
            const bool attends = editing_->in_use || !editing_->unasked;
            if (pressed.has(Button::square) || (triggers && attends && pressed.has(Button::r2))) {
                lift_or_put(self.loadout, input);
            } else if ((pressed.has(Button::triangle) && !shares_triangle) || (triggers && pressed.has(Button::l2))) {
                split(self.loadout, input);
            }
        }
        withhold(input, was_open || editing_, shares_triangle);
    }

    void draw(Scene& scene, const Game& game, int player, const DeviceState& device_state) const override {
        const World* world = world_with(game, player);
        const auto seat = static_cast<std::size_t>(player);
        if (world == nullptr) {
            return;
        }
        if (const Loadout& loadout = world->state.players[seat].loadout; editing_ && !loadout.weapons.empty()) {
            // A rewind changes the game with no tick.
            EditorState editing = *editing_;
            editing.fit_to(loadout);
            draw_editor(scene, *world, seat, editing, device_state);
        } else {
            draw_editor_prompt(scene, *world, seat, device_state);
        }
        if (!editing_ || leaves_triangle_to_game(*editing_, *world, seat)) {
            draw_reach_prompt(scene, *world, seat, device_state);
        }
    }

    bool is_open() const override { return editing_.has_value(); }
    bool close() override { return std::exchange(editing_, std::nullopt).has_value(); }

private:
    void open_or_close(const Player& self, Buttons pressed) {
        const bool took_perk = perks_seen_ && self.perks_taken > *perks_seen_;
        perks_seen_ = self.perks_taken;
        const bool armed = !self.loadout.weapons.empty();
        if (armed && editing_ && editing_->lifted && pressed.has(Button::circle)) {
            editing_->lifted.reset();
        } else if (!armed || (editing_ && (pressed.has(Button::select) || pressed.has(Button::circle)))) {
            close();
        } else if (!editing_ && (took_perk || pressed.has(Button::select))) {
            editing_ = {.cursor = took_perk ? self.newest_perk : PerkSlot{static_cast<int>(self.loadout.chosen), 0},
                        .unasked = took_perk};
            // A stick that was aiming has to be let go before it moves the cursor.
            pushed_ticks_ = -1;
        }
    }

    void move_cursor(const Loadout& loadout, Cell way) {
        if (way == Cell{} || pushed_ticks_ < 0) {
            pushed_ticks_ = way == Cell{} ? 0 : -1;
            return;
        }
        const int ticks = std::exchange(pushed_, way) == way ? pushed_ticks_ : 0;
        pushed_ticks_ = ticks + 1;
        if (ticks == 0 || (ticks >= repeat_delay && ticks % repeat_gap == 0)) {
            const auto wrapped = [](int place, std::size_t count) {
                return (place + static_cast<int>(count)) % static_cast<int>(count);
            };
            PerkSlot& cursor = editing_->cursor;
            cursor = {wrapped(cursor.ability + way.y, loadout.weapons.size()),
                      wrapped(cursor.slot + way.x, perk_slots)};
            editing_->on_ability = false;
            editing_->in_use = true;
        }
    }

    /// A drag and two clicks both move a perk.
    void use_mouse(const Loadout& loadout, std::optional<PerkSlot> pointed, bool moved, Buttons pressed,
                   Buttons released, Input& input) {
        EditorState& editing = *editing_;
        const bool on_slot = pointed && pointed->slot >= 0;
        if (pointed && (moved || pressed.has(Button::r2) || pressed.has(Button::l2))) {
            editing.cursor = {pointed->ability, std::max(pointed->slot, 0)};
            editing.on_ability = !on_slot;
        }
        const bool drops = released.has(Button::r2) && editing.lifted && pointed != editing.lifted;
        if (on_slot && (pressed.has(Button::r2) || drops)) {
            lift_or_put(loadout, input);
        } else if (pressed.has(Button::r2) || drops) {
            editing.lifted.reset();
        } else if (on_slot && pressed.has(Button::l2)) {
            split(loadout, input);
        }
    }

    void lift_or_put(const Loadout& loadout, Input& input) {
        EditorState& editing = *editing_;
        const PerkSlot to = editing.cursor;
        if (const std::optional<PerkSlot> from = std::exchange(editing.lifted, std::nullopt)) {
            if (*from != to) {
                input.commands.push_back(fmt::format("move-perk {} {} {} {}", from->ability + 1, from->slot + 1,
                                                     to.ability + 1, to.slot + 1));
            }
        } else if (const Stack* stack = loadout.at(to)) {
            editing.lifted = to;
            editing.lifted_id = stack->id;
            editing.in_use = true;
        }
    }

    void split(const Loadout& loadout, Input& input) {
        const PerkSlot at = editing_->cursor;
        if (const Stack* stack = loadout.at(at); !editing_->lifted && stack != nullptr && stack->level > 1) {
            input.commands.push_back(fmt::format("split-perk {} {}", at.ability + 1, at.slot + 1));
        }
        editing_->lifted.reset();
    }

    /// While it is open, a player can only run and jump. A button that was the editor's stays so until it is let go.
    void withhold(Input& input, bool open, bool shares_triangle) {
        Buttons ours = open ? held_ : Buttons{static_cast<std::uint16_t>(withheld_.bits & held_.bits)};
        ours.set(Button::cross, false);
        ours.set(Button::triangle, ours.has(Button::triangle) && (!shares_triangle || withheld_.has(Button::triangle)));
        withheld_ = ours;
        input.buttons = input.buttons.without(ours);
        if (open) {
            input.right = {};
            input.pointer.reset();
        }
    }

    std::optional<EditorState> editing_;
    std::optional<std::uint32_t> perks_seen_;
    Buttons held_;
    Buttons withheld_;
    Vec2 mouse_;
    Cell pushed_;
    int pushed_ticks_ = 0;
};

} // namespace

void EditorState::fit_to(const Loadout& loadout) {
    cursor.ability = std::clamp(cursor.ability, 0, std::max(static_cast<int>(loadout.weapons.size()) - 1, 0));
    cursor.slot = std::clamp(cursor.slot, 0, static_cast<int>(perk_slots) - 1);
    if (const Stack* stack = lifted ? loadout.at(*lifted) : nullptr; stack == nullptr || stack->id != lifted_id) {
        lifted.reset();
    }
}

std::unique_ptr<Interface> make_editor() {
    return std::make_unique<Editor>();
}

} // namespace tickyard::sand
