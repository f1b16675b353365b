#pragma once

#include "sand/view/card.h"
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

    /// Forgets whatever no longer holds for this loadout.
    void fit_to(const Loadout& loadout);
};

/// The slot under the mouse. Over an ability's own icon it is slot -1.
std::optional<Socket> socket_under_mouse(const Loadout& loadout, std::size_t seat, const Hands& hands);

void draw_editor(Scene& scene, const World& world, std::size_t seat, const Editing& editing, const Hands& hands);

/// For a player whose editor is shut: how to open it, and what is in reach.
void draw_prompts(Scene& scene, const World& world, std::size_t seat, const Hands& hands);

} // namespace tickyard::sand
