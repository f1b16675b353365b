#pragma once

#include "timeline/input_script.h"

namespace tickyard {

/// Makes the players let go of everything after the input script's last frame, for a game that then goes on.
inline void release_at_end(InputScript& script, int players) {
    action::Release everything{{.buttons = {0xffff}}};
    for (const InputEvent& event : script.events) {
        if (const auto* press = std::get_if<action::Press>(&event.action)) {
            everything.actions.insert(everything.actions.end(), press->actions.begin(), press->actions.end());
        }
    }
    for (int player = 0; player < players; ++player) {
        const auto add = [&](int frames, const auto& last) {
            script.events.push_back(
                {.timing = InputEvent::Timing::after, .frames = frames, .player = player, .action = last});
        };
        add(player == 0 ? 1 : 0, action::SetStick{true, {}});
        add(0, action::SetStick{false, {}});
        add(0, everything);
    }
}

} // namespace tickyard
