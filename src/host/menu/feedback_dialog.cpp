#include "host/menu/feedback_dialog.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/menu/widgets.h"
#include "render/overlay_painter.h"
#include "ui/painter.h"

#include <fmt/core.h>
#include <imgui.h>
#include <misc/cpp/imgui_stdlib.h>

namespace tickyard::menu {
namespace {

/// From the middle of the screen's top edge.
constexpr Rect feedback_button{{-62, -8}, {124, 32}};

} // namespace

void FeedbackDialog::open() {
    if (!in_browser && session_.feedback().is_offered() && !std::exchange(is_open_, true)) {
        gui_.reset();
        gui_.take_keyboard();
        frames_shown_ = 0;
        will_send_ = session_.feedback().is_sending();
    }
}

void FeedbackDialog::update() {
    if (session_.feedback().must_ask()) {
        open();
    }
    if (!in_browser && session_.feedback().take_undelivered()) {
        session_.attempt([this] { session_.feedback().save_for_sending(session_.data_folder() / "feedback"); });
    }
}

bool FeedbackDialog::handle(const SDL_Event& event) {
    if (!is_open_ || event.type == SDL_QUIT) {
        return false;
    }
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) {
        is_open_ = false;
        session_.feedback().set_consent(session_.feedback().is_sending());
    }
    gui_.handle(event);
    // The game must still hear of keys that are let go, and of pads that come.
    return event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT || event.type == SDL_MOUSEBUTTONDOWN ||
           event.type == SDL_MOUSEWHEEL;
}

Overlay FeedbackDialog::button() {
    Overlay overlay;
    const ui::Painter painter(overlay, {{0.5f, 0}, {}});
    painter.fill(feedback_button, ui::backing(0.6f), 8);
    painter.text({0, 11}, "Feedback (F12)", {14, ui::quiet, Align::centre});
    return overlay;
}

bool FeedbackDialog::is_on_button(Vec2 pixel, Size screen) {
    return feedback_button.holds((pixel - Vec2{static_cast<float>(screen.width) / 2, 0}) *
                                 (1 / OverlayScale(screen).usual));
}

void FeedbackDialog::show_question() {
    Feedback& feedback = session_.feedback();
    text("May this game send a replay of your play to its author?");
    text("It goes to " + feedback.collector());
    note(std::string(Feedback::what_is_in_a_replay));
    note("You can change your mind under Feedback (F12).");
    ButtonRow row;
    for (const auto& [label, answer] : {std::pair("No, thanks", false), {"Yes, send it", true}}) {
        if (row.button(label)) {
            feedback.set_consent(answer);
            is_open_ = false;
        }
    }
}

void FeedbackDialog::show_note() {
    Feedback& feedback = session_.feedback();
    ImGui::TextWrapped("What happened here? Your note is pinned to this moment of a replay.");
    // The window has no size yet on its first frame.
    if (frames_shown_++ < 2) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputText("##note", &note_, ImGuiInputTextFlags_EnterReturnsTrue);
    note(std::string(Feedback::what_is_in_a_replay));
    // To stop counts at once, but to begin only with Send.
    if (!feedback.collector().empty() && ImGui::Checkbox("Send my play to the author", &will_send_) && !will_send_) {
        feedback.set_consent(false);
    }
    ButtonRow row;
    if (row.button(will_send_ ? "Send###done" : "Save a file###done") || entered) {
        feedback.set_consent(will_send_);
        feedback.add_note(trimmed(std::exchange(note_, {})));
        is_open_ = false;
    }
    is_open_ = !row.button("Cancel") && is_open_;
}

void FeedbackDialog::show(Size points, Size pixels, double seconds, Buttons pad) {
    gui_.begin(points, seconds, pad);
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, ImGui::GetIO().DisplaySize, IM_COL32(0, 0, 0, 150));
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({480, 0}, {480, static_cast<float>(points.height)});
    ImGui::SetNextWindowBgAlpha(1);
    const bool asking = session_.feedback().must_ask();
    if (ImGui::Begin(asking ? "Help with testing" : "Feedback", nullptr,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove)) {
        asking ? show_question() : show_note();
    }
    ImGui::End();
    gui_.end(pixels);
}

} // namespace tickyard::menu
