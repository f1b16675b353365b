#include "adventure/interface/frontend.h"

#include "adventure/interface/captions.h"
#include "adventure/interface/cursor.h"
#include "adventure/interface/menus.h"
#include "adventure/interface/sentence.h"
#include "adventure/interface/voices.h"
#include "adventure/world.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

using Kind = WidgetAction::Kind;

const Element* element_of(const World& world, const Widget* widget) {
    return widget != nullptr && widget->action.kind == Kind::element ? world.element(widget->action.text) : nullptr;
}

bool is_at_the_end(const World& world) {
    return world.state.finished && world.state.speech.empty();
}

/// In the picture's units. It is less than any that is used, unless the screen is smaller than 1280 x 720.
float least_text_on(Vec2 screen) {
    constexpr float legible_size = 12;
    return std::ceil(legible_size * std::max(picture_size.x / screen.x, picture_size.y / screen.y));
}

class Frontend final : public Interface {
public:
    void begin_frame(const Game& game, WindowActions& host) override {
        if (const World* world = World::in(game)) {
            menus_.begin_frame(*world, host, language_);
        }
    }

    void on_fresh_start() override { menus_.begin_play(); }

    bool holds_time() const override { return selection_.screen != Screen::play; }
    bool is_open() const override { return true; }
    float footer() const override { return (picture_size.y - room_size.y) * 720 / picture_size.y; }

    bool draws_pointer() const override { return has_own_pointer_; }

    bool close() override {
        escaped_ = true;
        return selection_.screen != Screen::title;
    }

    void take(const Game& game, int /*player*/, const DeviceState& device_state, Input& input) override {
        const Input given = std::exchange(input, {.commands = input.commands});
        const Buttons pressed = given.buttons.without(std::exchange(held_, given.buttons));
        const World* world = World::in(game);
        if (world == nullptr) {
            return;
        }
        language_ = device_state.language;
        selection_.preferences = device_state.preferences;
        selection_.lists_targets = device_state.lists_targets;
        selection_.least_text = least_text_on(device_state.screen);
        if (const Element* item = world->element(selection_.held);
            !selection_.held.empty() && (item == nullptr || !world->is_carried(*item))) {
            forget_sentence();
        }
        const Sheet sheet = sheet_of(*world, device_state);
        const bool clicked =
            device_state.device == Device::mouse && (pressed.has(Button::r2) || pressed.has(Button::l2));
        // A mini-game has its own use for what would make the cursor jump.
        const bool in_mini_game = world->script_has_input() && !sheet.modal;
        cursor_.move(sheet, in_mini_game ? Input{.left = given.left, .pointer = given.pointer} : given, clicked);
        has_own_pointer_ = !world->story->cursor.skin.picture.empty() && Rect{{}, picture_size}.holds(cursor_.at());
        const bool escaped = std::exchange(escaped_, false) || pressed.has(Button::start);
        // One thing a tick, since each leaves the sheet out of date.
        if (selection_.screen == Screen::play && in_mini_game && !escaped && cursor_.hovered(sheet) == nullptr) {
            input = for_scripts(given, !world->objects().menus.empty());
        } else if (escaped || pressed.has(Button::circle)) {
            back_out(*world, sheet, !pressed.has(Button::circle));
        } else if (pressed.has(Button::cross) || pressed.has(Button::r2)) {
            act(*world, sheet, clicked);
        } else if (pressed.has(Button::triangle) || pressed.has(Button::l2)) {
            look(*world, sheet);
        } else if (selection_.screen == Screen::play) {
            take_shortcuts(*world, sheet, pressed, device_state.digits);
        }
        if (selection_.screen == Screen::play) {
            const Translator translate(world->story->locale, language_);
            std::ranges::move(pacing_commands(*world, translate, device_state.preferences.text_speed),
                              std::back_inserter(input.commands));
        }
        std::ranges::move(std::exchange(commands_, {}), std::back_inserter(input.commands));
    }

    void draw(Scene& scene, const Game& game, int /*player*/, const DeviceState& device_state) const override {
        const World* world = World::in(game);
        if (world == nullptr) {
            return;
        }
        const Translator translate(world->story->locale, device_state.language);
        if (selection_.before_play) {
            scene = {.camera = scene.camera};
            if (std::shared_ptr<const Clip> music = world->story->assets.clip(world->story->title_music)) {
                scene.sounds.push_back({.id = 1, .clip = std::move(music), .loop = true});
            }
        }
        const Sheet sheet = sheet_of(*world, device_state);
        const Widget* hovered = cursor_.hovered(sheet);
        draw_sheet(scene, sheet, hovered, translate);
        if (selection_.lists_targets) {
            std::ranges::move(targets_of(sheet), std::back_inserter(scene.targets));
        }
        const CaptionStyle style{translate, selection_.least_text};
        const auto layer = [&]() -> Overlay& { return scene.overlays.emplace_back(Overlay{.in_picture = true}); };
        const bool showing = selection_.showing_hotspots || held_.has(Button::select);
        std::vector<Rect> taken = showing ? draw_hotspots(layer(), sheet, style) : std::vector<Rect>();
        if (!sheet.modal) {
            // Over the other buttons there is no sentence to finish, but over a verb it shows what is begun.
            const bool silent =
                hovered != nullptr && hovered->action.kind != Kind::element && hovered->action.kind != Kind::verb;
            const bool named_already =
                showing && selection_.verb.empty() && hovered != nullptr && hovered->style == Widget::Style::thing;
            const std::string tip =
                silent || named_already ? "" : sentence_of(*world, selection_, element_of(*world, hovered), translate);
            if (!tip.empty()) {
                taken.push_back(draw_tip(layer(), tip, cursor_.at(), style));
            }
        }
        if (!selection_.before_play && !world->script_has_input()) {
            label_placeholders(scene, *world, style, taken);
        }
        if (selection_.screen == Screen::play) {
            draw_speech(layer(), *world, style);
            add_voices(scene, *world, translate);
        }
        cursor_.draw(layer(), *world, hovered != nullptr, !sheet.modal && !world->in_cutscene());
    }

private:
    Sheet sheet_of(const World& world, const DeviceState& device_state) const {
        const Translator translate(world.story->locale, device_state.language);
        const bool is_menu = selection_.screen != Screen::play || is_at_the_end(world);
        Sheet sheet = (is_menu ? menu_sheet : play_sheet)(world, selection_, translate);
        if (selection_.lists_targets) {
            move_buttons_off_picture(sheet);
        }
        return sheet;
    }

    /// The cursor is their pointer, so that keys and a pad can play whatever the mouse can.
    Input for_scripts(Input input, bool in_menu) const {
        if (!in_menu) {
            input.pointer = Pointer::at(cursor_.at());
            input.buttons.set(Button::r2, input.buttons.has(Button::r2) || input.buttons.has(Button::cross));
        }
        return input;
    }

    void forget_sentence() {
        selection_.verb.clear();
        selection_.held.clear();
    }

    void press(const World& world, const WidgetAction& action) {
        selection_.showing_hotspots = action.kind == Kind::show_hotspots
                                          ? !selection_.showing_hotspots
                                          : selection_.showing_hotspots && action.kind == Kind::verb;
        if (action.kind == Kind::command) {
            forget_sentence();
            commands_.push_back(action.text);
        } else if (action.kind == Kind::element) {
            if (std::optional<std::string> command = add_to_sentence(world, selection_, *world.element(action.text))) {
                commands_.push_back(std::move(*command));
            }
        } else if (action.kind == Kind::verb) {
            selection_.verb = selection_.verb == action.text ? "" : action.text;
            selection_.held.clear();
        } else if (action.kind == Kind::inventory_page) {
            ++selection_.inventory_page;
        } else if (action.kind != Kind::show_hotspots) {
            menus_.press(action);
        }
    }

    void act(const World& world, const Sheet& sheet, bool clicked) {
        const Widget* widget = cursor_.hovered(sheet);
        const Vec2 at = cursor_.at();
        const bool on_room = widget == nullptr || widget->style == Widget::Style::thing;
        // A plain click during a line only ends it: a hasty reader must not abandon the action.
        if (selection_.screen == Screen::play && world.is_speaking() && on_room &&
            (widget == nullptr || selection_.verb.empty())) {
            commands_.emplace_back("skip");
        } else if (widget != nullptr) {
            press(world, widget->action);
        } else if (sheet.elsewhere) {
            if (!sheet.inert.holds(at)) {
                press(world, *sheet.elsewhere);
            }
        } else if (sheet.modal) {
            if (const auto first = std::ranges::find(sheet.widgets, true, &Widget::enabled);
                !clicked && first != sheet.widgets.end()) {
                press(world, first->action);
            }
        } else if (Rect{{}, room_size}.holds(at) && !world.is_locked() && !world.in_dialog()) {
            const Vec2 to = sheet.frame.to_room(at);
            press(world, {Kind::command, fmt::format("walk {:.0f} {:.0f}", to.x, to.y)});
        }
    }

    void look(const World& world, const Sheet& sheet) {
        const Element* element = element_of(world, cursor_.hovered(sheet));
        if (element != nullptr && selection_.verb.empty() && world.story->verb("look") != nullptr) {
            press(world, {Kind::command, "look " + element->id});
        } else {
            back_out(world, sheet, false);
        }
    }

    /// Undoes one thing. With nothing to undo it may open the menu.
    void back_out(const World& world, const Sheet& sheet, bool or_menu) {
        if (selection_.screen != Screen::play) {
            menus_.go_back();
        } else if (world.in_cutscene() && !world.waits_for_player()) {
            commands_.emplace_back("skip cutscene");
        } else if (!selection_.verb.empty() || selection_.showing_hotspots) {
            forget_sentence();
            selection_.showing_hotspots = false;
        } else if (sheet.elsewhere && !world.is_locked()) {
            press(world, *sheet.elsewhere);
        } else if (or_menu) {
            menus_.press({Kind::screen, "", static_cast<int>(Screen::menu)});
        }
    }

    void take_shortcuts(const World& world, const Sheet& sheet, Buttons pressed, const std::string& digits) {
        std::vector<WidgetAction> verbs;
        for (const Widget& widget : sheet.widgets) {
            if (widget.action.kind == Kind::verb) {
                verbs.push_back(widget.action);
            }
        }
        std::vector<WidgetAction> wanted;
        digits_ = (digits_ + digits).substr(0, 16);
        if (!digits_.empty()) {
            const char digit = digits_.front();
            digits_.erase(0, 1);
            wanted = {{Kind::command, fmt::format("choose {}", digit)}, {Kind::command, fmt::format("code {}", digit)}};
            if (const auto place = static_cast<std::size_t>(digit - '1'); place < verbs.size()) {
                wanted.push_back(verbs[place]);
            }
        }
        if ((pressed.has(Button::l1) || pressed.has(Button::r1)) && !verbs.empty()) {
            const auto now = static_cast<std::size_t>(std::ranges::find(verbs, selection_.verb, &WidgetAction::text) -
                                                      verbs.begin());
            const std::size_t before = (now + verbs.size() - 1) % verbs.size();
            wanted = {verbs[pressed.has(Button::l1) ? before : (now + 1 < verbs.size() ? now + 1 : 0)]};
        } else if (pressed.has(Button::square)) {
            wanted = {{Kind::command, "hint"}};
        }
        for (const Widget& widget : sheet.widgets) {
            if (widget.enabled && std::ranges::count(wanted, widget.action) > 0) {
                press(world, widget.action);
                return;
            }
        }
    }

    Selection selection_;
    Menus menus_{selection_};
    Cursor cursor_;
    Buttons held_;
    bool escaped_ = false;
    bool has_own_pointer_ = false;
    /// Typed faster than ticks can take them.
    std::string digits_;
    std::string language_;
    std::vector<std::string> commands_;
};

} // namespace

std::unique_ptr<Interface> make_frontend() {
    return std::make_unique<Frontend>();
}

std::vector<Control> frontend_controls() {
    const auto button = [](Button which, const char* action) { return Control{Control::Kind::button, which, action}; };
    return {{Control::Kind::left_stick, {}, "move the cursor, as the mouse does"},
            {Control::Kind::right_stick, {}, "jump to the next thing; also the d-pad"},
            button(Button::cross, "click: walk, act, or skip a line"),
            button(Button::triangle, "look; also the right mouse button"),
            button(Button::l1, "the verb before"),
            button(Button::r1, "the next verb; or type its number"),
            button(Button::circle, "cancel, close, or skip a cutscene"),
            button(Button::select, "hold to show what can be clicked"),
            button(Button::square, "a hint"),
            button(Button::start, "the menu; also Esc")};
}

std::vector<KeyChoice> frontend_keys() {
    return {{Button::cross, "space"}, {Button::cross, "enter"}, {Button::triangle, "x"}, {Button::circle, "backspace"},
            {Button::select, "tab"},  {Button::square, "h"},    {Button::start, "m"},    {Button::pad_up, "i"},
            {Button::pad_left, "j"},  {Button::pad_down, "k"},  {Button::pad_right, "l"}};
}

} // namespace tickyard::adventure
