#include "adventure/interface/sheet.h"
#include "adventure/view/room_view.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Style = Widget::Style;
using Kind = WidgetAction::Kind;

constexpr Rect bar{{0, room_size.y}, {picture_size.x, picture_size.y - room_size.y}};

/// Hands out the bar's places from left to right.
class Row {
public:
    Rect next(float width) { return {{std::exchange(x_, x_ + width + 6), bar.corner.y + 7}, {width, bar.size.y - 14}}; }
    void skip(float width) { x_ += width; }

private:
    float x_ = 8;
};

void add_things(Sheet& sheet, const World& world, const Selection& selection, const Translator& translate) {
    for (Drawable& drawable : drawables_of(world)) {
        const Vec2 low{std::max(drawable.box.corner.x - sheet.scroll, 0.0f), std::max(drawable.box.corner.y, 0.0f)};
        const Vec2 high{std::min(drawable.box.end().x - sheet.scroll, room_size.x),
                        std::min(drawable.box.end().y, room_size.y)};
        const Element& element = *drawable.element;
        const Element* held = world.element(selection.held);
        // The player is a target only for an item that can be used on the player.
        const bool aimed_at =
            held != nullptr && world.action_for(selection.verb.value_or(Verb::use), *held, &element) != nullptr;
        const bool has_verb =
            selection.verb && held == nullptr && world.action_for(*selection.verb, element, nullptr) != nullptr;
        if (is_hotspot(world, drawable, aimed_at || has_verb) && high.x > low.x && high.y > low.y) {
            sheet.widgets.push_back({.style = Style::thing,
                                     .box = {low, high - low},
                                     .label = translate(element.name),
                                     .action = {Kind::element, element.id},
                                     .drawable = std::move(drawable)});
        }
    }
}

/// They show that the room goes on, and give keys and pads a way there.
void add_edges(Sheet& sheet, const World& world) {
    const auto add = [&](float x, const char* sign, float to) {
        sheet.widgets.push_back(
            {.style = Style::clear,
             .box = {{x, 60}, {64, 110}},
             .label = sign,
             .action = {Kind::command, fmt::format("walk {:.0f} {:.0f}", to, world.state.player.at.y)},
             .text_size = 72});
    };
    if (sheet.scroll > 1) {
        add(8, "‹", sheet.scroll + 60);
    }
    if (sheet.scroll + room_size.x < world.room().width - 1) {
        add(room_size.x - 72, "›", sheet.scroll + room_size.x - 60);
    }
}

/// The picture of its carried state, or else of any.
Drawable icon_of(const World& world, const Element& item, Rect box) {
    const auto pictured =
        std::ranges::find_if(item.states, [](const ElementState& each) { return !each.skin.picture.empty(); });
    const Skin& own = world.element_state(item).skin;
    const Skin& skin = own.picture.empty() && pictured != item.states.end() ? pictured->skin : own;
    Drawable icon{&item, box};
    if (std::optional<Panel> panel = picture(*world.story, skin, fitted(skin.size.value_or(box.size), box.grown(-5)))) {
        icon.parts.push_back(std::move(*panel));
    }
    return icon;
}

void add_inventory(Sheet& sheet, Row& row, const World& world, const Selection& selection,
                   const Translator& translate) {
    constexpr int places = 8;
    constexpr float width = 82;
    const std::vector<std::string>& items = world.state.inventory;
    const int count = static_cast<int>(items.size());
    const int a_page = count > places ? places - 1 : places;
    const int pages = std::max((count + a_page - 1) / a_page, 1);
    const int page = selection.inventory_page % pages;
    for (int place = page * a_page; place < (page + 1) * a_page; ++place) {
        const Rect box = row.next(width);
        if (place >= count) {
            ui::Painter(sheet.backdrop).fill(box, {1, 1, 1, 0.04f}, 12);
            continue;
        }
        const Element& item = *world.element(items[static_cast<std::size_t>(place)]);
        sheet.widgets.push_back({.style = Style::item,
                                 .box = box,
                                 .label = translate(item.name),
                                 .action = {Kind::element, item.id},
                                 .lit = item.id == selection.held,
                                 .text_size = 20,
                                 .drawable = icon_of(world, item, box)});
    }
    if (pages > 1) {
        sheet.widgets.push_back({.box = row.next(width),
                                 .label = fmt::format("{}/{} ›", page + 1, pages),
                                 .action = {Kind::inventory_page},
                                 .text_size = 22});
    }
}

void add_bar(Sheet& sheet, const World& world, const Selection& selection, const Translator& translate, bool free) {
    ui::Painter(sheet.backdrop).fill(bar, palette::ground);
    const std::size_t first = sheet.widgets.size();
    Row row;
    for (int verb = 0; verb < std::ssize(words::verbs); ++verb) {
        sheet.widgets.push_back({.box = row.next(104),
                                 .label = translate(words::verbs[static_cast<std::size_t>(verb)]),
                                 .action = {Kind::verb, "", verb},
                                 .lit = selection.verb == static_cast<Verb>(verb),
                                 .text_size = 24});
    }
    row.skip(16);
    add_inventory(sheet, row, world, selection, translate);
    row.skip(16);
    const auto add = [&](std::string_view word, WidgetAction action, bool lit) {
        sheet.widgets.push_back(
            {.box = row.next(92), .label = translate(word), .action = std::move(action), .lit = lit, .text_size = 22});
    };
    add(words::show, {Kind::show_hotspots}, selection.showing_hotspots);
    add(words::hint, {Kind::command, "hint"}, false);
    for (Widget& widget : std::span(sheet.widgets).subspan(first)) {
        widget.enabled = free;
    }
    add(words::menu, {Kind::screen, "", static_cast<int>(Screen::menu)}, false);
}

void add_choices(Sheet& sheet, const std::vector<const DialogLine*>& choices, const Translator& translate) {
    const auto count = static_cast<float>(choices.size());
    const float height = std::min(62.0f, 760 / count);
    float y = picture_size.y - 20 - height * count;
    ui::Painter(sheet.backdrop).fill({{0, y - 20}, picture_size}, {0.07f, 0.08f, 0.11f});
    for (const DialogLine* choice : choices) {
        const std::size_t number = sheet.widgets.size() + 1;
        sheet.widgets.push_back({.style = Style::choice,
                                 .box = {{60, std::exchange(y, y + height)}, {picture_size.x - 120, height}},
                                 .label = fmt::format("{}.  {}", number, translate(choice->text)),
                                 .action = {Kind::command, fmt::format("choose {}", number)},
                                 .text_size = 34});
    }
}

/// What has been typed, over a keypad.
void add_display(const ui::Painter& painter, const World& world, const Element& keypad, Rect frame) {
    const State& state = world.state;
    std::string text;
    for (std::size_t place = 0; place < keypad.answer.size(); ++place) {
        text += (place > 0 ? "  " : "") + (place < state.typed.size() ? state.typed[place] : "·");
    }
    const bool wrong = state.mistyped_at && state.ticks - *state.mistyped_at < tick_rate / 2;
    const Rect box = standing({frame.centre().x, frame.corner.y - 14}, {std::max(frame.size.x, 320.0f), 80});
    painter.fill(box, wrong ? Colour{0.6f, 0.1f, 0.1f} : palette::ground, 14);
    painter.text_within(box, text, {52, palette::accent, Align::centre, false, world.story->locale.font});
}

/// The part of a window's own coordinates that is shown.
Rect extent_of(const Element& window, bool pictured) {
    const std::optional<Vec2>& size = window.states.front().skin.size;
    if (pictured || window.keys.empty()) {
        return {{}, size.value_or(Vec2{900, 600})};
    }
    Vec2 low{infinity, infinity};
    Vec2 high;
    for (const Key& key : window.keys) {
        low = {std::min(low.x, key.box.corner.x), std::min(low.y, key.box.corner.y)};
        high = {std::max(high.x, key.box.end().x), std::max(high.y, key.box.end().y)};
    }
    return Rect{low, high - low}.grown(30);
}

void add_window(Sheet& sheet, const World& world, const Element& window, const Translator& translate) {
    const Skin& skin = window.states.front().skin;
    const bool pictured = world.story->assets.picture(skin.picture) != nullptr;
    const Rect extent = extent_of(window, pictured);
    const Rect space = window.keys.empty() ? Rect{{90, 20}, {1740, 960}} : Rect{{90, 130}, {1740, 840}};
    const Rect frame = fitted(extent.size, space, pictured || window.keys.empty() ? 1 : 1.5f);
    const float scale = frame.size.x / extent.size.x;
    const ui::Painter painter(sheet.backdrop);
    painter.fill({{}, picture_size}, {0, 0, 0, 0.6f});
    painter.panel(picture(*world.story, skin, frame, frame_at(skin, world.state.ticks))
                      .value_or(ui::block(frame, colour_of(tint_for(window.id) * 0.55f), 20)));
    sheet.elsewhere = {Kind::command, "close"};
    if (window.type == Type::code) {
        add_display(painter, world, window, frame);
        sheet.inert = frame;
    } else if (!pictured) {
        painter.text_within(frame.grown(-20), translate(window.name),
                            {56, palette::text, Align::centre, false, translate.font()});
    }
    for (const Key& key : window.keys) {
        sheet.widgets.push_back({.style = pictured ? Style::clear : Style::raised,
                                 .box = {frame.corner + (key.box.corner - extent.corner) * scale, key.box.size * scale},
                                 .label = pictured ? "" : key.value,
                                 .action = {Kind::command, "code " + key.value},
                                 .text_size = 48});
    }
    sheet.widgets.push_back({.style = Style::raised,
                             .box = {{frame.end().x + 14, frame.corner.y}, {64, 64}},
                             .label = "×",
                             .action = *sheet.elsewhere,
                             .text_size = 44});
}

} // namespace

Sheet play_sheet(const World& world, const Selection& selection, const Translator& translate) {
    Sheet sheet{.scroll = scroll_of(world)};
    const std::vector<const DialogLine*> choices = world.choices();
    const bool free = world.state.locks == 0 && !world.in_dialog() && !world.state.finished;
    sheet.modal = world.window() != nullptr || !choices.empty();
    if (sheet.modal) {
        ui::Painter(sheet.backdrop).fill(bar, palette::ground);
        if (world.window() != nullptr) {
            add_window(sheet, world, *world.window(), translate);
        }
        if (!choices.empty()) {
            sheet.widgets.clear();
            add_choices(sheet, choices, translate);
        }
        return sheet;
    }
    if (free) {
        add_things(sheet, world, selection, translate);
        add_edges(sheet, world);
    }
    add_bar(sheet, world, selection, translate, free);
    return sheet;
}

} // namespace tickyard::adventure
