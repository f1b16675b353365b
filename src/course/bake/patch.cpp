#include "course/bake/patch.h"

namespace tickyard::course {
namespace {

/// Rays start this far off a face and inside its edges, m. Less, and they hit the face itself or a flush neighbour.
constexpr float ray_offset = 0.01f;

/// What a vertex that is never seen is given, so that little shows if a corner of its cell is.
constexpr float buried_occlusion = 0.5f;

/// Cells a side in one job.
constexpr int largest_span = 16;

/// How far a merged tile's colour may stray from that of the vertices it drops: about one step in 255.
constexpr float colour_tolerance = 0.005f;

int cells_along(Vec3 side, Vec3 opposite, float edge) {
    return std::max(1, static_cast<int>(std::ceil(std::max(length(side), length(opposite)) / edge - 1e-3f)));
}

float largest_part(Vec3 v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

/// Something for each vertex of a span.
template <class T>
class Grid {
public:
    template <class Make>
    Grid(Span span, const Make& make) : span_(span) {
        for (int row = span.bottom; row <= span.top; ++row) {
            for (int column = span.left; column <= span.right; ++column) {
                values_.push_back(make(column, row));
            }
        }
    }

    /// Outside the span it gives the nearest vertex inside.
    T operator()(int column, int row) const {
        column = std::clamp(column, span_.left, span_.right);
        row = std::clamp(row, span_.bottom, span_.top);
        const int index = (row - span_.bottom) * (span_.columns() + 1) + column - span_.left;
        return values_[static_cast<std::size_t>(index)];
    }

private:
    Span span_;
    std::vector<T> values_;
};

/// Halves a span, across whichever way its colours bend more, until its corners alone would do.
void cover(Span span, const Grid<Vec3>& at, std::vector<Tile>& tiles) {
    Tile tile{span, {}};
    std::ranges::transform(span.corners(), tile.colours.begin(),
                           [&](auto corner) { return at(corner.first, corner.second); });
    float across = 0;
    float along = 0;
    for (int row = span.bottom; row <= span.top; ++row) {
        for (int column = span.left; column <= span.right; ++column) {
            const float s = static_cast<float>(column - span.left) / static_cast<float>(span.columns());
            const float t = static_cast<float>(row - span.bottom) / static_cast<float>(span.rows());
            across = std::max(across, largest_part(at(column, row) - mix(at(span.left, row), at(span.right, row), s)));
            along =
                std::max(along, largest_part(at(column, row) - mix(at(column, span.bottom), at(column, span.top), t)));
        }
    }
    const float twist = largest_part(tile.colours[0] + tile.colours[2] - tile.colours[1] - tile.colours[3]) / 4;
    if (across + along + twist <= colour_tolerance || span.columns() * span.rows() == 1) {
        tiles.push_back(tile);
        return;
    }
    const bool side_by_side = span.rows() == 1 || (span.columns() > 1 && across >= along);
    for (const Span half : span.halves(side_by_side)) {
        cover(half, at, tiles);
    }
}

} // namespace

Patch::Patch(const Face& face, float edge)
    : face_(face), columns_(cells_along(face.corners[1] - face.corners[0], face.corners[2] - face.corners[3], edge)),
      rows_(cells_along(face.corners[3] - face.corners[0], face.corners[2] - face.corners[1], edge)) {}

Vec3 Patch::blend(const std::array<Vec3, 4>& corners, float column, float row) const {
    // Weights, not `mix`: at 0 and 1 they give the corner itself, so neighbouring faces meet exactly.
    const auto between = [](Vec3 a, Vec3 b, float t) { return a * (1 - t) + b * t; };
    const float s = column / static_cast<float>(columns_);
    return between(between(corners[0], corners[1], s), between(corners[3], corners[2], s),
                   row / static_cast<float>(rows_));
}

Vec3 Patch::point(float column, float row) const {
    return blend(face_.corners, column, row);
}

Vec3 Patch::normal(float column, float row) const {
    return normalised(blend(face_.normals, column, row));
}

Vec3 Patch::sample_point(float column, float row) const {
    const auto inside = [](float place, int cells, Vec3 side) {
        const auto count = static_cast<float>(cells);
        const float margin = count * std::min(ray_offset / length(side), 0.25f);
        return std::clamp(place, margin, count - margin);
    };
    column = inside(column, columns_, face_.corners[1] - face_.corners[0]);
    row = inside(row, rows_, face_.corners[3] - face_.corners[0]);
    return point(column, row) + normal(column, row) * ray_offset;
}

Exposure Patch::exposure(float column, float row, const Lighting& lighting) const {
    return lighting.exposure(sample_point(column, row), normal(column, row));
}

Vec3 Patch::plain_colour(float column, float row, Exposure exposure, const Lighting& lighting) const {
    const Vec3 facing = normal(column, row);
    const float occlusion =
        exposure == Exposure::buried ? buried_occlusion : lighting.occlusion(sample_point(column, row), facing);
    return lighting.colour(facing, occlusion, exposure == Exposure::sunlit ? 1 : 0);
}

Vec3 Patch::border_colour(float column, float row, const Lighting& lighting) const {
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
        float occlusion = 0;
        int seen = 0;
        int sunlit = 0;
        for (const Vec2 spot : spots) {
            const Vec3 sample = sample_point(column + spot.x * spread, row + spot.y * spread);
            const Exposure exposure = lighting.exposure(sample, facing);
            if (exposure == Exposure::buried) {
                continue;
            }
            if (seen++ == 0) {
                occlusion = lighting.occlusion(sample, facing);
            }
            sunlit += exposure == Exposure::sunlit ? 1 : 0;
        }
        if (seen > 0) {
            return lighting.colour(facing, occlusion, static_cast<float>(sunlit) / static_cast<float>(seen));
        }
    }
    return lighting.colour(facing, buried_occlusion, 0);
}

void Patch::survey(Span span, const Lighting& lighting, std::vector<Tile>& open, std::vector<Span>& shaded) const {
    Tile tile{span, {}};
    Bounds bounds;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto column = static_cast<float>(span.corners()[i].first);
        const auto row = static_cast<float>(span.corners()[i].second);
        bounds.add(point(column, row));
        tile.colours[i] = lighting.colour(normal(column, row), 0, 1);
    }
    // A curved face may catch the sun at a corner although it is turned away as a whole.
    const Vec3 flat = face_.flat_normal();
    const bool at_dusk = !lighting.faces_sun(flat) &&
                         std::ranges::any_of(face_.normals, [&](Vec3 each) { return lighting.faces_sun(each); });
    if (!at_dusk && lighting.is_in_the_open(bounds, face_.corners[0], flat)) {
        open.push_back(tile);
    } else if (std::max(span.columns(), span.rows()) <= largest_span) {
        shaded.push_back(span);
    } else {
        for (const Span half : span.halves(span.columns() >= span.rows())) {
            survey(half, lighting, open, shaded);
        }
    }
}

std::vector<Tile> Patch::light(Span span, const Lighting& lighting) const {
    const Span around{std::max(span.left - 1, 0), std::max(span.bottom - 1, 0), std::min(span.right + 1, columns_),
                      std::min(span.top + 1, rows_)};
    const Grid<Exposure> exposures(around, [&](int column, int row) {
        return exposure(static_cast<float>(column), static_cast<float>(row), lighting);
    });
    const Grid<Vec3> colours(span, [&](int column, int row) {
        const Exposure own = exposures(column, row);
        bool border = false;
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            border = border || exposures(column + neighbour % 3 - 1, row + neighbour / 3 - 1) != own;
        }
        return border ? border_colour(static_cast<float>(column), static_cast<float>(row), lighting)
                      : plain_colour(static_cast<float>(column), static_cast<float>(row), own, lighting);
    });
    std::vector<Tile> tiles;
    cover(span, colours, tiles);
    return tiles;
}

} // namespace tickyard::course
