#pragma once

#include "ui/painter.h"

namespace tickyard::ui {

struct ColumnStyle {
    Colour plate = backing(0.62f);
    Vec2 padding{14, 7};
    /// Of the plate, which is as wide as its widest row within these limits. Longer text is wrapped.
    float least_width = 0;
    float most_width = 1240;
    float radius = 10;
};

/// Lays out rows from top to bottom, on a plate that fits them.
class Column {
public:
    explicit Column(ColumnStyle style = {}) : style_(style) {}

    /// As many rows as the text needs. Empty text adds none.
    void add_text(std::string_view text, TextStyle style, float indent = 0);

    /// A row for the caller to paint. The painter's origin is the middle of the row's left edge.
    Painter add_row(Vec2 size);

    void add_gap(float height) { content_.y += height; }

    /// Of the plate.
    Vec2 size() const;

    /// With its top left corner at the painter's origin.
    void paint(const Painter& painter) const;

    /// Docked to a point of the screen, and then moved by `offset`.
    void dock(Overlay& overlay, Vec2 anchor, Vec2 offset = {}) const;

private:
    ColumnStyle style_;
    Overlay rows_;
    /// Where these go across depends on the final width.
    std::vector<Text> lines_;
    Vec2 content_;
};

} // namespace tickyard::ui
