// What the window shows while a level is edited.
#include "core/disk.h"
#include "core/platform.h"
#include "core/text.h"
#include "host/edit/edit_mode.h"
#include "host/menu/widgets.h"
#include "host/panels.h"
#include "sim/smoke_test.h"
#include "ui/column.h"
#include "ui/least_screen.h"

#include "host/key_names.h"

#include <imgui.h>
#include <imgui_stdlib.h>

namespace tickyard {
namespace {

/// In the middle of what the panel leaves free, so far above the foot.
void add_strip(Overlay& overlay, const std::string& words, float middle, float above, Colour colour) {
    ui::Painter(overlay, {{middle, 1}}).chip({0, -above}, words, {15, colour}, ui::backing(0.8f), 900);
}

} // namespace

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

    const Size points = window_.points();
    const float middle = 0.5f + static_cast<float>(panel_width(points)) / static_cast<float>(2 * points.width);
    Overlay& strips = scene.overlays.emplace_back();
    add_strip(strips, with_key_names(editor_->hint()), middle, 30, {0.8f, 0.84f, 0.9f});
    if (const std::string caution = editor_->caution(); !caution.empty()) {
        add_strip(strips, caution, middle, 66, {1, 0.8f, 0.35f});
    }
    ui::measure_least_screen(std::span(&strips, 1), window_.overlay_screen());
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
    menu::text(documents_.document().file().filename().string());
    menu::ButtonRow top;
    for (const auto& [label, words, can] : {std::tuple(in_browser ? "Play" : "Play (F12)", "play", true),
                                            {"Undo", "undo", documents_.document().can_undo()},
                                            {"Redo", "redo", documents_.document().can_redo()}}) {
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
