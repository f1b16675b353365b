#include "host/menu/widgets.h"

#include <fmt/core.h>
#include <imgui.h>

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
    if (open_ && right <= ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x) {
        ImGui::SameLine();
    }
    open_ = true;
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    const bool pressed = ImGui::Button(label.c_str());
    ImGui::PopStyleColor();
    return pressed;
}

std::optional<std::string> text_field(const std::string& label, const std::string& words) {
    std::string buffer = words;
    buffer.resize(words.size() + 1024);
    const bool entered = ImGui::InputText(label.c_str(), buffer.data(), buffer.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    buffer.resize(buffer.find('\0'));
    return entered && buffer != words ? std::optional(buffer) : std::nullopt;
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
