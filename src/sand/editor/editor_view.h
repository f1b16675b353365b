#pragma once

#include "sand/world.h"
#include "sim/interface.h"

namespace tickyard::sand {

/// All that an open editor remembers. None of it is trusted to be still true of the game.
struct Editing {
    Socket cursor;
    /// Where the perk that has been picked up was, and what it was.
    std::optional<Socket> lifted;
    std::string lifted_id;
    /// The mouse is over the icon of the cursor's ability, and not over a slot.
    bool on_ability = false;
    /// It opened by itself, for a perk that was taken. The player may still be busy with the game.
    bool unasked = false;
    /// He has moved its cursor or lifted a perk.
    bool in_use = false;

    /// Forgets whatever no longer holds for this loadout.
    void fit_to(const Loadout& loadout);
};

/// Whether the button that splits a perk is left to the game, where it opens a chest.
bool leaves_triangle_to_game(const Editing& editing, const World& world, std::size_t seat);

/// The slot under the mouse. Over an ability's own icon it is slot -1.
std::optional<Socket> socket_under_mouse(const Loadout& loadout, std::size_t seat, const Hands& hands);

void draw_editor(Scene& scene, const World& world, std::size_t seat, const Editing& editing, const Hands& hands);

/// The button for the chest or the ability that is in a player's reach, if there is one.
void draw_reach_prompt(Scene& scene, const World& world, std::size_t seat, const Hands& hands);

/// For a player whose editor is shut: how to open it.
void draw_editor_prompt(Scene& scene, const World& world, std::size_t seat, const Hands& hands);

} // namespace tickyard::sand
