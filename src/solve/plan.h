// Draws a course's report as a map.
#pragma once

#include "solve/solve.h"

namespace tickyard::solve {

/// From above, with +y at the top, and with a key. It is for a renderer to draw at the size of its camera's `pixels`.
Scene plan_of(const Report& report, const std::string& title);

/// Draws the same findings over the level itself.
class ReportOverlay {
public:
    explicit ReportOverlay(const Report& report);

    void draw(Scene& scene) const;

private:
    std::vector<Draw> ground_;
    std::vector<Line> lines_;
    std::vector<Label> labels_;
};

} // namespace tickyard::solve
