#include "host/menu/debug_menu.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/menu/widgets.h"
#include "host/session_saves.h"
#include "host/timeline_bar.h"

#include <fmt/core.h>
#include <imgui.h>

namespace tickyard {

DebugMenu::DebugMenu(Session& session, Seats& seats, ViewSettings& view_settings)
    : session_(session), view_settings_(view_settings), first_file_(session.run().loaded().file),
      controls_page_(session, seats), solve_page_(session) {}

void DebugMenu::toggle() {
    open_ = !open_;
    controls_page_.stop_listening();
    if (open_) {
        gui_.take_keyboard();
    }
}

void DebugMenu::toggle_page(const std::string& title) {
    if (std::exchange(page_, title) == title || !open_) {
        toggle();
    }
}

bool DebugMenu::handle(const SDL_Event& event) {
    if (!open_) {
        return false;
    }
    if (controls_page_.handle(event)) {
        return true;
    }
    if (event.type == SDL_KEYDOWN) {
        turn_ += (event.key.keysym.sym == SDLK_PAGEDOWN ? 1 : 0) - (event.key.keysym.sym == SDLK_PAGEUP ? 1 : 0);
    }
    return gui_.handle(event);
}

void DebugMenu::click(const Lens& lens, Vec2 point) {
    if (session_.is_release()) {
        return;
    }
    const Inspectable* game = session_.run().game().inspectable();
    const std::optional<Pick> pick =
        game != nullptr ? game->pick(lens.origin_through(point), lens.direction_through(point)) : std::nullopt;
    if (pick && pick->thing && page_ != "Measure") {
        inspector_page_.select(*pick->thing);
        drag_.press(*pick, lens, point);
        page_ = "Objects";
        return;
    }
    measure_page_.click(session_.run().game(), lens, point);
    page_ = "Measure";
}

void DebugMenu::decorate(Scene& scene, const Lens& lens) {
    if (std::exchange(loads_seen_, session_.loads()) != session_.loads()) {
        measure_page_.forget_selection();
    }
    solve_page_.draw(scene);
    review_page_.draw(scene);
    if (open_ && page_ == "Measure") {
        measure_page_.draw(scene, lens);
    }
    if (open_ && page_ == "Objects") {
        inspector_page_.draw(session_.run().game(), scene);
    }
    if (!view_settings_.path || session_.run().game().inspectable() == nullptr) {
        return;
    }
    const auto position = [](const Game& game) { return game.inspectable()->position(0).value_or(Vec3{}); };
    draw_path(scene, path_.samples(session_.timeline(), position), {1, 0.8f, 0.3f}, 4);
}

std::vector<DebugPage> DebugMenu::pages(bool flat) const {
    if (session_.is_release()) {
        return {{"Controls", {}}};
    }
    std::vector<DebugPage> all{{"Levels", {}}};
    if (const Inspectable* game = session_.run().game().inspectable()) {
        std::ranges::move(game->debug_pages(0), std::back_inserter(all));
    }
    for (const char* title : {"Camera", "Debug draw", "Time", "Probes", "Measure", "Solve", "Review", "Controls"}) {
        if (std::ranges::count(all, title, &DebugPage::title) == 0) {
            all.push_back({title, {}});
        }
    }
    const bool online = session_.online() != nullptr;
    std::erase_if(all, [&](const DebugPage& page) {
        if (page.title == "Camera") {
            return flat && page.items.empty();
        }
        if (page.title == "Review" && session_.run().loaded().edition != Edition::source) {
            return true;
        }
        // These two need a thread.
        return page.title == "Solve" || page.title == "Review"
                   ? online || in_browser
                   : online && (page.title == "Levels" || page.title == "Time");
    });
    return all;
}

void DebugMenu::show_levels() {
    std::map<std::string, std::filesystem::path> games = session_.loader().examples();
    const auto is_first = [&](const auto& game) { return game.second == first_file_; };
    if (std::ranges::none_of(games, is_first)) {
        games[display_path(first_file_)] = first_file_;
    }
    for (const auto& [name, file] : games) {
        const bool current = file == session_.run().loaded().file;
        ImGui::PushID(name.c_str());
        menu::ButtonRow row;
        if (row.button("Play", current && !session_.run().setup().fly)) {
            session_.open(file, false);
        }
        if (file.extension() == ".layout" && row.button("Fly", current && session_.run().setup().fly)) {
            session_.open(file, true);
        }
        ImGui::SameLine();
        menu::text(name);
        ImGui::PopID();
    }
    menu::note(session_.run().content().info().summary);
}

void DebugMenu::show_camera() {
    bool free = view_settings_.free_camera.has_value();
    if (ImGui::Checkbox("Free camera (F3)", &free)) {
        view_settings_.toggle_free_camera();
    }
    menu::tooltip("It flies while the game is paused too. Q and E sink and rise, and K is faster");
    ImGui::SliderFloat("wider view", &view_settings_.zoom_out, -35, 45, "%+.0f degrees", ImGuiSliderFlags_AlwaysClamp);
    const Camera& camera = view_settings_.last_camera;
    const Vec3 at = camera.position;
    menu::copyable("view", fmt::format("view here at={:.1f},{:.1f},{:.1f} yaw={:.0f} pitch={:.0f}", at.x, at.y, at.z,
                                       camera.heading, camera.pitch));
}

void DebugMenu::show_time() {
    Playback& playback = session_.playback();
    menu::ButtonRow row;
    if (row.button(playback.paused() ? "Play###pause" : "Pause###pause")) {
        playback.set_paused(!playback.paused());
    }
    if (row.button("Step back")) {
        playback.step(false);
    }
    if (row.button("Step on")) {
        playback.step(true);
    }
    if (row.button("Back a second")) {
        playback.seek(session_.timeline().cursor() - session_.run().game().rate());
    }
    row.end();
    for (const float speed : Playback::speeds) {
        if (row.button(short_number(speed) + "x", speed == playback.speed())) {
            playback.set_speed(speed);
        }
    }
    int moment = session_.timeline().cursor();
    if (ImGui::SliderInt("tick", &moment, session_.timeline().first(), session_.timeline().last())) {
        playback.seek(moment);
    }
    row.end();
    if (row.button("Quick save")) {
        quick_save(session_);
    }
    if (row.button("Quick load")) {
        quick_load(session_);
    }
    if (row.button("Save as a test")) {
        save_as_test(session_);
    }
    if (row.button("Start again")) {
        session_.restart();
    }
    if (row.button("Rerun the input")) {
        session_.rerun();
    }
    menu::tooltip("Starts again with the files as they are now, and plays the same input (F7)");
    profiler_view_.show(playback.tick_seconds(), session_.game().rate());
    if (!session_.replay_file().empty()) {
        menu::note("This run's replay");
        menu::copyable("replay", session_.replay_file().string());
    }
}

void DebugMenu::show_tabs(std::span<const DebugPage> all) {
    const std::string shown = page_;
    menu::ButtonRow tabs;
    for (const DebugPage& each : all) {
        if (tabs.button(each.title, each.title == shown)) {
            page_ = each.title;
        }
    }
    ImGui::Separator();
    if (session_.online() != nullptr && !session_.online()->peer().is_host()) {
        menu::note("A guest can look. Only the host can change the game from here.");
    }
}

void DebugMenu::show_page(const DebugPage& page, const Lens& lens, Buttons pressed) {
    ImGui::PushID(page.title.c_str());
    if (page.title == "Levels") {
        show_levels();
    } else if (page.title == "Camera") {
        show_camera();
    } else if (page.title == "Time") {
        show_time();
    } else if (page.title == "Probes") {
        probe_page_.show(session_.timeline());
    } else if (page.title == "Measure") {
        measure_page_.show(session_.run().game(), lens);
    } else if (page.title == "Solve") {
        open_ = !solve_page_.show() && open_;
    } else if (!in_browser && page.title == "Review") {
        review_page_.show();
    } else if (page.title == "Controls") {
        controls_page_.show(pressed);
    }
    game_page_.show(page.title == "Objects" ? inspector_page_.show(session_.run().game()) : page.items, session_,
                    view_settings_.layers);
    if (page.title == "Debug draw") {
        ImGui::Checkbox("Path", &view_settings_.path);
        menu::tooltip("Where player 1 has been in the last few seconds");
    }
    ImGui::PopID();
}

void DebugMenu::show(const Lens& lens, Size points, Size pixels, double seconds, Buttons pad) {
    const Buttons pressed = pad.without(std::exchange(last_pad_, pad));
    profiler_view_.update(session_.timeline().run(), open_ && page_ == "Time", seconds);
    if (!open_) {
        unclick();
        return;
    }
    drag_.update(session_.playback(), lens, seconds);
    if (page_ != "Controls") {
        controls_page_.stop_listening();
    }
    pad_withheld_ = controls_page_.is_listening() || (pad_withheld_ && pad != Buttons{});
    turn_ += pad_withheld_ ? 0 : (pressed.has(Button::r1) ? 1 : 0) - (pressed.has(Button::l1) ? 1 : 0);
    const std::vector<DebugPage> all = pages(lens.is_flat());
    const std::ptrdiff_t count = std::ssize(all);
    const std::ptrdiff_t index =
        std::ranges::find(all, page_, &DebugPage::title) - all.begin() + std::exchange(turn_, 0);
    const DebugPage& page = all[static_cast<std::size_t>((index % count + count) % count)];
    page_ = page.title;

    gui_.begin(points, seconds, pad_withheld_ ? Buttons{} : pad);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::min(436.0f, screen.x);
    // It keeps clear of the timeline, unless its rows are so high that it needs all the room.
    const float most_height = gui_.suits_fingers() ? screen.y : std::max(screen.y - 170, 200.0f);
    if (session_.is_release()) {
        // The game waits behind it, so there is nothing to keep clear of.
        ImGui::GetBackgroundDrawList()->AddRectFilled({}, screen, IM_COL32(0, 0, 0, 190));
        ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
        ImGui::SetNextWindowBgAlpha(1);
    } else if (gui_.suits_fingers()) {
        ImGui::SetNextWindowPos({0, 0});
    } else {
        ImGui::SetNextWindowPos({16, 16}, ImGuiCond_FirstUseEver);
    }
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, most_height});
    // Keys and the pad move round a window only while it has the focus, and a click in the world takes that away.
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::SetNextWindowFocus();
    }
    if (ImGui::Begin(session_.is_release() ? "Controls" : "Debug menu", &open_,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse)) {
        if (!session_.is_release()) {
            show_tabs(all);
        }
        ImGui::PushItemWidth(width - (page_ == "Objects" ? 146.0f : 206.0f));
        show_page(page, lens, pressed);
        ImGui::PopItemWidth();
    }
    ImGui::End();
    gui_.end(pixels);
}

} // namespace tickyard
