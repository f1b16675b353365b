#include "host/menu/review_page.h"

#include "core/find_files.h"
#include "core/text.h"
#include "host/folders.h"
#include "host/menu/widgets.h"
#include "review/play_all.h"

#include <fmt/format.h>
#include <imgui.h>
#include <misc/cpp/imgui_stdlib.h>

namespace tickyard::menu {

void ReviewPage::cancel() {
    if (work_) {
        work_->stop = true;
        work_->result.wait();
    }
    work_.reset();
}

void ReviewPage::start(std::string path) {
    cancel();
    path_ = std::move(path);
    file_ = session_.run().loaded().file;
    work_ = std::make_unique<Work>();
    const auto play = [work = work_.get(), &loader = session_.loader(), place = typed_path(path_),
                       game = session_.run().loaded().identity] {
        const review::Batch batch{
            .replays = find_files({place}, ".replay"),
            .game = game,
            .stores = {FileStore(data_folder() / "replays")},
            .on_progress = [&](std::size_t done,
                               std::size_t all) { work->share = static_cast<float>(done) / static_cast<float>(all); },
            .stop = [&] { return work->stop.load(); }};
        // One core is left to the game.
        JobPool jobs(std::max(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1));
        review::GameCache games(loader, {});
        const review::ScratchFolder folder(std::filesystem::temp_directory_path());
        const review::Report report(review::play_all(batch, games, folder.path(), jobs));
        const review::Totals& totals = report.totals();
        std::string summary =
            fmt::format("{}, of which {} finished", counted(totals.sessions, "session"), totals.finished);
        if (const int others = totals.unreadable + totals.skipped; others > 0) {
            summary += fmt::format(". {} more could not be read, or were skipped", others);
        }
        return Result{std::move(summary), review::LevelOverlay(report)};
    };
    work_->result = std::async(std::launch::async, play);
}

void ReviewPage::collect() {
    session_.attempt([this] {
        result_ = std::exchange(work_, nullptr)->result.get();
        session_.notices().announce("Reviewed: " + result_->summary);
    });
}

void ReviewPage::draw(Scene& scene) {
    if (work_ && work_->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        collect();
    }
    if (result_ && file_ == session_.run().loaded().file) {
        result_->overlay.draw(scene, session_.run().game(), layers_);
    }
}

void ReviewPage::show() {
    if (path_.empty()) {
        path_ = display_path(session_.data_folder() / "replays");
    }
    note("A folder of replays. It starts as the folder of your own runs.");
    ImGui::SetNextItemWidth(330);
    const bool entered = ImGui::InputText("##replays", &path_, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    if (ImGui::Button("Review") || entered) {
        start(path_);
    }
    if (work_) {
        ImGui::ProgressBar(work_->share);
        ImGui::SameLine();
        work_->stop = ImGui::Button("Enough") || work_->stop;
    }
    if (result_ && file_ == session_.run().loaded().file) {
        text(result_->summary);
        ImGui::Checkbox("Paths", &layers_.paths);
        ImGui::Checkbox("Heat", &layers_.heat);
        tooltip("Blue ground had the least of the testers' time, and red the most");
        ImGui::Checkbox("What happened", &layers_.events);
        note("Red posts are deaths, blue are rewinds, yellow are where a tester stood still, white are where one quit, "
             "green are notes, pink are errors and purple are marks.");
    }
}

} // namespace tickyard::menu
