#pragma once

#include "review/report.h"

namespace tickyard::review {

/// Draws testers' paths, their heat and what happened to them over the level itself.
class LevelOverlay {
public:
    struct Layers {
        bool paths = true;
        bool heat = true;
        bool events = true;
    };

    explicit LevelOverlay(const Report& report);

    void draw(Scene& scene, const Game& game, Layers layers) const;

private:
    struct Markings {
        Scene paths;
        Scene heat;
        Scene events;
    };

    std::map<std::string, Markings> by_level_;
};

} // namespace tickyard::review
