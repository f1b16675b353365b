#include "host/help.h"

#include "core/platform.h"
#include "host/key_names.h"
#include "sim/lettering.h"
#include "sim/paint.h"

namespace tickyard {
namespace {

struct Row {
    std::string keys;
    std::string_view pad;
    std::string_view action;
    bool needs_depth = false;
};

const std::array<Row, 10> offline_rows{{
    {"{R}", "Select + L1", "hold to rewind"},
    {"{P}", "", "pause, and show the timeline"},
    {"{,} and {.}", "", "one tick back or on"},
    {"{[} and {]}", "", "slower or faster"},
    {"F2", "", "start again"},
    {"F7", "", "start again with the same input"},
    {"F5 and F9", "", "quick save and load"},
    {"F6", "", "save what was played as a test"},
    {"F8", "", "controls; a new pad joins with Start"},
    {"F12", "", "edit a course or a room with the mouse"},
}};

const std::array<Row, 5> online_rows{{
    {"{P}", "", "show or hide the line's figures"},
    {"{[} and {]}", "", "less or more input delay"},
    {"{,} and {.}", "", "as a spectator, follow another player"},
    {"F5", "", "quick save"},
    {"F8", "", "controls"},
}};

const std::array<Row, 5> window_rows{{
    {"F3", "", "free camera", true},
    {"F4", "L3 + R3", "debug menu"},
    {"F10 and F11", "", "mute, and full screen"},
    {"Click", "", "look with the mouse", true},
    {"Esc", "", in_browser ? "close this, or else go back" : "close this, or else go back or quit"},
}};

/// The first two do nothing online.
const std::array<Row, 7> release_rows{{
    {"{P}", "", "pause"},
    {"F2", "", "start again"},
    {"F8", "L3 + R3", "change the controls"},
    {"F10 and F11", "", "mute, and full screen"},
    {"F6", "", "find this run's replay, for a bug report"},
    {"Click", "", "look with the mouse", true},
    {"Esc", "", in_browser ? "close this, or else go back" : "close this, or else go back or quit"},
}};

const std::array<Row, 14> editing_rows{{
    {"Click, or drag a box", "", "select; with Shift, add to what is selected"},
    {"Drag what is selected", "", "move it on the level"},
    {"Drag a handle", "", "an arrow moves, a square resizes, the ring turns"},
    {"Alt", "", "hold to ignore the grid"},
    {"Arrows, Page Up and Down", "", "move by one step of the grid"},
    {"Ctrl+D, Delete", "", "duplicate, and delete"},
    {"Ctrl+Z, Ctrl+Y", "", "undo and redo"},
    {"Ctrl+A", "", "select everything"},
    {"Right-drag", "", "look round a course, or pan a room"},
    {"{W} {A} {S} {D} {Q} {E}", "", "fly; faster with Shift"},
    {"Wheel", "", "nearer or further"},
    {"F", "", "go to what is selected, or show the whole room"},
    {"Esc", "", "give up a drag, select nothing, or else play"},
    {"F12", "", "play; in a course, from under the camera if that has moved"},
}};

Row row_of(const Control& control, const KeyMap& keys, bool mouse_too) {
    if (control.kind == Control::Kind::left_stick) {
        return {keys.stick_label(false) + " (Alt: slowly)", "Left stick", control.action};
    }
    if (control.kind == Control::Kind::right_stick) {
        return {keys.stick_label(true) + (mouse_too ? " or mouse" : ""), "Right stick", control.action};
    }
    return {keys.label(control.button), keys.pad_label(control.button), control.action};
}

} // namespace

Overlay help_page(const std::string& title, std::span<const Control> controls, const KeyMap& keys,
                  HelpContext context) {
    const std::span<const Row> own = context.online ? std::span<const Row>(online_rows) : offline_rows;
    std::vector<Row> rows(own.begin(), own.end());
    rows.insert(rows.end(), window_rows.begin(), window_rows.end());
    if (context.release) {
        rows.assign(release_rows.begin() + (context.online ? 2 : 0), release_rows.end());
    }
    std::erase_if(rows, [&](const Row& row) {
        return (context.flat && row.needs_depth) || (!context.editable && row.keys == "F12") ||
               (context.release && in_browser && row.keys == "F6");
    });

    constexpr Vec2 centre{0.5f, 0.5f};
    constexpr float width = 800;
    const float spacing = std::min(27.0f, 560 / static_cast<float>(controls.size() + rows.size()));
    constexpr float left = -width / 2 + 32;
    const float height = spacing * static_cast<float>(controls.size() + rows.size()) + 136;

    Overlay page;
    page.panels.push_back({{centre, {-width / 2, -height / 2}}, {width, height}, backing_colour(0.9f), 16});
    float y = -height / 2 + 42;
    page.texts.push_back({{centre, {left, y}}, title, 26});
    y += 48;
    const auto add = [&](const Row& row) {
        page.texts.push_back({{centre, {left, y}}, with_key_names(row.keys), 17, {1, 0.85f, 0.45f}});
        page.texts.push_back({{centre, {left + 215, y}}, std::string(row.pad), 17, {0.6f, 0.8f, 1}});
        page.texts.push_back({{centre, {left + 365, y}}, std::string(row.action), 17});
        y += spacing;
    };
    for (const Control& control : controls) {
        add(row_of(control, keys, !context.flat));
    }
    page.panels.push_back({{centre, {left, y - 3}}, {width - 64, 1}, {1, 1, 1, 0.2f}});
    y += 22;
    for (const Row& row : rows) {
        add(row);
    }
    return page;
}

Overlay editing_help_page() {
    // To the right, clear of the editor's panel.
    constexpr Vec2 anchor{1, 0.5f};
    const Vec2 size{860, 27 * static_cast<float>(editing_rows.size()) + 110};
    const float left = -size.x - 8;
    Overlay page{{{{anchor, {-size.x - 40, -size.y / 2}}, size, backing_colour(0.9f), 16}},
                 {{{anchor, {left, 42 - size.y / 2}}, "Editing", 26}}};
    for (float y = 90 - size.y / 2; const Row& row : editing_rows) {
        page.texts.push_back({{anchor, {left, y}}, with_key_names(row.keys), 17, {1, 0.85f, 0.45f}});
        page.texts.push_back({{anchor, {left + 270, y}}, std::string(row.action), 17});
        y += 27;
    }
    return page;
}

Overlay help_reminder(std::string text, float raised) {
    constexpr Vec2 corner{1, 1};
    const float width = text_width(text, 14) + 32;
    return {{{{corner, {-20 - width, -50 - raised}}, {width, 30}, backing_colour(0.62f), 10}},
            {{{corner, {-20 - width / 2, -35 - raised}}, std::move(text), 14, {0.8f, 0.84f, 0.9f}, Align::centre}}};
}

} // namespace tickyard
