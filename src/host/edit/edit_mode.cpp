#include "host/edit/edit_mode.h"

#include "core/disk.h"
#include "core/platform.h"
#include "host/menu/widgets.h"
#include "render/overlay_painter.h"
#include "sim/lettering.h"
#include "sim/trial.h"

#include <fmt/core.h>
#include <imgui.h>

namespace tickyard {
namespace {

/// In the mouse's units.
int panel_width(Size points) {
    return std::clamp(points.width / 4, 170, 270);
}

/// Returns the command that it has been made to send, if any.
std::optional<std::string> show_item(const DebugItem& item, menu::ButtonRow& row) {
    std::optional<std::string> argument;
    if (item.kind == DebugItem::Kind::button) {
        argument = row.button(item.label, item.value != 0) ? std::optional("") : std::nullopt;
        menu::tooltip(item.help);
        return argument ? std::optional(item.command) : std::nullopt;
    }
    row.end();
    if (bool on = item.value != 0; item.kind == DebugItem::Kind::toggle) {
        argument = ImGui::Checkbox(item.label.c_str(), &on) ? std::optional(on ? "yes" : "no") : std::nullopt;
    } else if (item.kind == DebugItem::Kind::field) {
        argument = menu::text_field(item.label, item.text);
    } else {
        menu::note(item.label);
    }
    return argument ? std::optional(item.command + *argument) : std::nullopt;
}

/// In the middle of what the panel leaves free, so far above the foot.
void add_strip(Overlay& overlay, const std::string& words, float middle, float above, Colour colour) {
    const float size = 15 * std::min(1.0f, 900 / std::max(text_width(words, 15), 1.0f));
    const float width = text_width(words, size) + 28;
    overlay.panels.push_back({{{middle, 1}, {-width / 2, -above - 15}}, {width, 30}, {0.06f, 0.07f, 0.1f, 0.8f}, 10});
    overlay.texts.push_back({{{middle, 1}, {0, -above}}, words, size, colour, Align::centre});
}

} // namespace

void EditMode::toggle(const Camera& camera) {
    if (is_on()) {
        stop();
    } else if (session_.online() != nullptr) {
        session_.notices().warn("An online game cannot be edited");
    } else if (edit::file_to_edit(session_.game()).empty()) {
        session_.notices().warn("Only courses and adventures' rooms are edited in the window");
    } else {
        act([&] {
            bench_.open(edit::file_to_edit(session_.game()));
            editor_ = edit::make_editor(session_.game(), session_.run().loaded(), bench_.document().text(), camera);
            shift_ = alt_ = false;
            session_.set_editing(true);
            gui_.reset();
            SDL_GetMouseState(&pointer_.x, &pointer_.y);
        });
    }
}

void EditMode::stop() {
    editor_->set_text(bench_.document().text());
    const std::string parting = std::exchange(editor_, nullptr)->parting_command();
    offer_.clear();
    looking_ = false;
    session_.set_editing(false);
    if (!parting.empty()) {
        session_.playback().send(parting);
    }
}

Camera EditMode::camera() const {
    const Size size = window_.size();
    return editor_->camera({static_cast<float>(size.width), static_cast<float>(size.height)},
                           window_.pixel_at(panel_width(window_.points()), 0).x);
}

edit::Mouse EditMode::mouse() const {
    const Vec2 screen{static_cast<float>(window_.size().width), static_cast<float>(window_.size().height)};
    const Vec2 pixel = window_.pixel_at(pointer_.x, pointer_.y);
    return {{camera(), screen}, {pixel.x / screen.x, pixel.y / screen.y}, shift_, alt_};
}

void EditMode::act(const std::function<void()>& action) {
    try {
        action();
        save();
    } catch (const Error& error) {
        session_.notices().announce(error.what() + (error.hint().empty() ? "" : ": " + error.hint()), true);
        if (editor_ && !editor_->is_busy() && offer_.empty()) {
            editor_->set_text(bench_.document().text());
        }
    }
}

void EditMode::save() {
    if (!editor_ || editor_->is_busy() || !offer_.empty() || editor_->text() == bench_.document().text()) {
        return;
    }
    offer_ = bench_.why_not_writable();
    if (offer_.empty()) {
        bench_.document().change(editor_->text());
    } else {
        copy_folder_ = bench_.folder_for_copy().string();
    }
}

void EditMode::command(const std::string& words) {
    act([&] {
        if (words == "undo" || words == "redo") {
            editor_->set_text(bench_.document().text());
            words == "undo" ? bench_.document().undo() : bench_.document().redo();
            editor_->set_text(bench_.document().text());
        } else if (words == "play") {
            stop();
        } else if (words.starts_with("send ")) {
            session_.playback().send(words.substr(5));
        } else {
            editor_->command(words);
        }
    });
}

bool EditMode::press(const SDL_KeyboardEvent& key) {
    struct Shortcut {
        SDL_Keycode key;
        bool control;
        const char* command;
    };
    const bool control = (key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    const std::array<Shortcut, 13> shortcuts{{
        {SDLK_z, true, shift_ ? "redo" : "undo"},
        {SDLK_y, true, "redo"},
        {SDLK_d, true, "duplicate"},
        {SDLK_a, true, "all"},
        {SDLK_f, false, "focus"},
        {SDLK_DELETE, false, "delete"},
        {SDLK_BACKSPACE, false, "delete"},
        {SDLK_LEFT, false, "nudge -1,0,0"},
        {SDLK_RIGHT, false, "nudge 1,0,0"},
        {SDLK_UP, false, "nudge 0,1,0"},
        {SDLK_DOWN, false, "nudge 0,-1,0"},
        {SDLK_PAGEUP, false, "nudge 0,0,1"},
        {SDLK_PAGEDOWN, false, "nudge 0,0,-1"},
    }};
    const SDL_Keycode code = key.keysym.sym;
    if (code == SDLK_F1 || code == SDLK_F10 || code == SDLK_F11 || code == SDLK_F12) {
        return false;
    }
    if (code == SDLK_ESCAPE && !offer_.empty()) {
        offer_.clear();
        editor_->set_text(bench_.document().text());
    } else if (code == SDLK_ESCAPE && key.repeat == 0 && !editor_->cancel()) {
        stop();
    }
    for (const Shortcut& shortcut : shortcuts) {
        if (shortcut.key == code && shortcut.control == control && offer_.empty()) {
            command(shortcut.command);
        }
    }
    return true;
}

void EditMode::click(const SDL_MouseButtonEvent& event) {
    const bool pressed = event.type == SDL_MOUSEBUTTONDOWN;
    pointer_ = {event.x, event.y};
    if (!offer_.empty() || (pressed && event.x < panel_width(window_.points()))) {
        return;
    }
    if (event.button != SDL_BUTTON_LEFT) {
        looking_ = pressed;
        return;
    }
    act([&] { editor_->move(mouse()); });
    act([&] { pressed ? editor_->press(mouse()) : editor_->release(mouse()); });
}

bool EditMode::handle(const SDL_Event& event) {
    if (!is_on()) {
        return false;
    }
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        // As they were at each click, however many events one slow frame has.
        shift_ = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        alt_ = (event.key.keysym.mod & KMOD_ALT) != 0;
    }
    const bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
    if (gui_.handle(event) && !(is_escape && !offer_.empty())) {
        return true;
    }
    switch (event.type) {
    case SDL_KEYDOWN:
        return press(event.key);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        click(event.button);
        return true;
    case SDL_MOUSEMOTION:
        if (const Size points = window_.points(); looking_) {
            flight_.drag = flight_.drag +
                           Vec2{static_cast<float>(event.motion.x - pointer_.x) / static_cast<float>(points.width),
                                static_cast<float>(event.motion.y - pointer_.y) / static_cast<float>(points.height)};
        }
        pointer_ = {event.motion.x, event.motion.y};
        pointer_moved_ = true;
        return true;
    case SDL_MOUSEWHEEL:
        flight_.wheel += pointer_.x >= panel_width(window_.points()) ? static_cast<float>(event.wheel.y) : 0;
        return true;
    default:
        return false;
    }
}

void EditMode::update(double seconds) {
    if (!is_on()) {
        return;
    }
    if (edit::file_to_edit(session_.game()) != bench_.document().file()) {
        const Camera last = camera();
        editor_.reset();
        toggle(last);
        session_.set_editing(is_on());
        return;
    }
    editor_->follow(session_.game(), session_.run().loaded());
    act([&] {
        const bool had_history = bench_.document().can_undo() || editor_->is_busy();
        if (bench_.was_saved_elsewhere(seconds)) {
            editor_->set_text(bench_.document().text());
            offer_.clear();
            if (had_history) {
                session_.notices().announce("The file was saved elsewhere, so undo starts from here");
            }
        }
    });

    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) { return static_cast<float>(held[more] - held[less]); };
    if ((SDL_GetModState() & (KMOD_CTRL | KMOD_GUI)) == 0 && !ImGui::GetIO().WantTextInput) {
        flight_.keys = Vec3{axis(SDL_SCANCODE_A, SDL_SCANCODE_D), axis(SDL_SCANCODE_S, SDL_SCANCODE_W),
                            axis(SDL_SCANCODE_Q, SDL_SCANCODE_E)} *
                       static_cast<float>(seconds * (shift_ ? 4 : 1));
    }
    editor_->fly(std::exchange(flight_, {}));
    if (std::exchange(pointer_moved_, false) && offer_.empty()) {
        act([&] { editor_->move(mouse()); });
    }
}

Scene EditMode::scene() {
    Scene scene;
    try_view(session_.game(), scene, {.camera = camera()});
    scene.camera = camera();
    scene.overlays.clear();
    editor_->draw(scene, mouse().lens, !session_.is_baking());

    const Size points = window_.points();
    const float middle = 0.5f + static_cast<float>(panel_width(points)) / static_cast<float>(2 * points.width);
    Overlay& strips = scene.overlays.emplace_back();
    add_strip(strips, editor_->hint(), middle, 30, {0.8f, 0.84f, 0.9f});
    if (const std::string caution = editor_->caution(); !caution.empty()) {
        add_strip(strips, caution, middle, 66, {1, 0.8f, 0.35f});
    }
    return scene;
}

void EditMode::show_offer() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(420.0f, screen.x), 0});
    ImGui::SetNextWindowFocus();
    ImGui::Begin("Save a copy?", nullptr, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize);
    menu::text(offer_ + " Your edits can go to a copy of the game, in this new folder:");
    std::string typed = copy_folder_;
    typed.resize(typed.size() + 1024);
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputText("##folder", typed.data(), typed.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    copy_folder_ = typed.substr(0, typed.find('\0'));
    menu::ButtonRow row;
    if (row.button("Save a copy", true) || entered) {
        act([this] {
            const std::string edited = editor_->text();
            bench_.move_to_copy(copy_folder_);
            offer_.clear();
            bench_.document().change(edited);
            session_.notices().announce("Now editing " + display_path(bench_.document().file()));
        });
    } else if (row.button("Give up the edit")) {
        offer_.clear();
        editor_->set_text(bench_.document().text());
    }
    ImGui::End();
}

void EditMode::show(double seconds) {
    const Size points = window_.points();
    gui_.begin(points, seconds, {});
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({static_cast<float>(panel_width(points)), static_cast<float>(points.height)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Edit", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    ImGui::PushItemWidth(static_cast<float>(panel_width(points)) * 0.55f);
    ImGui::BeginDisabled(!offer_.empty());
    std::optional<std::string> chosen;
    menu::text(bench_.document().file().filename().string());
    menu::ButtonRow top;
    for (const auto& [label, words, can] : {std::tuple(in_browser ? "Play" : "Play (F12)", "play", true),
                                            {"Undo", "undo", bench_.document().can_undo()},
                                            {"Redo", "redo", bench_.document().can_redo()}}) {
        ImGui::BeginDisabled(!can);
        chosen = top.button(label) ? words : chosen;
        ImGui::EndDisabled();
    }
    for (const DebugPage& page : editor_->panel()) {
        ImGui::Separator();
        menu::note(page.title);
        menu::ButtonRow row;
        for (const DebugItem& item : page.items) {
            ImGui::PushID(item.command.c_str());
            const std::optional<std::string> sent = show_item(item, row);
            chosen = sent ? sent : chosen;
            ImGui::PopID();
        }
    }
    ImGui::EndDisabled();
    ImGui::PopItemWidth();
    ImGui::End();
    if (!offer_.empty()) {
        show_offer();
    }
    gui_.end(window_.size());
    if (chosen) {
        command(*chosen);
    }
}

} // namespace tickyard
