#pragma once

#include "sand/world.h"
#include "sim/interface.h"

namespace tickyard::sand {

/// All that an open editor remembers. None of it is trusted to be still true of the game.
struct EditorState {
    PerkSlot cursor;
    /// Where the perk that has been picked up was, and what it was.
    std::optional<PerkSlot> lifted;
    std::string lifted_id;
    /// The mouse is over the icon of the cursor's ability, and not over a slot.
    bool on_ability = false;
    /// It opened by itself, for a perk that was taken. The player may still be busy with the game.
    bool unasked = false;
    /// The player has moved the editor's cursor or lifted a perk.
    bool in_use = false;

    /// Forgets whatever no longer holds for this loadout.
    void fit_to(const Loadout& loadout);
};

/// Whether the button that splits a perk is left to the game, where it opens a chest.
bool leaves_triangle_to_game(const EditorState& editing, const World& world, std::size_t seat);

/// The slot under the mouse. Over an ability's own icon it is slot -1.
std::optional<PerkSlot> socket_under_mouse(const Loadout& loadout, std::size_t seat, const DeviceState& device_state);

void draw_editor(Scene& scene, const World& world, std::size_t seat, const EditorState& editing,
                 const DeviceState& device_state);

/// The button for the chest or the ability that is in a player's reach, if there is one.
void draw_reach_prompt(Scene& scene, const World& world, std::size_t seat, const DeviceState& device_state);

/// For a player whose editor is shut: how to open it.
void draw_editor_prompt(Scene& scene, const World& world, std::size_t seat, const DeviceState& device_state);

} // namespace tickyard::sand
