// The colours and the labels by which a report is shown, on its plan and over the level alike.
#pragma once

#include "core/function_ref.h"
#include "solve/solve.h"

namespace tickyard::solve {

/// By `FloorCell::Status`.
inline constexpr std::array<Colour, 3> ground_colours{
    {{0.45f, 0.46f, 0.52f}, {0.25f, 0.72f, 0.45f}, {0.92f, 0.22f, 0.22f}}};
inline constexpr Colour route_colour{1, 0.88f, 0.3f};
inline constexpr Colour miss_colour{0.55f, 0.75f, 1};
inline constexpr Colour breach_colour{1, 0.4f, 0.9f};
inline constexpr Colour fall_colour{1, 0.58f, 0.15f};

/// A finding as it shows in one level.
struct Marking {
    Colour colour;
    std::string label;
    /// Where the label goes, if in this level.
    std::optional<Vec3> at;
    /// Its route, which is broken at each respawn.
    std::vector<Line> lines;
};

std::vector<Marking> markings_of(const Report& report, const Plan& plan);

/// See-through squares on the ground of a 3D level.
void add_squares(Scene& scene, std::span<const Vec3> places, float side, Colour tint);

/// Adds the draws, the sprites, the lines and the labels of `markings`.
void add_markings(Scene& scene, const Scene& markings);

/// Draws a report's findings over the level itself.
class ReportOverlay {
public:
    explicit ReportOverlay(const Report& report);

    void draw(Scene& scene, const Game& game) const;

private:
    std::map<std::string, Scene> by_level_;
};

} // namespace tickyard::solve
