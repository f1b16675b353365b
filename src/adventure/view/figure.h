#pragma once

#include "adventure/view/drawables.h"

namespace tickyard::adventure {

/// A character as he is now, from his pictures if he has any.
Drawable figure_of(const World& world, const Element& character);

/// One who has none, made of plain shapes in his colour.
void draw_stock_figure(std::vector<Panel>& sprites, const World& world, const Drawable& figure);

} // namespace tickyard::adventure
