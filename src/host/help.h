#pragma once

#include "host/bindings.h"

namespace tickyard {

/// What decides which of the window's own keys are listed.
struct HelpContext {
    bool flat = false;
    bool online = false;
    bool editable = false;
    bool release = false;
    bool uses_pointer = false;
    bool has_feedback = false;
};

/// The F1 page: a game's controls, then the window's own keys.
Overlay help_page(const std::string& title, std::span<const Control> controls, const KeyMap& keys, HelpContext context);

Overlay editing_help_page();

/// A short line in the corner.
Overlay help_reminder(std::string_view text, float raised);

} // namespace tickyard
