#include "host/launcher/project_dialog.h"

#include "core/disk.h"
#include "core/text.h"
#include "host/folders.h"
#include "host/menu/widgets.h"
#include "host/window.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

struct Starter {
    const char* kind;
    const char* main_file;
    const char* label;
};

constexpr std::array<Starter, 4> starters{{
    {"course", "game.layout", "A 3D course, to run, jump and climb in"},
    {"objects", "game.lua", "A game in Lua"},
    {"sand", "game.yaml", "A falling-sand level"},
    {"adventure", "game.yaml", "A point-and-click adventure"},
}};

constexpr std::array<std::pair<const char*, const char*>, 3> export_endings{
    {{"Web page", ".html"}, {"Windows program", ".exe"}, {"Linux program", ".x86_64"}}};

/// A bare name goes among the other projects. Explorer's "Copy as path" adds the quotes.
fs::path folder_from(std::string typed) {
    std::erase(typed, '"');
    const fs::path path = trimmed(typed);
    return full_path(path.has_root_directory() ? path : projects_folder() / path);
}

} // namespace

void ProjectDialog::open(const fs::path& file) {
    file_ = file;
    open_ = wants_focus_ = true;
    command_.reset();
    heading_.clear();
    gui_.take_keyboard();
}

void ProjectDialog::open_new() {
    open({});
    title_ = "New game";
    new_folder_ = unused_path(projects_folder() / "my-game").string();
}

void ProjectDialog::open_game(const fs::path& file, std::string title, bool is_example) {
    open(full_path(file));
    title_ = std::move(title);
    work_folder_ = is_example ? full_path(projects_folder()) : file_.parent_path();
}

void ProjectDialog::close() {
    open_ = false;
    command_.reset();
    Gui::take_text(false);
}

void ProjectDialog::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) {
        close();
    } else {
        gui_.handle(event);
    }
}

void ProjectDialog::run(const std::vector<std::string>& arguments, const fs::path& folder) {
    heading_ = "tickyard";
    for (const std::string& argument : arguments) {
        heading_ += " " + shell_word(argument);
    }
    try {
        std::error_code ignored; // starting reports it
        fs::create_directories(folder, ignored);
        command_.emplace(arguments, folder);
    } catch (const Error& error) {
        heading_ = error.what();
    }
}

void ProjectDialog::show_new(Outcome& outcome) {
    for (std::size_t kind = 0; kind < starters.size(); ++kind) {
        kind_ = ImGui::RadioButton(starters[kind].label, kind == kind_) ? kind : kind_;
    }
    ImGui::Spacing();
    menu::note("Its folder");
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputText("##folder", &new_folder_, ImGuiInputTextFlags_EnterReturnsTrue);
    if ((ImGui::Button("Create") || entered) && !trimmed(new_folder_).empty()) {
        run({"new", starters[kind_].kind, folder_from(new_folder_).string()}, fs::current_path());
    }
    if (command_ && command_->status() == 0) {
        outcome.made = folder_from(new_folder_) / starters[kind_].main_file;
    }
}

void ProjectDialog::show_game(Outcome& outcome) {
    menu::note(file_.string());
    menu::ButtonRow row;
    outcome.play = row.button("Play");
    if (row.button("Open its folder")) {
        show_folder(file_.parent_path());
    }
    if (row.button("Run its tests")) {
        run({"test", file_.parent_path().lexically_proximate(work_folder_).string()}, work_folder_);
    }
    menu::note(fmt::format("Edit {} with any text editor. The game changes as you save, even while it plays.",
                           file_.filename().string()));
    ImGui::SeparatorText("Export");
    row.end();
    for (const auto& [label, ending] : export_endings) {
        if (row.button(label)) {
            std::vector<std::string> arguments{"export", file_.lexically_proximate(work_folder_).string(),
                                               (release_ ? "export/release/" : "export/") + name_of_game(file_) +
                                                   ending};
            if (release_) {
                arguments.emplace_back("--release");
            }
            run(arguments, work_folder_);
        }
    }
    if (std::error_code ignored; fs::exists(work_folder_ / "export", ignored) && row.button("Show exports")) {
        show_folder(work_folder_ / "export");
    }
    ImGui::Checkbox("Release: players get no rewind, debug menu or quick saves", &release_);
}

void ProjectDialog::show_output() {
    const bool has_news = command_ && command_->update();
    ImGui::Separator();
    menu::note(heading_);
    if (!command_) {
        return;
    }
    const std::optional<int> status = command_->status();
    ImGui::TextColored(!status ? ImVec4{1, 0.85f, 0.45f, 1}
                               : (*status == 0 ? ImVec4{0.5f, 0.9f, 0.55f, 1} : ImVec4{1, 0.55f, 0.5f, 1}),
                       "%s", !status ? "Working…" : (*status == 0 ? "Done" : "Failed"));
    if (ImGui::BeginChild("output", {0, 190}, ImGuiChildFlags_Border)) {
        menu::text(command_->output());
        if (has_news) {
            ImGui::SetScrollHereY(1);
        }
    }
    ImGui::EndChild();
}

ProjectDialog::Outcome ProjectDialog::show(Size points, Size pixels, Buttons pad) {
    gui_.begin(points, 1 / 60.0, pad);
    const Vec2 room{static_cast<float>(points.width), static_cast<float>(points.height)};
    const float width = std::min(680.0f, room.x);
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, {room.x, room.y}, IM_COL32(0, 0, 0, 170));
    ImGui::SetNextWindowPos({room.x / 2, room.y * 0.12f}, ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y * 0.86f});
    ImGui::SetNextWindowBgAlpha(1);
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetNextWindowFocus();
    }
    Outcome outcome;
    bool stays = true;
    // A game's title is never taken for a window's id.
    std::string caption = title_;
    std::erase(caption, '#');
    if (ImGui::Begin((caption + (file_.empty() ? "###new" : "###game")).c_str(), &stays,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove)) {
        ImGui::BeginDisabled(is_busy());
        file_.empty() ? show_new(outcome) : show_game(outcome);
        ImGui::EndDisabled();
        if (!heading_.empty()) {
            show_output();
        }
    }
    ImGui::End();
    gui_.end(pixels);
    if (!stays || pad.has(Button::circle)) {
        close();
    }
    return outcome;
}

} // namespace tickyard
