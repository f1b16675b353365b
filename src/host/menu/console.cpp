#include "host/menu/console.h"

#include "core/text.h"
#include "host/menu/widgets.h"

#include <imgui.h>

namespace tickyard::menu {

void Console::show_transcript(const Transcript& transcript, const std::string& help) {
    constexpr std::array<std::array<float, 3>, 3> tones{{{1, 1, 1}, {0.6f, 0.8f, 1}, {1, 0.6f, 0.56f}}};
    ImGui::BeginChild("transcript", {0, 190}, true, ImGuiWindowFlags_NoNav);
    if (transcript.entries().empty()) {
        note(help);
    }
    for (const Transcript::Entry& entry : transcript.entries()) {
        const auto [red, green, blue] = tones.at(static_cast<std::size_t>(entry.tone));
        ImGui::PushStyleColor(ImGuiCol_Text, {red, green, blue, 1});
        text(entry.text);
        ImGui::PopStyleColor();
    }
    if (std::exchange(entries_seen_, transcript.added()) != transcript.added()) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

void Console::show(const DebugItem& item, Session& session) {
    show_transcript(session.transcript(), item.help);
    const auto recall = [](ImGuiInputTextCallbackData* field) {
        Console& self = *static_cast<Console*>(field->UserData);
        const bool older = field->EventKey == ImGuiKey_UpArrow;
        self.recalled_ =
            older ? std::min(self.recalled_ + 1, self.history_.size()) : std::max<std::size_t>(self.recalled_, 1) - 1;
        field->DeleteChars(0, field->BufTextLen);
        field->InsertChars(0, self.recalled_ > 0 ? self.history_[self.history_.size() - self.recalled_].c_str() : "");
        return 0;
    };
    // Someone who turns to this page wants to type.
    if (std::exchange(last_frame_, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::InputTextWithHint("##line", item.label.c_str(), line_.data(), line_.size(),
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, recall,
                                  this)) {
        return;
    }
    const std::string typed(trimmed(line_.data()));
    line_ = {};
    recalled_ = 0;
    ImGui::SetKeyboardFocusHere(-1);
    if (!typed.empty()) {
        std::erase(history_, typed);
        history_.push_back(typed);
        session.transcript().add("> " + typed, Transcript::Tone::typed);
        session.playback().send(item.command + typed);
    }
}

} // namespace tickyard::menu
