#include "host/menu/probe_page.h"

#include "core/json.h"
#include "core/text.h"
#include "host/menu/widgets.h"
#include "sim/probe.h"

#include <fmt/core.h>
#include <imgui.h>

namespace tickyard::menu {
namespace {

float plotted(const Value& value) {
    return value == Value(true) ? 1 : static_cast<float>(value.number());
}

} // namespace

void ProbePage::show_plots(const Timeline& timeline) {
    for (auto& [path, recent] : plots_) {
        const std::string& name = path;
        const std::vector<float>& values =
            recent.samples(timeline, [&](const Game& game) { return plotted(game.probe(name).value_or(Value())); });
        const auto [low, high] = std::ranges::minmax(values);
        note(fmt::format("{}: {} to {} in the last {} s", path, short_number(low), short_number(high),
                         Recent<float>::seconds));
        const float margin = std::max((high - low) / 10, 0.01f);
        ImGui::PlotLines(("##" + path).c_str(), values.data(), static_cast<int>(values.size()), 0, nullptr,
                         low - margin, high + margin, {ImGui::GetContentRegionAvail().x, 56});
    }
}

void ProbePage::show(const Timeline& timeline) {
    show_plots(timeline);
    ImGui::InputTextWithHint("##filter", "Filter; tick a number to plot it", filter_.data(), filter_.size());
    constexpr int most_rows = 300;
    int rows = 0;
    for (const auto& [path, value] : leaves_of(all_probes(timeline.run().game()))) {
        if (path.find(filter_.data()) == std::string::npos || ++rows > most_rows) {
            continue;
        }
        bool on = plots_.contains(path);
        ImGui::BeginDisabled(value.as<std::string>() != nullptr);
        if (ImGui::Checkbox(path.c_str(), &on)) {
            if (on) {
                plots_[path];
            } else {
                plots_.erase(path);
            }
        }
        ImGui::EndDisabled();
        ImGui::SameLine(230);
        text(value.is_number() ? short_number(value.number()) : to_text(value));
    }
    if (rows > most_rows) {
        note(fmt::format("{} more: use the filter", rows - most_rows));
    }
}

} // namespace tickyard::menu
