#include "host/front_page.h"

namespace tickyard::front {

ui::Painter blank_page(Overlay& overlay) {
    overlay = ui::legible();
    const ui::Painter page(overlay, {{0.5f, 0.5f}});
    page.fill(centred({}, {8000, 8000}), ui::backing());
    return page;
}

void write(const ui::Painter& page, Vec2 at, std::string text, float size, Colour colour, float room) {
    page.text(at, std::move(text), {size, colour, Align::centre}, room);
}

void add_button(const ui::Painter& page, Rect box, std::string label, bool lit) {
    page.fill(box, lit ? Colour{0.27f, 0.34f, 0.5f} : Colour{0.2f, 0.25f, 0.38f}, 8);
    write(page, box.centre(), std::move(label), 16, ui::accent);
}

Vec2 point_at(const Window& window, int mouse_x, int mouse_y) {
    return window.overlay_point(mouse_x, mouse_y) - window.overlay_screen() * 0.5f;
}

} // namespace tickyard::front
