#include "host/front_page.h"

#include "render/overlay_painter.h"
#include "sim/lettering.h"
#include "sim/paint.h"

namespace tickyard::front {

Overlay blank_page() {
    return {{{{middle, {-4000, -4000}}, {8000, 8000}, backing_colour()}}};
}

void write(Overlay& page, Vec2 at, std::string text, float size, Colour colour, float room, Align align) {
    size *= std::min(1.0f, room / std::max(text_width(text, size), 1.0f));
    page.texts.push_back({{middle, at}, std::move(text), size, colour, align});
}

Vec2 point_at(const Window& window, int mouse_x, int mouse_y) {
    const Size size = window.size();
    const Vec2 centre = Vec2{static_cast<float>(size.width), static_cast<float>(size.height)} * 0.5f;
    return (window.pixel_at(mouse_x, mouse_y) - centre) * (1 / overlay_scale(size));
}

} // namespace tickyard::front
