// `ShowMenu` and its rows. Each call adds a row to this tick's menu, and answers with what was done to the same row of
// the last tick's.
#include "core/text.h"
#include "objects/api/canvas.h"
#include "objects/model/effect_values.h"
#include "objects/simulation.h"
#include "sim/flat.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

using ui::WidgetKind;

/// There is one menu for each player, and one for all.
constexpr Id menu_places = most_players + 1;

const Class& menu_class();

Id menu_id(const ScriptContext& context, std::optional<int> player) {
    return context.state.tick % (Id{1} << 32) * menu_places + player.value_or(most_players);
}

ui::Menu& menu_with(ScriptContext& context, Id id) {
    for (ui::Menu& menu : context.state.menus) {
        if (menu_id(context, menu.player) == id) {
            return menu;
        }
    }
    throw Error("this menu is from an earlier tick",
                "call ShowMenu and its methods on every tick that it is to be seen");
}

/// What its player was shown in the last tick, if anything.
std::pair<ui::Menu, ui::MenuEvent>* shown_before(ScriptContext& context, const ui::Menu& menu) {
    const auto found =
        std::ranges::find_if(context.last_menus, [&](const auto& each) { return each.first.player == menu.player; });
    return found != context.last_menus.end() ? &*found : nullptr;
}

/// Null if it has only now appeared. One that has no name yet is taken for any other that has no title.
std::pair<ui::Menu, ui::MenuEvent>* last_of(ScriptContext& context, const ui::Menu& menu) {
    auto* last = shown_before(context, menu);
    const std::string name = name_of(menu);
    return last != nullptr && (name.empty() ? last->first.title.empty() : name == name_of(last->first)) ? last
                                                                                                        : nullptr;
}

Data show_menu(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    const LoadedScripts& scripts = context.scripts;
    ui::Menu menu{.title = arguments[0].string()};
    if (!options["player"].is_nil()) {
        menu.player = static_cast<int>(options["player"].number()) - 1;
    }
    if (scripts.is_flat()) {
        menu.screen = dynamic_cast<const Environment&>(context.terrain).camera(context, 0).pixels;
    }
    ui::MenuStyle& style = menu.style;
    style.font = options["font"].is_nil() ? scripts.settings.font : options["font"].string();
    context.check_asset(style.font);
    const float usual = scripts.is_flat() ? std::max(std::round(menu.screen.y / 22), 5.0f) : 26;
    style.size = options["size"].is_nil() ? suitable_size(usual, scripts.assets.font(style.font).get())
                                          : options["size"].narrow();
    style.width = options["width"].narrow();
    style.anchor = anchor_named(options["anchor"].text());
    style.offset = flat(options["offset"].get<Vector>().narrow());
    style.opacity = options["opacity"].narrow();
    style.dim = options["dim"].narrow();
    for (const auto& [name, colour] :
         {std::pair("colour", &style.colour), {"accent", &style.accent}, {"background", &style.background}}) {
        *colour = options[name].is_nil() ? *colour : options[name].get<Vector>().narrow();
    }
    style.round = options["round"].is_true();
    style.image = options["image"].string();
    const auto [left, top, right, bottom] = slice_from(options["slice"]);
    style.top_left_border = {left, top};
    style.bottom_right_border = {right, bottom};
    context.check_asset(style.image);
    warn_of_missing_letters(context, menu.title, style.font);
    if (const auto* last = shown_before(context, menu)) {
        menu.cursor = menu.title.empty() ? last->first.cursor : cursor_after(last->first, name_of(menu));
    }
    const Id id = menu_id(context, menu.player);
    std::erase_if(context.state.menus, [&](const ui::Menu& other) { return other.player == menu.player; });
    context.state.menus.push_back(std::move(menu));
    return Handle{&menu_class(), id};
}

struct AddedRow {
    ui::Widget& widget;
    /// Empty if nothing was done to it.
    ui::MenuEvent event;
};

AddedRow add_row(ScriptContext& context, Arguments arguments, WidgetKind kind, std::string label) {
    constexpr std::size_t longest = 4000;
    ui::Menu& menu = menu_with(context, arguments[0].get<Handle>().id);
    if (menu.widgets.size() == ui::Menu::most_widgets || label.size() > longest) {
        throw Error(fmt::format("a menu can have {} rows, of up to {} bytes each", ui::Menu::most_widgets, longest));
    }
    warn_of_missing_letters(context, label, menu.style.font);
    const std::size_t row = menu.widgets.size();
    const bool gives_name = kind != WidgetKind::text && name_of(menu).empty();
    AddedRow added{menu.widgets.emplace_back(ui::Widget{kind, std::move(label)})};
    if (const auto* last = gives_name ? shown_before(context, menu) : nullptr) {
        // The script may have moved the focus already.
        const int focus = std::exchange(menu.cursor, cursor_after(last->first, name_of(menu))).focus;
        menu.cursor.focus = focus != last->first.cursor.focus ? focus : menu.cursor.focus;
    }
    added.widget.enabled = arguments.back()["enabled"] != Data(false);
    if (auto* last = last_of(context, menu); last != nullptr && last->second.row == static_cast<int>(row) &&
                                             last->first.widgets[row].kind == kind && added.widget.enabled) {
        added.event = last->second;
        // A script that shows the same menu again at once, as for a second level-up, must not choose again.
        last->second.row = -1;
    }
    return added;
}

Data text_row(ScriptContext& context, Arguments arguments) {
    add_row(context, arguments, WidgetKind::text, arguments[1].string());
    return {};
}

Data button_row(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    const auto [widget, event] = add_row(context, arguments, WidgetKind::button, arguments[1].string());
    widget.detail = options["detail"].string();
    widget.image = options["image"].string();
    widget.frame = options["frame"].get<std::int64_t>();
    widget.frame_size = flat(options["frame_size"].get<Vector>().narrow());
    context.check_asset(widget.image);
    return event.activated;
}

Data toggle_row(ScriptContext& context, Arguments arguments) {
    const auto [widget, event] = add_row(context, arguments, WidgetKind::toggle, arguments[1].string());
    const bool on = event.step != 0 ? event.step > 0 : arguments[2].is_true() != event.activated;
    widget.share = on ? 1 : 0;
    return on;
}

Data slider_row(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    const double low = options["low"].number();
    const double span = options["high"].number() - low;
    if (span <= 0) {
        throw Error("Menu:slider: high must be more than low");
    }
    const double step = options["step"].is_nil() ? span / 10 : options["step"].number();
    const auto [widget, event] = add_row(context, arguments, WidgetKind::slider, arguments[1].string());
    Data value = arguments[2];
    if (event.share || event.step != 0) {
        const double steps = std::round((event.share ? *event.share * span : value.number() - low) / step) + event.step;
        // Rounded, so that three steps of 0.1 make 0.3.
        const double exact = std::round((low + std::clamp(steps * step, 0.0, span)) * 1e6) / 1e6;
        value = exact == std::floor(exact) && step == std::floor(step) ? Data(static_cast<std::int64_t>(exact))
                                                                       : Data(exact);
    }
    widget.share = static_cast<float>(std::clamp((value.number() - low) / span, 0.0, 1.0));
    widget.detail =
        low == 0 && span == 1 ? fmt::format("{}%", std::lround(100 * widget.share)) : short_number(value.number());
    return value;
}

Data list_row(ScriptContext& context, Arguments arguments) {
    const std::vector<Data>& choices = arguments[3].get<Table>().list;
    if (choices.empty()) {
        throw Error("Menu:list has nothing to choose from", R"(write menu:list("Mode", mode, { "Easy", "Hard" }))");
    }
    const auto [widget, event] = add_row(context, arguments, WidgetKind::list, arguments[1].string());
    const auto now = std::ranges::find(choices, arguments[2]);
    const std::ptrdiff_t place = (now != choices.end() ? now - choices.begin() : 0) + event.step + std::ssize(choices);
    const Data& chosen = choices[static_cast<std::size_t>(place) % choices.size()];
    widget.detail = text_of(chosen);
    return chosen;
}

Data field_row(ScriptContext& context, Arguments arguments) {
    const auto [widget, event] = add_row(context, arguments, WidgetKind::field, arguments[1].string());
    const std::string before = arguments[2].string();
    std::vector<std::string_view> characters;
    const auto add_characters = [&](std::string_view text, std::size_t most) {
        while (!text.empty() && characters.size() < most) {
            const std::string_view from = text;
            take_character(text);
            characters.push_back(from.substr(0, from.size() - text.size()));
        }
    };
    add_characters(before, before.size());
    characters.resize(characters.size() - (event.erased && !characters.empty() ? 1 : 0));
    add_characters(event.typed, static_cast<std::size_t>(arguments.back()["length"].number()));
    for (const std::string_view character : characters) {
        widget.detail += character;
    }
    return widget.detail;
}

/// Its value is the window's, so what is done to it goes there.
template <WidgetKind Kind, WindowRequest::Kind Request>
Data preference_row(ScriptContext& context, Arguments arguments) {
    const ui::MenuEvent event = add_row(context, arguments, Kind, arguments[1].string()).event;
    const auto step = static_cast<float>(event.step);
    if (event.share) {
        context.tick.requests.push_back({Request, event.player, std::round(*event.share * 20) / 20});
    } else if (Kind == WidgetKind::full_screen && (event.activated || event.step != 0)) {
        context.tick.requests.push_back({Request, event.player, std::max(step, 0.0f), event.activated});
    } else if (event.step != 0) {
        context.tick.requests.push_back({Request, event.player, step / 10, true});
    }
    return {};
}

Data volume_row(ScriptContext& context, Arguments arguments) {
    return arguments[2].text() == "music"
               ? preference_row<WidgetKind::music, WindowRequest::Kind::music>(context, arguments)
               : preference_row<WidgetKind::effects, WindowRequest::Kind::effects>(context, arguments);
}

Data controls_row(ScriptContext& context, Arguments arguments) {
    if (const ui::MenuEvent event = add_row(context, arguments, WidgetKind::button, arguments[1].string()).event;
        event.activated) {
        context.tick.requests.push_back({WindowRequest::Kind::controls, event.player});
    }
    return {};
}

template <bool (*Test)(const ui::Menu& last, const ui::MenuEvent& event)>
Data menu_flag(ScriptContext& context, Id id, const Member& /*member*/) {
    const auto* last = last_of(context, menu_with(context, id));
    return last != nullptr && Test(last->first, last->second);
}

bool went_back(const ui::Menu& /*last*/, const ui::MenuEvent& event) {
    return event.back;
}

bool moved_focus(const ui::Menu& /*last*/, const ui::MenuEvent& event) {
    return event.moved;
}

bool was_submitted(const ui::Menu& last, const ui::MenuEvent& event) {
    return event.activated && last.takes_text();
}

const Class& menu_class() {
    static const Class type{
        "Menu",
        "What `ShowMenu` returns. It lasts for one tick.",
        {
            {required("back", Type::flag, "Escape or `circle` was pressed in it."), menu_flag<went_back>},
            {required("submitted", Type::flag, "Enter or Done was pressed in one of its fields."),
             menu_flag<was_submitted>},
            {required("moved", Type::flag, "The focus moved, which is a time to play a sound."),
             menu_flag<moved_focus>},
            {required("focus", Type::whole, "The row that has the focus, from 1."),
             [](ScriptContext& context, Id id, const Member&) { return Data(menu_with(context, id).cursor.focus + 1); },
             [](ScriptContext& context, Id id, const Member&, const Data& row) {
                 menu_with(context, id).cursor.focus =
                     static_cast<int>(std::clamp<double>(row.number(), 1, ui::Menu::most_widgets)) - 1;
             }},
        }};
    return type;
}

} // namespace

Chapter menus_chapter() {
    constexpr When playing = When::playing;
    const Field label = required("label", Type::words);
    const Field enabled{"enabled", Type::flag, true, "False greys it out."};
    return {
        "Menus",
        {
            {"ShowMenu",
             {{"title", Type::words, ""}},
             "Menu",
             "Shows a menu for this tick, whose methods then add its rows. It replaces any other for the same player.",
             playing,
             show_menu,
             {{"player", Type::whole, {}, "Only this player can work it.", 1, most_players},
              Field{"font", Type::text, {}, "The game's own unless given."}.one_of(font_choices()),
              {"size", Type::number, {}, "Of the letters. All else follows from it.", 1, 400},
              {"width", Type::number, 0, "Without it, as wide as its rows need.", 0, 4000},
              Field{"anchor", Type::text, "centre", "The side or corner of the screen that it is at."}.one_of(
                  anchor_option().choices),
              {"offset", Type::vector, Vector{}, "Moves it from there.", -4000, 4000},
              {"colour", Type::colour, {}, "Of the text.", 0, 1},
              {"accent", Type::colour, {}, "Of the title, and of the row that has the focus.", 0, 1},
              {"background", Type::colour, {}, "Of the plate behind it.", 0, 1},
              {"opacity", Type::number, 0.92, "Of the plate.", 0, 1},
              {"dim", Type::number, 0, "How much the game behind it is darkened, from 0 to 1.", 0, 1},
              {"round", Type::flag, true, "False makes its corners square, as suits pixel art."},
              Field{"image", Type::text, {}, "A picture in place of the plate."}.one_of(picture_choices()),
              {"slice", Type::any, {}, "The borders of the `image` that do not stretch, as for a sprite."}}},
            {"Menu:text", {required("text", Type::words)}, "", "A paragraph.", playing, text_row},
            {"Menu:button",
             {label},
             "boolean",
             "Returns whether it was pressed.",
             playing,
             button_row,
             {enabled,
              {"detail", Type::words, "", "Smaller text under the label."},
              Field{"image", Type::text, {}, "A picture beside it."}.one_of(picture_choices()),
              {"frame", Type::whole, 1, "From 1, along the rows.", 1},
              {"frame_size", Type::size, {}, "Of the sheet's cells.", 0, 8192}}},
            {"Menu:toggle",
             {label, {"on", Type::flag, false}},
             "boolean",
             "A switch. Returns its new value.",
             playing,
             toggle_row,
             {enabled}},
            {"Menu:slider",
             {label, required("value", Type::number)},
             "number",
             "Returns its new value.",
             playing,
             slider_row,
             {enabled,
              {"low", Type::number, 0, "Its least value."},
              {"high", Type::number, 1, "Its greatest value."},
              {"step", Type::number, {}, "A tenth of its range unless given.", 1e-6}}},
            {"Menu:list",
             {label, {"chosen", Type::any}, required("choices", Type::table)},
             "any",
             "Steps through a list of words or numbers. Returns the one that is now chosen.",
             playing,
             list_row,
             {enabled}},
            {"Menu:field",
             {label, {"text", Type::words, ""}},
             "string",
             "A line to type in, with an on-screen keyboard for pads and touch. Returns its new text.",
             playing,
             field_row,
             {enabled, {"length", Type::whole, 16, "The most characters that can be typed.", 1, 1000}}},
            {"Menu:volume",
             {label, required("which", Type::text).one_of({"music", "effects"})},
             "",
             "A slider for one of the player's own volumes.",
             playing,
             volume_row},
            {"Menu:full_screen",
             {label},
             "",
             "A switch for full screen.",
             playing,
             preference_row<WidgetKind::full_screen, WindowRequest::Kind::full_screen>},
            {"Menu:controls",
             {label},
             "",
             "A button that opens the page for rebinding keys, as F8 does.",
             playing,
             controls_row},
        },
        {&menu_class()}};
}

} // namespace tickyard::objects
