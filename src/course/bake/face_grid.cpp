#include "course/bake/face_grid.h"

namespace tickyard::course {
namespace {

/// Cells a side in one job.
constexpr int largest_rect = 16;

/// How far a merged tile's colour may stray from that of the vertices it drops: about one step in 255.
constexpr float colour_tolerance = 0.005f;

int cells_along(Vec3 side, Vec3 opposite, float edge) {
    return std::max(1, static_cast<int>(std::ceil(std::max(length(side), length(opposite)) / edge - 1e-3f)));
}

float largest_part(Vec3 v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

/// Something for each vertex of a rectangle.
template <class T>
class Grid {
public:
    template <class Make>
    Grid(CellRect rect, const Make& make) : span_(rect) {
        for (int row = rect.bottom; row <= rect.top; ++row) {
            for (int column = rect.left; column <= rect.right; ++column) {
                values_.push_back(make(column, row));
            }
        }
    }

    /// Outside the rectangle it gives the nearest vertex inside.
    T operator()(int column, int row) const {
        column = std::clamp(column, span_.left, span_.right);
        row = std::clamp(row, span_.bottom, span_.top);
        const int index = (row - span_.bottom) * (span_.columns() + 1) + column - span_.left;
        return values_[static_cast<std::size_t>(index)];
    }

private:
    CellRect span_;
    std::vector<T> values_;
};

/// Halves a rectangle, across whichever way its colours bend more, until its corners alone would do.
void cover(CellRect rect, const Grid<Vec3>& at, std::vector<Tile>& tiles) {
    Tile tile{rect, {}};
    std::ranges::transform(rect.corners(), tile.colours.begin(),
                           [&](auto corner) { return at(corner.first, corner.second); });
    float across = 0;
    float along = 0;
    for (int row = rect.bottom; row <= rect.top; ++row) {
        for (int column = rect.left; column <= rect.right; ++column) {
            const float s = static_cast<float>(column - rect.left) / static_cast<float>(rect.columns());
            const float t = static_cast<float>(row - rect.bottom) / static_cast<float>(rect.rows());
            across = std::max(across, largest_part(at(column, row) - mix(at(rect.left, row), at(rect.right, row), s)));
            along =
                std::max(along, largest_part(at(column, row) - mix(at(column, rect.bottom), at(column, rect.top), t)));
        }
    }
    const float twist = largest_part(tile.colours[0] + tile.colours[2] - tile.colours[1] - tile.colours[3]) / 4;
    if (across + along + twist <= colour_tolerance || rect.columns() * rect.rows() == 1) {
        tiles.push_back(tile);
        return;
    }
    const bool side_by_side = rect.rows() == 1 || (rect.columns() > 1 && across >= along);
    for (const CellRect half : rect.halves(side_by_side)) {
        cover(half, at, tiles);
    }
}

} // namespace

FaceGrid::FaceGrid(const Face& face, float edge)
    : face_(face), columns_(cells_along(face.corners[1] - face.corners[0], face.corners[2] - face.corners[3], edge)),
      rows_(cells_along(face.corners[3] - face.corners[0], face.corners[2] - face.corners[1], edge)) {}

Vec3 FaceGrid::blend(const std::array<Vec3, 4>& corners, float column, float row) const {
    // Weights, not `mix`: at 0 and 1 they give the corner itself, so neighbouring faces meet exactly.
    const auto between = [](Vec3 a, Vec3 b, float t) { return a * (1 - t) + b * t; };
    const float s = column / static_cast<float>(columns_);
    return between(between(corners[0], corners[1], s), between(corners[3], corners[2], s),
                   row / static_cast<float>(rows_));
}

Vec3 FaceGrid::point(float column, float row) const {
    return blend(face_.corners, column, row);
}

Vec3 FaceGrid::normal(float column, float row) const {
    return normalised(blend(face_.normals, column, row));
}

Vec3 FaceGrid::sample_point(float column, float row) const {
    const auto inside = [](float place, int cells, Vec3 side) {
        const auto count = static_cast<float>(cells);
        const float margin = count * std::min(ray_offset / length(side), 0.25f);
        return std::clamp(place, margin, count - margin);
    };
    column = inside(column, columns_, face_.corners[1] - face_.corners[0]);
    row = inside(row, rows_, face_.corners[3] - face_.corners[0]);
    return point(column, row) + normal(column, row) * ray_offset;
}

Exposure FaceGrid::exposure(float column, float row, const Lighting& lighting) const {
    return lighting.exposure(sample_point(column, row), normal(column, row));
}

Vec3 FaceGrid::border_colour(float column, float row, const Lighting& lighting) const {
    constexpr std::array<Vec2, 9> spots{{{0, 0},
                                         {1, 0.3f},
                                         {-1, -0.3f},
                                         {-0.3f, 1},
                                         {0.3f, -1},
                                         {0.8f, 0.9f},
                                         {-0.8f, -0.9f},
                                         {-0.9f, 0.8f},
                                         {0.9f, -0.8f}}};
    const Vec3 facing = normal(column, row);
    for (const float spread : {0.45f, 1.0f}) {
        Vec3 first;
        int seen = 0;
        int sunlit = 0;
        for (const Vec2 spot : spots) {
            const Vec3 sample = sample_point(column + spot.x * spread, row + spot.y * spread);
            const Exposure exposure = lighting.exposure(sample, facing);
            // Daylight from beyond a wall is not this vertex's.
            if (exposure == Exposure::buried ||
                (seen > 0 && exposure == Exposure::sunlit && lighting.are_apart(first, sample))) {
                continue;
            }
            first = seen++ == 0 ? sample : first;
            sunlit += exposure == Exposure::sunlit ? 1 : 0;
        }
        if (seen > 0) {
            return lighting.colour(facing, lighting.occlusion(first, facing),
                                   static_cast<float>(sunlit) / static_cast<float>(seen)) +
                   lighting.lamplight(first, facing);
        }
    }
    return lighting.light_at(sample_point(column, row), facing, Exposure::buried);
}

void FaceGrid::classify(CellRect rect, const Lighting& lighting, std::vector<Tile>& open,
                        std::vector<CellRect>& shaded) const {
    Tile tile{rect, {}};
    Bounds bounds;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto column = static_cast<float>(rect.corners()[i].first);
        const auto row = static_cast<float>(rect.corners()[i].second);
        bounds.add(point(column, row));
        tile.colours[i] = lighting.colour(normal(column, row), 0, 1);
    }
    // A curved face may catch the sun at a corner although it is turned away as a whole.
    const Vec3 flat = face_.flat_normal();
    const bool at_dusk = !lighting.faces_sun(flat) &&
                         std::ranges::any_of(face_.normals, [&](Vec3 each) { return lighting.faces_sun(each); });
    if (!at_dusk && lighting.is_in_the_open(bounds, face_.corners[0], flat)) {
        open.push_back(tile);
    } else if (std::max(rect.columns(), rect.rows()) <= largest_rect) {
        shaded.push_back(rect);
    } else {
        for (const CellRect half : rect.halves(rect.columns() >= rect.rows())) {
            classify(half, lighting, open, shaded);
        }
    }
}

std::vector<Tile> FaceGrid::light(CellRect rect, const Lighting& lighting) const {
    const CellRect around{std::max(rect.left - 1, 0), std::max(rect.bottom - 1, 0), std::min(rect.right + 1, columns_),
                          std::min(rect.top + 1, rows_)};
    const Grid<Exposure> exposures(around, [&](int column, int row) {
        return exposure(static_cast<float>(column), static_cast<float>(row), lighting);
    });
    const Grid<Vec3> colours(rect, [&](int column, int row) {
        const Exposure own = exposures(column, row);
        bool border = false;
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            border = border || exposures(column + neighbour % 3 - 1, row + neighbour / 3 - 1) != own;
        }
        const Vec2 at{static_cast<float>(column), static_cast<float>(row)};
        return border ? border_colour(at.x, at.y, lighting)
                      : lighting.light_at(sample_point(at.x, at.y), normal(at.x, at.y), own);
    });
    std::vector<Tile> tiles;
    cover(rect, colours, tiles);
    return tiles;
}

} // namespace tickyard::course
