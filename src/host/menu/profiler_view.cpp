#include "host/menu/profiler_view.h"

#include "host/menu/widgets.h"

#include <fmt/core.h>
#include <imgui.h>

namespace tickyard::menu {
namespace {

/// Each row is a line of text, over a bar that is as long as its share.
void show_shares(const char* title, std::span<const Profiler::Row> rows, std::size_t most) {
    constexpr float figure_width = 74;
    if (rows.empty()) {
        return;
    }
    note(title);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 2});
    for (const Profiler::Row& row : rows.first(std::min(rows.size(), most))) {
        if (row.share < 0.01) {
            break;
        }
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x * static_cast<float>(row.share);
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + ImGui::GetTextLineHeight()},
                                                  ImGui::GetColorU32(ImGuiCol_ButtonActive, 0.45f), 3);
        const std::string figure = fmt::format("{:.{}f} ms", 1000 * row.seconds, row.seconds < 1e-4 ? 3 : 2);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + figure_width - ImGui::CalcTextSize(figure.c_str()).x);
        ImGui::TextUnformatted(figure.c_str());
        ImGui::SameLine();
        text(row.name);
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

} // namespace

void ProfilerView::update(Run& run, bool visible, double seconds) {
    constexpr double seconds_between_figures = 1;
    if (visible ? run.profiler() == nullptr : has_started_it_) {
        run.set_profiling(visible);
        *this = {};
        has_started_it_ = visible;
    }
    Profiler* profiler = visible ? run.profiler() : nullptr;
    if (profiler == nullptr) {
        return;
    }
    seconds_ += seconds;
    ++frames_;
    if (seconds_ < seconds_between_figures && !figures_.systems.empty()) {
        return;
    }
    figures_.frame_seconds = std::exchange(seconds_, 0) / std::exchange(frames_, 0);
    // While the game is paused, the last figures stay.
    if (profiler->slowest().seconds > 0) {
        figures_ = {figures_.frame_seconds, profiler->slowest(), profiler->systems(), profiler->functions()};
        if (has_started_it_) {
            profiler->fade();
        }
    }
}

void ProfilerView::show(double tick_seconds, int rate) const {
    ImGui::Separator();
    ImGui::PushStyleColor(ImGuiCol_Text, tick_seconds * rate > 1 ? ImVec4{1, 0.45f, 0.4f, 1}
                                                                 : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    text(fmt::format("A tick takes {:.2f} of its {:.1f} ms, and a frame {:.0f} ms", 1000 * tick_seconds, 1000.0 / rate,
                     1000 * figures_.frame_seconds));
    ImGui::PopStyleColor();
    tooltip("A tick includes keeping its history, which the lists leave out. A frame includes its ticks, draw, and the "
            "wait for the screen");
    if (figures_.systems.empty()) {
        note("Play or step on, to see where a tick's time goes.");
        return;
    }
    text(fmt::format("Slowest tick: {:.1f} ms, most of all in {}", 1000 * figures_.slowest.seconds,
                     figures_.slowest.name));
    show_shares("By system", figures_.systems, 5);
    show_shares("By Lua function", figures_.functions, 5);
}

} // namespace tickyard::menu
