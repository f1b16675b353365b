#pragma once

#include "edit/editor.h"
#include "host/edit/open_documents.h"
#include "host/menu/gui.h"
#include "host/window.h"
#include "ui/rect.h"

#include <bitset>

namespace tickyard {

/// The window while a level is edited: it gives an editor the mouse and the keys, and shows its panel.
class EditMode {
public:
    EditMode(Session& session, Gui& gui, const Window& window)
        : session_(session), gui_(gui), window_(window), documents_(session) {}

    bool is_on() const { return editor_ != nullptr; }

    /// Editing begins from that camera. If the game cannot be edited, it says why.
    void toggle(const Camera& camera);

    /// Returns whether the event is the editor's alone.
    bool handle(const SDL_Event& event);

    /// Once a frame, after the session's update.
    void update(double seconds);

    /// In place of the game's picture.
    Scene scene();

    /// The game's errors, if it has any.
    Overlay errors();

    /// Runs the panel for a frame, and draws it into the bound framebuffer.
    void show(double seconds);

private:
    /// In the mouse's units. It is at the left of the window, or at the foot of an upright phone.
    Rect panel() const;
    bool is_on_panel(SDL_Point point) const;

    /// How much of the window's width the panel takes from the left, and how much of its height from the foot.
    Vec2 covered_shares() const;

    void stop();
    Camera camera() const;
    edit::Mouse mouse() const;

    /// Does something with the editor, and then saves what that has changed. What goes wrong is a notice.
    void act(const std::function<void()>& action);
    void save();
    void command(const std::string& words);
    bool press(const SDL_KeyboardEvent& key);
    void click(const SDL_MouseButtonEvent& event);
    void show_offer();

    Session& session_;
    Gui& gui_;
    const Window& window_;
    OpenDocuments documents_;
    std::unique_ptr<edit::Editor> editor_;
    SDL_Point pointer_{};
    bool pointer_moved_ = false;
    bool has_clicked_ = false;
    bool looking_ = false;
    bool shift_ = false;
    bool alt_ = false;
    /// Those that went down with no Ctrl, and are not up yet.
    std::bitset<SDL_NUM_SCANCODES> held_;
    edit::Flight flight_;
    /// While a copy is offered: why, and the folder that has been typed.
    std::string offer_;
    /// Of the panel, in the last frame.
    std::size_t pages_shown_ = SIZE_MAX;
    std::string copy_folder_;
};

} // namespace tickyard
