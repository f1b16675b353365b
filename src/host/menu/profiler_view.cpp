#include "host/menu/profiler_view.h"

#include "host/menu/widgets.h"

#include <fmt/core.h>
#include <imgui.h>

namespace tickyard::menu {
namespace {

void show_shares(const char* title, std::span<const Profiler::Row> rows) {
    constexpr std::size_t most = 7;
    if (!rows.empty()) {
        ImGui::SeparatorText(title);
    }
    for (const Profiler::Row& row : rows.first(std::min(rows.size(), most))) {
        const std::string figure =
            row.seconds > 0 ? fmt::format("{:.2f} ms", 1000 * row.seconds) : fmt::format("{:.0f} %", 100 * row.share);
        ImGui::ProgressBar(static_cast<float>(row.share), {90, ImGui::GetTextLineHeight()}, "");
        ImGui::SameLine(178 - ImGui::CalcTextSize(figure.c_str()).x);
        ImGui::TextUnformatted(figure.c_str());
        ImGui::SameLine(188);
        text(row.name);
    }
}

} // namespace

void ProfilerView::set_visible(Run& run, bool visible) {
    if (visible ? run.profiler() == nullptr : has_started_it_) {
        run.set_profiling(visible);
        *this = {};
        has_started_it_ = visible;
        refreshed_at_ = run.frames();
    }
}

void ProfilerView::show(const Run& run) {
    constexpr int ticks_between_figures = 30;
    if (Profiler* profiler = run.profiler();
        profiler != nullptr && (systems_.empty() || std::abs(run.frames() - refreshed_at_) >= ticks_between_figures)) {
        systems_ = profiler->systems();
        functions_ = profiler->functions();
        refreshed_at_ = run.frames();
        if (has_started_it_) {
            profiler->fade();
        }
    }
    if (systems_.empty()) {
        note("Play or step on, to see where a tick's time goes.");
    }
    show_shares("A tick, by system", systems_);
    show_shares("The time in Lua, by function", functions_);
}

} // namespace tickyard::menu
