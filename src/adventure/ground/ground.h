// Where a character can stand in a room, and the shortest way from one such place to another.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <vector>

namespace tickyard::adventure {

/// A closed polygon, wound either way.
using Ring = std::vector<Vec2>;

bool encloses(const Ring& ring, double x, double y);

/// Over all of a room's polygons. Linking their corners takes time with the cube of this.
inline constexpr std::size_t most_corners = 600;

/// How near each part of a room is, from 0 at the back to 1 at the front.
struct DepthMap {
    /// The part of the room that its cells' centres span.
    Vec2 low;
    Vec2 high;
    int columns = 1;
    int rows = 1;
    std::vector<float> cells{1};

    float at(Vec2 point) const;
};

class Ground {
public:
    struct Border {
        Vec2 from;
        Vec2 to;
    };

    /// A point is on it if it is inside an odd number of `walkable` and none of `blocked`. These may overlap, and
    /// where two only touch there is no way between them.
    Ground(std::vector<Ring> walkable, std::vector<Ring> blocked, DepthMap depths);

    /// Lower on the screen is nearer.
    static Ground of_polygons(Ring walkable, std::vector<Ring> blocked);

    /// Its opaque grey pixels, stretched to `size`. Darker is nearer.
    static Ground of_map(const Image& map, Vec2 size, std::vector<Ring> blocked = {});

    /// The same ground with these blocked too.
    Ground without(std::vector<Ring> blocked) const;

    bool empty() const { return borders_.empty(); }
    const std::vector<Border>& borders() const { return borders_; }
    float nearness(Vec2 point) const { return depths_.at(point); }

    /// The point itself if it is on the ground, or if there is none.
    Vec2 nearest(Vec2 point) const;

    /// The turning points of the shortest walk, and its end: the point nearest to `to` that can be reached. From off
    /// the ground it first steps onto it.
    std::vector<Vec2> route(Vec2 from, Vec2 to) const;

private:
    bool inside(double x, double y) const;
    /// On how many of its two sides the middle of a stretch has ground.
    int grounded_sides(Vec2 from, Vec2 to, double start, double end) const;
    bool sees(Vec2 from, Vec2 to) const;
    void find_borders();
    void find_corners();

    std::vector<Ring> walkable_;
    std::vector<Ring> blocked_;
    DepthMap depths_;
    /// The pieces of the polygons' sides that have ground on exactly one side.
    std::vector<Border> borders_;
    /// A shortest walk turns only at corners that jut into the ground. Each lists the others that it sees.
    std::vector<Vec2> corners_;
    std::vector<std::vector<std::size_t>> links_;
};

} // namespace tickyard::adventure
