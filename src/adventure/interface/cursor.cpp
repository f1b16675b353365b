#include "adventure/interface/cursor.h"

#include "sim/sticks.h"

namespace tickyard::adventure {
namespace {

/// Pixels a tick, with the stick pushed all the way.
constexpr float top_speed = 16;

/// One of the four ways, or none.
Vec2 way_of(const Input& input) {
    const auto held = [&](Button button) { return input.buttons.has(button) ? 1.0f : 0.0f; };
    const Vec2 push = push_of(input.right) + Vec2{held(Button::pad_right) - held(Button::pad_left),
                                                  held(Button::pad_down) - held(Button::pad_up)};
    if (length(push) < 0.5f) {
        return {};
    }
    return std::abs(push.x) > std::abs(push.y) ? Vec2{std::copysign(1.0f, push.x), 0}
                                               : Vec2{0, std::copysign(1.0f, push.y)};
}

} // namespace

const Widget* Cursor::hovered(const Sheet& sheet) const {
    const auto lands = [&](const Widget& each) { return each.enabled && each.action == landed_; };
    const auto found = std::ranges::find_if(sheet.widgets, lands);
    return found != sheet.widgets.end() ? &*found : sheet.at(at_);
}

void Cursor::land_on(const Widget& widget) {
    at_ = widget.box.centre();
    landed_ = widget.action;
}

void Cursor::jump(const Sheet& sheet, Vec2 way) {
    const Widget* from = hovered(sheet);
    const Widget* best = nullptr;
    float least = infinity;
    const bool in_bar = at_.y >= room_size.y;
    for (const Widget& widget : sheet.widgets) {
        const Vec2 offset = widget.box.centre() - (from != nullptr ? from->box.centre() : at_);
        const float ahead = dot(offset, way);
        float cost = ahead + 2 * length(offset - way * ahead);
        bool lies_that_way = ahead > 1;
        // Left and right go through a room's things, or the bar's, strictly in order, so none can be missed.
        if (!sheet.modal && way.x != 0) {
            const bool comes_next = from != nullptr && (&widget > from) == (way.x > 0);
            lies_that_way =
                (widget.box.centre().y >= room_size.y) == in_bar && (ahead > 0 || (ahead == 0 && comes_next));
            cost = ahead + 0.001f * way.x * static_cast<float>(&widget - sheet.widgets.data());
        }
        if (widget.enabled && &widget != from && lies_that_way && cost < least) {
            best = &widget;
            least = cost;
        }
    }
    if (best != nullptr) {
        land_on(*best);
    }
}

void Cursor::move(const Sheet& sheet, const Input& input, bool clicked) {
    if (input.pointer && (std::exchange(mouse_, input.pointer) != input.pointer || clicked)) {
        at_ = input.pointer->units();
        follows_mouse_ = true;
        landed_.reset();
    }
    const Vec2 push = push_of(input.left);
    // In a list, either stick goes from one line to the next.
    Input jumps = input;
    jumps.right = sheet.modal && input.right == Stick{} ? input.left : input.right;
    const Vec2 way = way_of(jumps);
    const bool jumped = !std::exchange(pushed_, way != Vec2{}) && way != Vec2{};
    const bool slid = !sheet.modal && length(push) > 0.15f;
    if (jumped || slid) {
        at_ = Rect{{}, picture_size}.holds(at_) ? at_ : room_size * 0.5f;
        follows_mouse_ = false;
    }
    if (slid) {
        const Vec2 to = at_ + push * (top_speed * length(push));
        at_ = {std::clamp(to.x, 0.0f, picture_size.x - 1), std::clamp(to.y, 0.0f, picture_size.y - 1)};
        landed_.reset();
    }
    if (follows_mouse_) {
        return;
    }
    const Widget* on = hovered(sheet);
    const auto first = std::ranges::find(sheet.widgets, true, &Widget::enabled);
    const bool has_landed = on != nullptr && on->action == landed_;
    if (sheet.modal && first != sheet.widgets.end() && (on == nullptr || (landed_ && !has_landed))) {
        land_on(*first);
    } else if (jumped) {
        jump(sheet, way);
    } else if (has_landed) {
        land_on(*on); // it may have moved
    }
}

void Cursor::draw(Overlay& overlay, const World& world, bool over_something, bool needed) const {
    const CursorLook& look = world.story->cursor;
    const Skin& skin = over_something && !look.active.picture.empty() ? look.active : look.skin;
    if (const std::optional<Panel> own =
            picture(*world.story, skin, {at_ - look.hotspot, look.skin.size.value_or(Vec2{})},
                    frame_at(skin, world.state.ticks))) {
        if (Rect{{}, picture_size}.holds(at_)) {
            ui::Painter(overlay).panel(*own);
        }
        return;
    }
    if (follows_mouse_ || !needed) {
        return;
    }
    for (const float edge : {3.0f, 0.0f}) {
        for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const Vec2 size = way.x != 0 ? Vec2{18, 5} : Vec2{5, 18};
            ui::Painter(overlay).fill(Rect{at_ + way * 20 - size * 0.5f, size}.grown(edge),
                                      edge > 0 ? palette::ground : palette::accent, 3);
        }
    }
}

} // namespace tickyard::adventure
