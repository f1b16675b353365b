#pragma once

#include "sim/inspectable.h"
#include "sim/lens.h"
#include "tickyard/sim/game.h"

namespace tickyard::menu {

/// What a click in the world does: it selects a shape, or puts down an end of the ruler.
class MeasurePage {
public:
    /// `point` runs from (0, 0) at the picture's top left to (1, 1).
    void click(const Game& game, const Lens& lens, Vec2 point);

    void show(const Game& game, const Lens& lens);

    /// The outline, the ruler and its length.
    void draw(Scene& scene, const Lens& lens) const;

    /// For when the shapes have changed.
    void forget_selection() { selected_.reset(); }

private:
    bool ruler_ = false;
    std::optional<Pick> selected_;
    std::vector<Vec3> ends_;
};

} // namespace tickyard::menu
