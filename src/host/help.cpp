#include "host/help.h"

#include "core/platform.h"
#include "core/transformed.h"
#include "host/key_names.h"
#include "ui/column.h"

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

const std::array<Row, 16> editing_rows{{
    {"Click, or drag a box", "", "select; with Shift, add to what is selected"},
    {"Drag what is selected", "", "move it on the level"},
    {"Drag a handle", "", "an arrow moves, a square resizes, the ring turns"},
    {"Alt", "", "hold to ignore the grid"},
    {"Arrows, Page Up and Down", "", "move by one step of the grid"},
    {"Ctrl+D, Delete", "", "duplicate, and delete"},
    {"Ctrl+Z, Ctrl+Y", "", "undo and redo"},
    {"Ctrl+A", "", "select everything"},
    {"H, Shift+H", "", "in a course, hide what is selected, and show it again"},
    {"T, C", "", "in a course, look from above, and cut away roofs"},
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
    const std::size_t slot = keys.slot_of(control);
    const std::optional<Button> button = keys.pad_button(slot);
    return {keys.label(slot), button ? keys.pad_label(*button) : "", control.action};
}

ui::Column titled_page(const std::string& title, float width) {
    ui::Column page({ui::backing(0.9f), {32, 24}, width, width, 16});
    page.add_row({0, 36}).text({}, title, {26}, width - 64);
    page.add_gap(16);
    return page;
}

void add_row(ui::Column& page, const Row& row, float height, float action_x) {
    const ui::Painter line = page.add_row({0, height});
    line.text({}, with_key_names(row.keys), {17, ui::accent}, (row.pad.empty() ? action_x : 215) - 10);
    line.text({215, 0}, std::string(row.pad), {17, {0.6f, 0.8f, 1}});
    line.text({action_x, 0}, std::string(row.action), {17});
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
               (context.release && in_browser && row.keys == "F6") || (context.uses_pointer && row.keys == "Click");
    });
    if (context.has_feedback) {
        rows.insert(rows.end() - 1, {"F12", "", "feedback for the game's author"});
    }

    const bool mouse_looks = !context.flat && !context.uses_pointer;
    auto game_rows = transformed(controls, [&](const Control& each) { return row_of(each, keys, mouse_looks); });
    if (context.uses_pointer) {
        game_rows.push_back({"Mouse", "", "point"});
    }

    constexpr float width = 800;
    constexpr float action_x = 365;
    const float height = std::min(27.0f, 560 / static_cast<float>(game_rows.size() + rows.size()));
    ui::Column column = titled_page(title, width);
    for (const Row& row : game_rows) {
        add_row(column, row, height, action_x);
    }
    column.add_row({0, 22}).fill({{}, {width - 64, 1}}, {1, 1, 1, 0.2f});
    for (Row& row : rows) {
        if (row.keys == "Esc" && keys.is_bound(SDL_SCANCODE_ESCAPE)) {
            row.action = in_browser ? "go back" : "quit";
        }
        row.keys = keys.with_window_keys(row.keys);
        add_row(column, row, height, action_x);
    }
    Overlay page{.least_screen = column.size()};
    column.dock(page, {0.5f, 0.5f});
    return page;
}

Overlay editing_help_page() {
    ui::Column column = titled_page("Editing", 860);
    for (const Row& row : editing_rows) {
        add_row(column, row, 27, 270);
    }
    // To the right, clear of the editor's panel.
    Overlay page;
    column.dock(page, {1, 0.5f}, {-40, 0});
    return page;
}

Overlay help_reminder(std::string_view text, float raised) {
    ui::Column column({.padding = {16, 5}});
    column.add_text(text, {14, ui::quiet});
    Overlay reminder{.least_screen = column.size() + Vec2{40, 0}};
    column.dock(reminder, {1, 1}, {-20, -20 - raised});
    return reminder;
}

} // namespace tickyard
