#include "adventure/interface/captions.h"

#include "adventure/view/figure.h"
#include "adventure/view/room_view.h"
#include "ui/column.h"

namespace tickyard::adventure {
namespace {

/// Moved, if need be, to lie in the room's part of the screen.
Rect on_screen(Rect box) {
    constexpr float margin = 14;
    const Vec2 last = room_size - box.size - Vec2{margin, margin};
    return {{std::max(std::min(box.corner.x, last.x), margin), std::max(std::min(box.corner.y, last.y), margin)},
            box.size};
}

/// The same, and moved up, or else down, until it is clear of the others.
Rect clear_of(Rect box, std::vector<Rect>& taken) {
    for (int step = 0; step < 100; ++step) {
        const Rect tried =
            on_screen({box.corner + Vec2{0, static_cast<float>(step % 2 == 0 ? step : -step) * 5}, box.size});
        if (std::ranges::none_of(taken, [&](Rect other) { return tried.meets(other); })) {
            return taken.emplace_back(tried);
        }
    }
    return on_screen(box);
}

/// Centred lines, no wider than `width`, on a dark plate.
ui::Column caption(const CaptionStyle& style, std::string_view text, float size, float width,
                   Colour colour = palette::text, float shade = 0.8f) {
    if (size < style.least_size) {
        width = std::min(width * style.least_size / size, 1700.0f);
        size = style.least_size;
    }
    ui::Column column({{0.04f, 0.05f, 0.08f, shade}, {size / 2, size / 8}, 0, width + size, size * 0.4f});
    column.add_text(text, {size, colour, Align::centre, false, style.translate.font()});
    return column;
}

/// A long one gets wider, and then smaller.
ui::Column speech_caption(const CaptionStyle& style, const std::string& text, Colour colour) {
    ui::Column column = caption(style, text, 38, 820, colour);
    for (int size = 38; size >= 14 && column.size().y > (size == 38 ? 280.0f : 900.0f); size -= 4) {
        column =
            caption({style.translate, size == 38 ? style.least_size : 0}, text, static_cast<float>(size), 1700, colour);
    }
    return column;
}

std::string placeholder_name(const World& world, const Element& element, const Translator& translate) {
    const auto shown = [](const ElementState& each) { return each.id != absent_state && each.id != carried_state; };
    return translate(element.name) +
           (std::ranges::count_if(element.states, shown) > 1 ? "\n(" + world.element_state(element).id + ")" : "");
}

/// A dark colour could not be read on the plate.
Colour speech_colour(const World& world, const Speech& speech) {
    const Vec3 colour = world.story->characters.find(speech.who)->second.colour;
    return colour_of(mix(colour, Vec3{1, 1, 1}, std::max(0.55f - dot(colour, {0.3f, 0.55f, 0.15f}), 0.0f)));
}

/// The speaker's portrait, name and line on one plate: at the top of the room, or at its foot if that covers less.
void draw_with_portrait(Overlay& overlay, const World& world, const Speech& speech, const Translator& translate,
                        std::vector<Rect>& taken) {
    constexpr Vec2 size{1280, 232};
    constexpr float margin = 16;
    const Element& speaker = *world.element(speech.who);
    const auto covered = [&](Rect place) {
        float area = 0;
        for (const Rect other : taken) {
            area += overlap(place, other).size.x * overlap(place, other).size.y;
        }
        return area;
    };
    const Rect plate = taken.emplace_back(std::ranges::min(
        {standing({room_size.x / 2, size.y + 24}, size), standing({room_size.x / 2, room_size.y - 24}, size)}, {},
        covered));
    const Skin& portrait = world.costume_of(speaker).portrait;
    const Rect frame{plate.corner + Vec2{margin, margin}, Vec2{1, 1} * (size.y - 2 * margin)};
    const ui::Painter painter(overlay);
    painter.fill(plate, {0.04f, 0.05f, 0.08f, 0.92f}, 20);
    if (const std::optional<Panel> face =
            picture(*world.story, portrait, fitted(portrait.size.value_or(frame.size), frame),
                    frame_at(portrait, world.state.ticks - speech.since.value))) {
        painter.panel(*face);
    }
    const Rect words{{frame.end().x + 2 * margin, frame.corner.y},
                     {plate.end().x - frame.end().x - 4 * margin, frame.size.y}};
    painter.text_within({words.corner, {words.size.x, 44}}, translate(speaker.name),
                        {30, speech_colour(world, speech), Align::left, false, translate.font()});
    painter.text_within({words.corner + Vec2{0, 44}, words.size - Vec2{0, 44}}, translate(speech.text),
                        {38, palette::text, Align::left, false, translate.font()});
}

} // namespace

void draw_speech(Overlay& overlay, const World& world, const CaptionStyle& style) {
    const Translator& translate = style.translate;
    // A portrait's plate has no room for larger letters.
    const bool shows_portraits = style.least_size <= 30;
    const RoomFrame frame = frame_of(world);
    // A window or a script's picture hides the room, so the words go under it.
    const bool is_covered = world.window() != nullptr || world.script_has_input();
    std::vector<Rect> taken;
    for (const Drawable& drawable :
         world.state.speech.empty() || is_covered ? std::vector<Drawable>() : drawables_of(world)) {
        if (drawable.element->type == Type::character) {
            taken.push_back(frame.to_picture(drawable.box));
        }
    }
    for (const Speech& speech : world.state.speech) {
        const Element& speaker = *world.element(speech.who);
        if (!is_heard(world, speech)) {
            continue;
        }
        if (shows_portraits && !is_covered && speech.thread.empty() &&
            !world.costume_of(speaker).portrait.picture.empty()) {
            draw_with_portrait(overlay, world, speech, translate, taken);
            continue;
        }
        Vec2 above{room_size.x / 2, is_covered ? room_size.y : 0};
        if (world.is_here(speaker) && !is_covered) {
            const Rect figure = frame.to_picture(figure_of(world, speaker).box);
            above = {figure.centre().x, figure.corner.y - 16};
        }
        const ui::Column words = speech_caption(style, translate(speech.text), speech_colour(world, speech));
        words.paint(ui::Painter(overlay).at(clear_of(standing(above, words.size()), taken).corner));
    }
}

void label_placeholders(Scene& scene, const World& world, const CaptionStyle& style, std::span<const Rect> taken) {
    const Translator& translate = style.translate;
    const float size = std::max(30.0f, style.least_size);
    const auto add = [&](const std::string& text, Rect box, float letters, Colour colour) {
        Label& label = scene.labels.emplace_back(
            Label{.position = {box.centre().x, box.centre().y, 0}, .overlay = {.in_picture = true}});
        ui::Painter(label.overlay)
            .text_within({box.size * -0.5f, box.size}, text, {letters, colour, Align::centre, true, translate.font()});
    };
    if (world.story->assets.picture(world.room().background.picture) == nullptr) {
        add(translate(world.room().name), {{scene.camera.position.x - 700, 30}, {1400, std::max(70.0f, 1.3f * size)}},
            std::max(44.0f, size), {1, 1, 1, 0.5f});
    }
    for (const Drawable& drawable : drawables_of(world)) {
        if (!drawable.is_placeholder() || world.is_player(*drawable.element)) {
            continue;
        }
        const std::string name = placeholder_name(world, *drawable.element, translate);
        const Vec2 extent = caption(style, name, size, std::max(drawable.box.size.x - 12, 240.0f)).size();
        const bool inside = drawable.element->type != Type::character && extent.x - size + 12 <= drawable.box.size.x &&
                            extent.y <= drawable.box.size.y;
        // A character's speech goes over that character's head.
        const float foot = drawable.element->type == Type::character
                               ? drawable.box.end().y + extent.y + 6
                               : drawable.box.corner.y + (inside ? extent.y + 4 : 0);
        Rect box = standing({drawable.box.centre().x, std::max(foot, extent.y)}, extent);
        box.corner.x = std::max(std::min(box.corner.x, world.room().width - extent.x), 0.0f);
        const Rect seen = frame_of(world).to_picture(box);
        if (std::ranges::none_of(taken, [&](Rect other) { return seen.meets(other); })) {
            add(name, box, size, palette::text);
        }
    }
}

std::vector<Rect> draw_hotspots(Overlay& overlay, const Sheet& sheet, const CaptionStyle& style) {
    std::vector<Rect> taken;
    for (const Widget& widget : sheet.widgets) {
        if (widget.style == Widget::Style::thing) {
            const Vec2 middle = widget.box.centre();
            ui::Painter(overlay).fill(Rect{middle}.grown(14), palette::ground, 14);
            ui::Painter(overlay).fill(Rect{middle}.grown(10), palette::accent, 10);
            taken.push_back(Rect{middle}.grown(14));
        }
    }
    for (const Widget& widget : sheet.widgets) {
        if (widget.style == Widget::Style::thing) {
            const Vec2 middle = widget.box.centre();
            const ui::Column name = caption(style, widget.label, 26, 500);
            name.paint(ui::Painter(overlay).at(clear_of(standing(middle - Vec2{0, 20}, name.size()), taken).corner));
        }
    }
    return taken;
}

Rect draw_tip(Overlay& overlay, const std::string& text, Vec2 point, const CaptionStyle& style) {
    const ui::Column tip = caption(style, text, 32, 1200, palette::text, 0.88f);
    const Rect box = on_screen(standing(point - Vec2{0, 36}, tip.size()));
    tip.paint(ui::Painter(overlay).at(box.corner));
    return box;
}

} // namespace tickyard::adventure
