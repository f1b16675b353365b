// One face as a grid of lit vertices. Cells that are evenly lit are drawn as one larger tile.
#pragma once

#include "course/bake/light.h"
#include "course/layout/faces.h"

namespace tickyard::course {

/// A rectangle of a face grid's cells, by the vertices at its ends.
struct CellRect {
    int left = 0;
    int bottom = 0;
    int right = 1;
    int top = 1;

    int columns() const { return right - left; }
    int rows() const { return top - bottom; }

    std::array<CellRect, 2> halves(bool side_by_side) const {
        if (side_by_side) {
            return {{{left, bottom, left + columns() / 2, top}, {left + columns() / 2, bottom, right, top}}};
        }
        return {{{left, bottom, right, bottom + rows() / 2}, {left, bottom + rows() / 2, right, top}}};
    }

    /// Counter-clockwise from the bottom left.
    std::array<std::pair<int, int>, 4> corners() const {
        return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
    }
};

struct Tile {
    CellRect rect;
    /// At `rect.corners()`.
    std::array<Vec3, 4> colours;
};

class FaceGrid {
public:
    /// No cell's side is longer than `edge`.
    FaceGrid(const Face& face, float edge);

    const Face& face() const { return face_; }
    CellRect whole() const { return {0, 0, columns_, rows_}; }

    /// Columns and rows may be fractional.
    Vec3 point(float column, float row) const;
    Vec3 normal(float column, float row) const;

    /// Divides a rectangle into tiles that nothing can shade, and small rectangles that `light` must cast rays for.
    void classify(CellRect rect, const Lighting& lighting, std::vector<Tile>& open,
                  std::vector<CellRect>& shaded) const;

    /// Lights every vertex of a rectangle, and covers it with as few tiles as show that light.
    std::vector<Tile> light(CellRect rect, const Lighting& lighting) const;

    /// Of anything that is given at the face's corners.
    Vec3 blend(const std::array<Vec3, 4>& corners, float column, float row) const;

private:
    Vec3 sample_point(float column, float row) const;
    Exposure exposure(float column, float row, const Lighting& lighting) const;

    /// For a vertex at the edge of a shadow or of another shape. It samples the cells round it, since one ray would
    /// alias, and it leaves out buried samples, which would smear darkness or daylight round that shape's foot.
    Vec3 border_colour(float column, float row, const Lighting& lighting) const;

    Face face_;
    int columns_;
    int rows_;
};

} // namespace tickyard::course
