#include "host/menu/widgets.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

namespace tickyard::menu {

void text(const std::string& words) {
    ImGui::TextWrapped("%s", words.c_str());
}

void note(const std::string& words) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    text(words);
    ImGui::PopStyleColor();
}

void tooltip(const std::string& words) {
    if (words.empty() || !ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(300);
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool ButtonRow::button(const std::string& label, bool lit) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float right = ImGui::GetItemRectMax().x + style.ItemSpacing.x +
                        ImGui::CalcTextSize(label.c_str(), nullptr, true).x + 2 * style.FramePadding.x;
    // There is always room for a scroll bar, so that buttons stay where they are when one appears.
    const float edge =
        ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - style.ScrollbarSize - style.WindowPadding.x / 2;
    if (open_ && right <= edge) {
        ImGui::SameLine();
    }
    open_ = true;
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    const bool pressed = ImGui::Button(label.c_str());
    ImGui::PopStyleColor();
    return pressed;
}

std::optional<std::string> plain_item(const DebugItem& item, ButtonRow& row) {
    if (item.kind == DebugItem::Kind::button) {
        return row.button(item.label, item.value != 0) ? std::optional(item.command) : std::nullopt;
    }
    row.end();
    if (item.kind == DebugItem::Kind::field) {
        std::string typed = item.text;
        const bool entered = ImGui::InputText(item.label.c_str(), &typed,
                                              ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        return entered && typed != item.text ? std::optional(item.command + typed) : std::nullopt;
    }
    if (item.kind == DebugItem::Kind::label) {
        note(item.label);
    } else if (bool on = item.value != 0;
               item.kind == DebugItem::Kind::toggle && ImGui::Checkbox(item.label.c_str(), &on)) {
        return item.command + (item.options.size() == 2 ? item.options[on ? 1 : 0] : (on ? "yes" : "no"));
    }
    return std::nullopt;
}

void copyable(const std::string& label, const std::string& words) {
    if (ImGui::Button(("Copy##" + label).c_str())) {
        ImGui::SetClipboardText(words.c_str());
        fmt::print(stderr, "{}\n", words);
    }
    ImGui::SameLine();
    text(words);
}

} // namespace tickyard::menu
