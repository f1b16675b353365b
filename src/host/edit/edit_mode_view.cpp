// What the window shows while a level is edited.
#include "core/disk.h"
#include "core/platform.h"
#include "core/text.h"
#include "host/edit/edit_mode.h"
#include "host/key_names.h"
#include "host/menu/widgets.h"
#include "host/panels.h"
#include "sim/smoke_test.h"
#include "ui/column.h"

#include <imgui.h>
#include <imgui_stdlib.h>

namespace tickyard {

Overlay EditMode::errors() {
    const Diagnostics& errors = session_.load_errors().errors() > 0 ? session_.load_errors() : documents_.findings();
    const char* advice =
        documents_.document().can_undo() ? "Mend it, or undo with Ctrl+Z." : "Mend it here or in the text.";
    return errors.errors() > 0 && !editor_->is_busy() ? error_panel(errors, advice, true, window_.overlay_screen())
                                                      : Overlay{};
}

Scene EditMode::scene() {
    Scene scene;
    try_view(session_.game(), scene, {.camera = camera()});
    scene.camera = camera();
    scene.overlays.clear();
    editor_->draw(scene, mouse().lens, !session_.is_baking());

    // The hint is at the foot, in the middle of what the panel leaves free.
    const Vec2 screen = window_.overlay_screen();
    const Vec2 covered{covered_shares().x * screen.x, covered_shares().y * screen.y};
    ui::Column column({.plate = ui::backing(0.8f), .most_width = screen.x - covered.x - 16});
    column.add_text(editor_->caution(), {15, {1, 0.8f, 0.35f}, Align::centre});
    // The hint names keys and mouse buttons, and on a phone it would cover the level.
    const char* for_fingers = has_clicked_ ? "" : "Tap a thing, and drag it. Two fingers move the view";
    column.add_text(window_.is_compact() ? for_fingers : with_key_names(editor_->hint()),
                    {screen.x < 1000 ? 13.0f : 15.0f, {0.8f, 0.84f, 0.9f}, Align::centre});
    if (!window_.is_compact() || !has_clicked_ || !editor_->caution().empty()) {
        column.dock(scene.overlays.emplace_back(ui::legible()), {0.5f, 1}, {covered.x / 2, -12 - covered.y});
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
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputText("##folder", &copy_folder_,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    menu::ButtonRow row;
    if (row.button("Save a copy", true) || entered) {
        act([this] {
            const std::string edited = editor_->text();
            documents_.move_to_copy(copy_folder_);
            offer_.clear();
            documents_.document().change(edited);
            session_.notices().announce("Now editing " + display_path(documents_.document().file()));
        });
    } else if (row.button("Give up the edit")) {
        offer_.clear();
        editor_->set_text(documents_.document().text());
    }
    ImGui::End();
}

void EditMode::show(double seconds) {
    const Rect box = panel();
    gui_.begin(window_.points(), seconds, {});
    ImGui::SetNextWindowPos({box.corner.x, box.corner.y});
    ImGui::SetNextWindowSize({box.size.x, box.size.y});
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    // With an indent in place of the padding, the pages' scroll bar is at the panel's edge.
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, padding.y});
    ImGui::Begin("Edit", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar(2);
    ImGui::Indent(padding.x);
    ImGui::BeginDisabled(!offer_.empty());
    std::optional<std::string> chosen;
    if (!window_.is_compact()) {
        menu::text(documents_.document().file().filename().string());
    }
    menu::ButtonRow top;
    for (const auto& [label, words, can] : {std::tuple(in_browser ? "Play" : "Play (F12)", "play", true),
                                            {"Undo", "undo", documents_.document().can_undo()},
                                            {"Redo", "redo", documents_.document().can_redo()}}) {
        ImGui::BeginDisabled(!can);
        chosen = top.button(label) ? words : chosen;
        ImGui::EndDisabled();
    }
    // Only the pages scroll, so Undo stays in view.
    ImGui::BeginChild("pages", {}, ImGuiChildFlags_None, ImGuiWindowFlags_NoNav);
    ImGui::PushItemWidth(box.size.x * 0.55f);
    const std::vector<DebugPage> pages = editor_->panel();
    const bool has_new_page = std::exchange(pages_shown_, pages.size()) < pages.size();
    for (const DebugPage& page : pages) {
        ImGui::Separator();
        // The selection's page comes and goes at the end, where a short window would hide it.
        if (has_new_page && &page == &pages.back()) {
            ImGui::SetScrollHereY(0);
        }
        menu::note(page.title);
        menu::ButtonRow row;
        for (const DebugItem& item : page.items) {
            ImGui::PushID(item.command.c_str());
            std::optional<std::string> sent = menu::plain_item(item, row);
            if (float value = item.value; item.kind == DebugItem::Kind::slider &&
                                          ImGui::SliderFloat(item.label.c_str(), &value, item.low, item.high, "%.1f")) {
                sent = item.command + short_number(value);
            }
            menu::tooltip(item.help);
            chosen = sent ? sent : chosen;
            ImGui::PopID();
        }
    }
    ImGui::PopItemWidth();
    ImGui::EndChild();
    ImGui::EndDisabled();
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
