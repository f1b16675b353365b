#pragma once

#include "core/diagnostics.h"
#include "tickyard/sim/scene.h"

#include <deque>

namespace tickyard {

/// Short messages in the corner of the window, which fade by themselves.
class Notices {
public:
    void say(std::string text) { add(std::move(text), false); }
    void warn(std::string text) { add(std::move(text), true); }

    /// The same as `say`, and on standard error too: for a path that someone will want to copy.
    void announce(std::string text, bool bad = false);

    void withdraw(std::string_view text);

    void age(double seconds);
    /// `corner` is the anchor of their top right.
    Overlay overlay(Vec2 corner = {1, 0}) const;

    /// Empty if there is none.
    std::string latest() const { return notices_.empty() ? "" : notices_.back().text; }

private:
    struct Notice {
        std::string text;
        bool bad;
        double seconds_left;
    };

    void add(std::string text, bool bad);

    std::deque<Notice> notices_;
};

/// Without the quoted line and the hint.
std::string one_line(const Diagnostic& diagnostic);
std::string one_line(const Error& error);

std::optional<Error> first_error(const Diagnostics& diagnostics);

/// The first few errors, to be shown over the game, and what can be done about them.
Overlay error_panel(const Diagnostics& diagnostics, std::string_view advice, bool beside_menu);

/// In the middle of the window. Paragraphs that are empty are left out.
Overlay message_panel(std::string heading, const std::vector<std::string>& paragraphs);

} // namespace tickyard
