#include "adventure/interface/sheet.h"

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
        const Rect box = overlap(sheet.frame.to_picture(drawable.box), {{}, room_size});
        const Element& element = *drawable.element;
        const Element* held = world.element(selection.held);
        // The player is a target only for an item that can be used on the player.
        const bool aimed_at = held != nullptr && world.action_for(selection.verb, *held, &element) != nullptr;
        const bool has_verb = held == nullptr && world.action_for(selection.verb, element, nullptr) != nullptr;
        if (is_hotspot(world, drawable, aimed_at || has_verb) && box.size != Vec2{}) {
            sheet.widgets.push_back({.style = Style::thing,
                                     .box = box,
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
    if (const float left = sheet.frame.corner.x; left > 1) {
        add(8, "‹", left + 60);
    }
    if (const float right = sheet.frame.to_room(room_size).x; right < world.room().width - 1) {
        add(room_size.x - 72, "›", right - 60);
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
            ui::Painter(sheet.backdrop).fill(box, {1, 1, 1, selection.lists_targets ? 0 : 0.04f}, 12);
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

void add_verbs(Sheet& sheet, Row& row, const World& world, const Selection& selection, const Translator& translate) {
    constexpr float room = 880;
    constexpr float widest = 200;
    const std::vector<Verb>& verbs = world.story->verbs;
    const auto count = static_cast<float>(std::ranges::count(verbs, true, &Verb::in_bar));
    const float pitch = std::min(room / std::max(count, 1.0f), widest);
    for (const Verb& verb : verbs) {
        if (verb.in_bar) {
            sheet.widgets.push_back({.box = row.next(pitch - 6),
                                     .label = translate(verb.name),
                                     .action = {Kind::verb, verb.id},
                                     .lit = selection.verb == verb.id,
                                     .text_size = 24});
        }
    }
    row.skip(room - pitch * count);
}

/// A button for each other playable character, in the top right corner.
void add_other_players(Sheet& sheet, const World& world, const Translator& translate) {
    float right = room_size.x - 90;
    for (const Element* other : world.other_players()) {
        const Skin& portrait = world.costume_of(*other).portrait;
        const Vec2 size = portrait.picture.empty() ? Vec2{170, 60} : Vec2{110, 110};
        const Rect box{{(right -= size.x + 16) + 16, 20}, size};
        Drawable icon{other, box};
        if (std::optional<Panel> panel =
                picture(*world.story, portrait, fitted(portrait.size.value_or(size), box.grown(-4)))) {
            icon.parts.push_back(std::move(*panel));
        }
        sheet.widgets.push_back({.style = Style::raised,
                                 .box = box,
                                 .label = translate(other->name),
                                 .action = {Kind::command, "switch " + other->id},
                                 .drawable = std::move(icon)});
    }
}

/// While the player only watches, or a script has the input, the bar is all but empty.
void add_bare_bar(Sheet& sheet, const World& world, const Translator& translate) {
    const bool skips = world.in_cutscene() && !world.script_has_input();
    ui::Painter(sheet.backdrop).fill(bar, skips ? Colour{0, 0, 0} : palette::ground);
    Row row;
    row.skip(picture_size.x - (skips ? 214.0f : 110.0f));
    sheet.widgets.push_back({.box = row.next(skips ? 196 : 92),
                             .label = skips ? translate(words::skip) + "  »" : translate(words::menu),
                             .action = skips ? WidgetAction{Kind::command, "skip cutscene"}
                                             : WidgetAction{Kind::screen, "", static_cast<int>(Screen::menu)},
                             .text_size = 22});
}

void add_bar(Sheet& sheet, const World& world, const Selection& selection, const Translator& translate, bool free) {
    ui::Painter(sheet.backdrop).fill(bar, palette::ground);
    const std::size_t first = sheet.widgets.size();
    Row row;
    add_verbs(sheet, row, world, selection, translate);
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

} // namespace

Sheet play_sheet(const World& world, const Selection& selection, const Translator& translate) {
    Sheet sheet{.frame = frame_of(world)};
    const std::vector<const DialogLine*> choices = world.choices();
    const bool free = !world.is_locked() && !world.in_dialog() && !world.state.finished;
    sheet.modal = world.window() != nullptr || !choices.empty();
    if (sheet.modal) {
        ui::Painter(sheet.backdrop).fill(bar, palette::ground);
        if (world.window() != nullptr) {
            add_window(sheet, world, *world.window(), translate);
        }
        if (!choices.empty()) {
            sheet.widgets.clear();
            add_choices(sheet, world, selection, translate);
        }
        return sheet;
    }
    if (free) {
        add_things(sheet, world, selection, translate);
        add_edges(sheet, world);
        add_other_players(sheet, world, translate);
    }
    if (world.in_cutscene() || world.script_has_input()) {
        add_bare_bar(sheet, world, translate);
    } else {
        add_bar(sheet, world, selection, translate, free);
    }
    return sheet;
}

} // namespace tickyard::adventure
