#pragma once

#include "sim/inspectable.h"
#include "tickyard/sim/game.h"

namespace tickyard::menu {

/// The inspector: a list of a game's things, one of which is chosen.
class InspectorPage {
public:
    void select(std::int64_t thing) {
        selected_ = thing;
        scroll_to_it_ = true;
    }

    /// Shows the list, and returns what there is to show of the chosen one.
    std::vector<DebugItem> show(const Game& game);

    /// Its outline.
    void draw(const Game& game, Scene& scene) const;

private:
    std::optional<InspectorDetails> details(const Game& game) const;

    std::array<char, 128> filter_{};
    std::optional<std::int64_t> selected_;
    bool scroll_to_it_ = false;
};

} // namespace tickyard::menu
