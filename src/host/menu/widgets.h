// Small pieces that the menu's pages share. A game's own text only ever goes through "%s".
#pragma once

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

/// Shows text that can be edited, and returns what it has become when Enter is pressed.
std::optional<std::string> text_field(const std::string& label, const std::string& words);

/// Shows text, with a button that puts it on the clipboard and on standard error.
void copyable(const std::string& label, const std::string& words);

} // namespace tickyard::menu
