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
    /// `corner` is the anchor of their top right. They go below `message` if they would reach down into it.
    Overlay overlay(Vec2 screen, const Overlay& message = {}, Vec2 corner = {1, 0}) const;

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

} // namespace tickyard
