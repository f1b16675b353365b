#pragma once

#include "adventure/view/drawables.h"

namespace tickyard::adventure {

/// Draws a character in its present pose, from its pictures if it has any.
Drawable figure_of(const World& world, const Element& character);

/// Draws a character that has no pictures, as plain shapes in its colour.
void draw_stock_figure(std::vector<Panel>& sprites, const World& world, const Drawable& figure);

} // namespace tickyard::adventure
