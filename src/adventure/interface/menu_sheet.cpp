#include "adventure/interface/sheet.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = WidgetAction::Kind;

WidgetAction to(Screen screen) {
    return {Kind::screen, "", static_cast<int>(screen)};
}

/// A heading with a column of buttons under it.
class Menu {
public:
    Menu(const World& world, const Selection& selection, const Translator& translate)
        : story_(*world.story), finished_(world.state.finished), selection_(selection), translate_(translate) {}

    Sheet lay_out() {
        add_backdrop();
        switch (selection_.screen) {
        case Screen::title:
            heading(story_.title, 104, 500);
            if (!selection_.cards[autosave_slot].room.empty()) {
                button(translate_(words::go_on), {Kind::load, "", autosave_slot});
            }
            add_ways_to_begin();
            break;
        case Screen::menu:
            heading(story_.title, 72, 330);
            button(translate_(words::go_on), {Kind::back});
            button(translate_(words::save), to(Screen::saves));
            add_ways_to_begin();
            break;
        case Screen::play:
            heading(words::the_end, 104, 500);
            add_ways_to_begin();
            break;
        case Screen::options:
            add_options();
            break;
        case Screen::saves:
        case Screen::loads:
            add_slots(selection_.screen == Screen::saves);
            break;
        case Screen::confirm_save:
            confirm(words::replace_save, {Kind::save, "", selection_.slot});
            break;
        case Screen::confirm_new_game:
            confirm(words::replace_autosave, {Kind::new_game});
            break;
        }
        return std::move(sheet_);
    }

private:
    void add_backdrop() {
        const ui::Painter backdrop(sheet_.backdrop);
        const Rect whole{{}, picture_size};
        if (selection_.before_play) {
            const Vec2 size = story_.title_picture.size.value_or(picture_size);
            const Vec2 covering = size * std::max(picture_size.x / size.x, picture_size.y / size.y);
            backdrop.fill(whole, colour_of(tint_for(story_.title) * 0.3f));
            if (std::optional<Panel> art =
                    picture(story_, story_.title_picture, {(picture_size - covering) * 0.5f, covering})) {
                backdrop.panel(std::move(*art));
            }
        }
        if (selection_.screen != Screen::title) {
            backdrop.fill(whole, {0.03f, 0.04f, 0.07f, 0.72f});
        }
    }

    void heading(std::string_view text, float size, float first_button) {
        size = std::max(size, selection_.least_text);
        ui::Painter(sheet_.backdrop)
            .text_within({{200, first_button - 2.9f * size}, {1520, 2.5f * size}}, translate_(text),
                         {size, palette::accent, Align::centre, true, translate_.font()});
        y_ = first_button;
    }

    Widget& button(std::string label, WidgetAction action, float width = 480) {
        return sheet_.widgets.emplace_back(
            Widget{.style = Widget::Style::raised,
                   .box = {{(picture_size.x - width) / 2, std::exchange(y_, y_ + 92)}, {width, 74}},
                   .label = std::move(label),
                   .action = std::move(action),
                   .text_size = 34});
    }

    void add_ways_to_begin() {
        const bool would_lose = !finished_ && !selection_.cards[autosave_slot].when.empty();
        button(translate_(words::new_game), would_lose ? to(Screen::confirm_new_game) : WidgetAction{Kind::new_game});
        button(translate_(words::load), to(Screen::loads));
        button(translate_(words::options), to(Screen::options));
        if (const std::vector<Language>& all = story_.locale.languages; all.size() > 1) {
            const auto now = static_cast<std::size_t>(&translate_.language() - all.data());
            button(fmt::format("‹  {}  ›", all[now].name), {Kind::next_language});
        }
        button(translate_(words::quit), {Kind::quit});
    }

    void add_options() {
        const Preferences& chosen = selection_.preferences;
        heading(words::options, 64, 380);
        add_setting(words::text_speed, chosen.text_speed, Kind::text_speed);
        add_setting(words::music, chosen.music, Kind::music_volume);
        add_setting(words::effects, chosen.effects, Kind::effects_volume);
        y_ += 20;
        button(translate_(words::back), {Kind::back});
    }

    /// Its name, and its value between two buttons.
    void add_setting(std::string_view name, float share, Kind kind) {
        const float y = y_;
        if (selection_.lists_targets) {
            sheet_.widgets.push_back({.style = Widget::Style::caption,
                                      .label = fmt::format("{}: {:.0f} %", translate_(name), 100 * share),
                                      .enabled = false});
        } else {
            const ui::Painter painter(sheet_.backdrop);
            painter.text_within({{500, y}, {500, 74}}, translate_(name),
                                {36, palette::text, Align::left, true, translate_.font()});
            painter.text_within({{1130, y}, {200, 74}}, fmt::format("{:.0f} %", 100 * share),
                                {36, palette::accent, Align::centre, true, translate_.font()});
        }
        for (const int way : {-1, 1}) {
            y_ = y;
            button(way < 0 ? "-" : "+", {kind, "", way}, 90).box.corner.x = way < 0 ? 1030 : 1340;
        }
    }

    void add_slots(bool saving) {
        heading(saving ? words::save : words::load, 64, 240);
        for (int slot = saving ? autosave_slot + 1 : autosave_slot; slot < slot_count; ++slot) {
            const SlotCard& card = selection_.cards[static_cast<std::size_t>(slot)];
            const std::string name = slot == autosave_slot ? translate_(words::autosave) : std::to_string(slot);
            const std::string contents =
                card.when.empty()
                    ? translate_(words::empty)
                    : fmt::format("{}  ·  {}", translate_(card.room.empty() ? words::damaged : card.room), card.when);
            const Kind kind = !saving ? Kind::load : (card.when.empty() ? Kind::save : Kind::ask_to_save);
            button(fmt::format("{}  ·  {}", name, contents), {kind, "", slot}, 1200).enabled =
                saving || !card.room.empty();
        }
        y_ += 20;
        button(translate_(words::back), {Kind::back});
    }

    /// The harmless answer comes first, where a key finds it.
    void confirm(std::string_view question, WidgetAction action) {
        heading(question, 56, 520);
        button(translate_(words::back), {Kind::back});
        button(translate_(words::yes), std::move(action));
    }

    const Story& story_;
    bool finished_;
    const Selection& selection_;
    const Translator& translate_;
    Sheet sheet_{.modal = true};
    float y_ = 0;
};

} // namespace

Sheet menu_sheet(const World& world, const Selection& selection, const Translator& translate) {
    return Menu(world, selection, translate).lay_out();
}

} // namespace tickyard::adventure
