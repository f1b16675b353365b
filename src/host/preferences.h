#pragma once

#include "host/session.h"
#include "host/window.h"

namespace tickyard {

/// The defaults if there is no such file. Throws an Error if it is damaged.
Preferences read_preferences(const std::filesystem::path& file);

/// Preferences after a request. A request to quit changes none.
Preferences changed_by(Preferences preferences, const WindowRequest& request);

/// Music is what goes on and is the same everywhere. All other sounds are effects.
void apply_volumes(const Preferences& preferences, Scene& scene, std::span<Sound> events);

/// Keeps the preferences of the game that a session plays on disk, and the window in line with them.
class PreferencesSync {
public:
    const Preferences& preferences() const { return now_; }

    /// Once a frame, with what its ticks have asked for.
    void update(Session& session, const Window& window, std::span<const WindowRequest> requests);

private:
    std::filesystem::path file_;
    Preferences now_;
    Preferences written_;
    /// A change of full screen takes some frames to show, so only a change in this counts as the player's doing.
    bool seen_full_screen_ = false;
};

} // namespace tickyard
