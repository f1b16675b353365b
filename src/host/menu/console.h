#pragma once

#include "host/session.h"

namespace tickyard::menu {

/// The transcript, and a line to type on. Up and Down bring back earlier lines.
class Console {
public:
    void show(const DebugItem& item, Session& session);

private:
    void show_transcript(const Transcript& transcript, const std::string& help);

    std::array<char, 2048> line_{};
    std::vector<std::string> history_;
    /// How many lines back Up has gone.
    std::size_t recalled_ = 0;
    std::uint64_t entries_seen_ = 0;
    int last_frame_ = -2;
};

} // namespace tickyard::menu
