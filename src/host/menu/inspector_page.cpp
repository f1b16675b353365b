#include "host/menu/inspector_page.h"

#include "core/text.h"

#include <imgui.h>

namespace tickyard::menu {

std::optional<InspectorDetails> InspectorPage::details(const Game& game) const {
    return selected_ && game.inspectable() != nullptr ? game.inspectable()->details(*selected_) : std::nullopt;
}

std::vector<DebugItem> InspectorPage::show(const Game& game) {
    std::vector<InspectorEntry> things = game.inspectable()->things();
    ImGui::InputTextWithHint("##filter", "filter", filter_.data(), filter_.size());
    const std::string sought = lower_case(trimmed(filter_.data()));
    std::erase_if(
        things, [&](const InspectorEntry& thing) { return lower_case(thing.name).find(sought) == std::string::npos; });
    ImGui::SameLine();
    ImGui::TextDisabled("%s", counted(std::ssize(things), "object").c_str());

    const float row = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("things", {0, 5.5f * row}, true);
    if (std::exchange(scroll_to_it_, false)) {
        ImGui::SetScrollY(row *
                          static_cast<float>(std::ranges::find(things, selected_.value_or(0), &InspectorEntry::id) -
                                             things.begin() - 1));
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(things.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const InspectorEntry& thing = things[static_cast<std::size_t>(index)];
            if (ImGui::Selectable(thing.name.c_str(), selected_ == thing.id)) {
                selected_ = thing.id;
            }
        }
    }
    ImGui::EndChild();

    std::optional<InspectorDetails> chosen = details(game);
    if (!chosen) {
        return {{.label = selected_ ? "That object has gone." : "Choose one here, or click it in the world."}};
    }
    return std::move(chosen->items);
}

void InspectorPage::draw(const Game& game, Scene& scene) const {
    if (const std::optional<InspectorDetails> chosen = details(game)) {
        scene.lines.insert(scene.lines.end(), chosen->outline.begin(), chosen->outline.end());
    }
}

} // namespace tickyard::menu
