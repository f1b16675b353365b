#include "host/menu/solve_page.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/menu/widgets.h"
#include "solve/verdict.h"

#include <fmt/format.h>
#include <imgui.h>

namespace tickyard::menu {

void SolvePage::cancel() {
    if (search_) {
        search_->stop = true;
        search_->result.wait();
    }
    search_.reset();
}

void SolvePage::start() {
    cancel();
    const Run& run = session_.run();
    // After an edit the old findings stay until there are new ones. Another game's go at once.
    if (std::exchange(file_, run.loaded().file) != run.loaded().file) {
        report_.reset();
        markings_.reset();
    }
    content_ = run.loaded().content;
    setup_ = {
        .spawn = run.setup().fly ? std::nullopt : run.setup().spawn, .at = run.setup().at, .level = run.setup().level};
    failure_.clear();
    search_ = std::make_unique<Search>();
    search_->result = std::async(std::launch::async, [search = search_.get(), content = content_, setup = setup_] {
        // One core is left to the game.
        JobPool jobs(std::max(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1));
        const auto on_progress = [search](const solve::Progress& progress) {
            search->share = static_cast<float>(progress.ticks) / static_cast<float>(progress.budget);
            return !search->stop;
        };
        return solve::solve(*content, {.setup = setup, .on_progress = on_progress}, jobs);
    });
}

void SolvePage::collect() {
    try {
        report_ = std::exchange(search_, nullptr)->result.get();
        markings_.emplace(*report_);
        session_.notices().announce(
            fmt::format("Solved: {} of {} reached, {}", std::ranges::count_if(report_->goals, &solve::Finding::reached),
                        counted(std::ssize(report_->goals), "goal"),
                        report_->looked_for_dead_ends
                            ? counted(std::ssize(report_->dead_ends) + report_->lost_positions, "dead end")
                            : "dead ends not looked for"));
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

void SolvePage::draw(Scene& scene) {
    if (!in_browser && on_ && content_ != session_.run().loaded().content) {
        start();
    }
    if (search_ && search_->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        collect();
    }
    if (on_ && marking_ && markings_) {
        markings_->draw(scene, session_.run().game());
    }
}

bool SolvePage::show(const solve::Finding& finding, const std::string& kind) {
    ImGui::PushID(&finding);
    const bool watched = finding.route && ImGui::Button("Watch");
    if (watched) {
        session_.watch(finding.route->play_lines, setup_);
    }
    if (finding.route) {
        ImGui::SameLine();
    }
    ImGui::TextWrapped("%s", (kind + solve::verdict_of(finding, *report_)).c_str());
    for (const solve::Jump& jump : finding.route ? std::span(finding.route->jumps) : std::span<const solve::Jump>()) {
        note(fmt::format("    {} at {:.1f} s works in {}", jump.move, static_cast<double>(jump.frame) / report_->rate,
                         counted(jump.window, "frame")));
    }
    for (const int frame : finding.route ? std::span(finding.route->respawns) : std::span<const int>()) {
        note(fmt::format("    the player respawns at {:.1f} s", static_cast<double>(frame) / report_->rate));
    }
    if (finding.route && !finding.route->steps.empty()) {
        note(fmt::format("{}", fmt::join(finding.route->steps, ", ")));
    }
    ImGui::PopID();
    return watched;
}

bool SolvePage::show() {
    if (ImGui::Checkbox("Search, and again after each edit", &on_) && !on_) {
        cancel();
        content_.reset();
    }
    ImGui::Checkbox("Show it over the level", &marking_);
    tooltip("Green ground was reached, dark was not, and red is a dead end. From an orange post the player respawns");
    if (search_) {
        ImGui::ProgressBar(search_->share);
        ImGui::SameLine();
        search_->stop = ImGui::Button("Enough") || search_->stop;
    }
    if (!failure_.empty()) {
        note(failure_);
    }
    if (!report_) {
        return false;
    }
    bool watched = false;
    for (const auto& [findings, kind] : {std::pair(&report_->goals, "goal "),
                                         {&report_->breaches, "breach "},
                                         {&report_->dead_ends, ""},
                                         {&report_->errors, "script "}}) {
        for (const solve::Finding& finding : *findings) {
            watched = show(finding, kind) || watched;
        }
    }
    watched = (report_->fall && show(*report_->fall, "")) || watched;
    watched = (report_->respawn_loop && show(*report_->respawn_loop, "")) || watched;
    for (const solve::Finding& unused : report_->unused) {
        note(fmt::format("This {} can never occur: {}", unused.name, unused.detail));
    }
    const solve::Verdicts verdicts = solve::verdicts_of(*report_);
    for (const auto& [heading, lines] : {std::pair("Proved", &verdicts.proved),
                                         {"Found", &verdicts.found},
                                         {"Undecided", &verdicts.undecided},
                                         {"Covered", &verdicts.covered}}) {
        if (!lines->empty()) {
            ImGui::TextWrapped("%s", fmt::format("{}: {}.", heading, fmt::join(*lines, "; ")).c_str());
        }
    }
    std::ranges::for_each(report_->warnings, [](const Message& warning) { note(warning.text); });
    return watched;
}

} // namespace tickyard::menu
