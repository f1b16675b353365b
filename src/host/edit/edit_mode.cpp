// What the mouse and the keys do while a level is edited.
#include "host/edit/edit_mode.h"

#include "host/key_names.h"

namespace tickyard {

void EditMode::toggle(const Camera& camera) {
    if (is_on()) {
        stop();
    } else if (session_.online() != nullptr) {
        session_.notices().warn("An online game cannot be edited");
    } else if (session_.run().loaded().edition != Edition::source) {
        session_.notices().warn("An exported game cannot be edited");
    } else if (edit::file_to_edit(session_.game()).empty()) {
        session_.notices().warn("Only courses and adventures' rooms are edited in the window");
    } else {
        act([&] {
            documents_.open(edit::file_to_edit(session_.game()));
            editor_ = edit::make_editor(session_.game(), session_.run().loaded(), documents_.document().text(), camera);
            shift_ = alt_ = false;
            held_.reset();
            session_.set_editing(true);
            gui_.reset();
            SDL_GetMouseState(&pointer_.x, &pointer_.y);
        });
    }
}

void EditMode::stop() {
    editor_->set_text(documents_.document().text());
    const std::string parting = std::exchange(editor_, nullptr)->parting_command();
    offer_.clear();
    looking_ = false;
    session_.set_editing(false);
    if (!parting.empty()) {
        session_.playback().send(parting);
    }
}

Rect EditMode::panel() const {
    const Vec2 size{static_cast<float>(window_.points().width), static_cast<float>(window_.points().height)};
    if (window_.is_compact() && size.x < size.y) {
        const float height = std::floor(size.y * 0.35f);
        return {{0, size.y - height}, {size.x, height}};
    }
    return {{}, {std::clamp(std::floor(size.x / 4), window_.is_compact() ? 230.0f : 170.0f, 270.0f), size.y}};
}

bool EditMode::is_on_panel(SDL_Point point) const {
    return panel().holds({static_cast<float>(point.x), static_cast<float>(point.y)});
}

Vec2 EditMode::covered_shares() const {
    const Rect box = panel();
    return box.corner.y > 0 ? Vec2{0, box.size.y / box.end().y}
                            : Vec2{box.size.x / static_cast<float>(window_.points().width), 0};
}

Camera EditMode::camera() const {
    const Vec2 screen = window_.screen();
    return editor_->camera(screen, {covered_shares().x * screen.x, covered_shares().y * screen.y});
}

edit::Mouse EditMode::mouse() const {
    const Vec2 screen = window_.screen();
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
            editor_->set_text(documents_.document().text());
        }
    }
}

void EditMode::save() {
    if (!editor_ || editor_->is_busy() || !offer_.empty() || editor_->text() == documents_.document().text()) {
        return;
    }
    offer_ = documents_.why_not_writable();
    if (offer_.empty()) {
        documents_.document().change(editor_->text());
    } else {
        copy_folder_ = documents_.folder_for_copy().string();
    }
}

void EditMode::command(const std::string& words) {
    act([&] {
        if (words == "undo" || words == "redo") {
            editor_->set_text(documents_.document().text());
            words == "undo" ? documents_.document().undo() : documents_.document().redo();
            editor_->set_text(documents_.document().text());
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
    const std::array<Shortcut, 16> shortcuts{{
        {SDLK_z, true, shift_ ? "redo" : "undo"},
        {SDLK_y, true, "redo"},
        {SDLK_d, true, "duplicate"},
        {SDLK_a, true, "all"},
        {SDLK_f, false, "focus"},
        {SDLK_h, false, shift_ ? "show" : "hide"},
        {SDLK_t, false, "top"},
        {SDLK_c, false, "cutaway"},
        {SDLK_DELETE, false, "delete"},
        {SDLK_BACKSPACE, false, "delete"},
        {SDLK_LEFT, false, "nudge -1,0,0"},
        {SDLK_RIGHT, false, "nudge 1,0,0"},
        {SDLK_UP, false, "nudge 0,1,0"},
        {SDLK_DOWN, false, "nudge 0,-1,0"},
        {SDLK_PAGEUP, false, "nudge 0,0,1"},
        {SDLK_PAGEDOWN, false, "nudge 0,0,-1"},
    }};
    if (key.repeat == 0) {
        held_.set(key.keysym.scancode, !control);
    }
    const SDL_Keycode code = shortcut_key(key.keysym);
    if (code == SDLK_F1 || code == SDLK_F10 || code == SDLK_F11 || code == SDLK_F12) {
        return false;
    }
    if (code == SDLK_ESCAPE && !offer_.empty()) {
        offer_.clear();
        editor_->set_text(documents_.document().text());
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
    if (!offer_.empty() || (pressed && is_on_panel(pointer_))) {
        return;
    }
    has_clicked_ = has_clicked_ || pressed;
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
    case SDL_KEYUP:
        held_.reset(event.key.keysym.scancode);
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        click(event.button);
        return true;
    case SDL_MOUSEMOTION:
        if (looking_) {
            const Vec2 moved{static_cast<float>(event.motion.x - pointer_.x),
                             static_cast<float>(event.motion.y - pointer_.y)};
            flight_.drag = flight_.drag + moved * (1 / static_cast<float>(window_.points().height));
        }
        pointer_ = {event.motion.x, event.motion.y};
        pointer_moved_ = true;
        return true;
    case SDL_MOUSEWHEEL:
        flight_.wheel += is_on_panel(pointer_) ? 0 : event.wheel.preciseY;
        return true;
    default:
        return false;
    }
}

void EditMode::update(double seconds) {
    if (!is_on()) {
        return;
    }
    if (edit::file_to_edit(session_.game()) != documents_.document().file()) {
        const Camera last = camera();
        editor_.reset();
        toggle(last);
        session_.set_editing(is_on());
        return;
    }
    editor_->follow(session_.game(), session_.run().loaded());
    act([&] {
        const bool had_history = documents_.document().can_undo() || editor_->is_busy();
        if (documents_.was_saved_elsewhere(seconds)) {
            editor_->set_text(documents_.document().text());
            offer_.clear();
            if (had_history) {
                session_.notices().announce("The file was saved elsewhere, so undo starts from here");
            }
        }
    });

    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
        return (held_[more] ? 1.0f : 0.0f) - (held_[less] ? 1.0f : 0.0f);
    };
    flight_.keys = Vec3{axis(SDL_SCANCODE_A, SDL_SCANCODE_D), axis(SDL_SCANCODE_S, SDL_SCANCODE_W),
                        axis(SDL_SCANCODE_Q, SDL_SCANCODE_E)} *
                   static_cast<float>(seconds * (shift_ ? 4 : 1));
    editor_->fly(std::exchange(flight_, {}));
    if (std::exchange(pointer_moved_, false) && offer_.empty()) {
        act([&] { editor_->move(mouse()); });
    }
}

} // namespace tickyard
