// Small pieces that the menu's pages share. A game's own text only ever goes through "%s".
#pragma once

#include "sim/inspectable.h"

#include <optional>
#include <string>

namespace tickyard::menu {

void text(const std::string& words);
void note(const std::string& words);

/// Shown while the last item is pointed at or has the focus.
void tooltip(const std::string& words);

/// Buttons that fill a line and then start another, as words do.
class ButtonRow {
public:
    bool button(const std::string& label, bool lit = false);

    /// The next button starts a line.
    void end() { open_ = false; }

private:
    bool open_ = false;
};

/// Shows an item if it is a label, a button, a toggle or a field. Returns the command that it was made to send, if any.
std::optional<std::string> plain_item(const DebugItem& item, ButtonRow& row);

/// Shows text, with a button that puts it on the clipboard and on standard error.
void copyable(const std::string& label, const std::string& words);

} // namespace tickyard::menu
