#include "host/play_window.h"

#include "core/platform.h"
#include "host/folders.h"
#include "host/help.h"
#include "host/key_names.h"
#include "host/online/net_overlay.h"
#include "host/panels.h"
#include "host/session_saves.h"
#include "host/timeline_bar.h"

#include <fmt/core.h>

#include <thread>

namespace tickyard {
namespace {

/// After a longer stall the game slows down; catching up would only cause the next one.
constexpr double longest_frame = 0.25;

/// Where the driver does not wait for the screen, this keeps the loop from spinning.
constexpr std::chrono::microseconds shortest_frame{4000};

bool is_paste(const SDL_Keysym& key) {
    return key.sym == SDLK_v && (key.mod & KMOD_CTRL) != 0 && (key.mod & KMOD_ALT) == 0;
}

Buttons buttons_of(std::initializer_list<Button> list) {
    Buttons buttons;
    for (const Button button : list) {
        buttons.set(button);
    }
    return buttons;
}

} // namespace

PlayWindow::PlayWindow(const Window& window, Run& run, const Loader& loader, const std::string& language,
                       net::OnlineRun* online)
    : window_(window), renderer_(Quality::for_play()), seats_(online != nullptr ? 1 : run.setup().players),
      session_(
          run, loader, data_folder(), [this] { return game_input(); }, online),
      host_(session_, language), menu_(session_, seats_, view_settings_) {
    figures_shown_ = !session_.is_release();
    playback().time_ticks_with(net::steady_seconds);
}

void PlayWindow::frame(bool seen) {
    const Clock::time_point now = Clock::now();
    const double seconds =
        std::min(std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count(), longest_frame);
    gui().suit_fingers(window_.is_compact());
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        handle(event);
    }
    update(seconds);
    if (!menu_.is_open() && !edit_.is_on() && !feedback_.is_open()) {
        Gui::take_text(devices_.input_mode().reads_text && !playback().paused());
    }
    if (seen) {
        edit_.is_on() ? draw_editor(seconds) : draw(seconds);
    } else {
        session_.take_sounds();
    }
}

void PlayWindow::loop(FileOpener open_dropped) {
    open_dropped_ = std::move(open_dropped);
    while (is_open()) {
        frame();
        std::this_thread::sleep_until(last_frame_ + shortest_frame);
    }
    devices_.capture_mouse(false);
    if (!session_.replay_file().empty()) {
        fmt::print(stderr, "replay: {}\n", display_path(session_.replay_file()));
    }
}

Lens PlayWindow::lens() const {
    return {view_settings_.last_camera, window_.screen()};
}

bool PlayWindow::points() const {
    return !view_settings_.free_camera && (session_.game().uses_pointer() || lens().is_flat());
}

Vec2 PlayWindow::share_at(int x, int y) const {
    const Vec2 pixel = window_.pixel_at(x, y);
    return {pixel.x / lens().screen.x, pixel.y / lens().screen.y};
}

bool PlayWindow::bar_shown() const {
    const Playback& time = session_.playback();
    return !session_.is_release() && (time.paused() || time.rewinding() || time.speed() != 1 ||
                                      session_.run().replaying() || (menu_.is_open() && time.online() == nullptr));
}

bool PlayWindow::takes_input() const {
    const OnlinePlayback* online = session_.online();
    return online == nullptr ||
           (!online->peer().seats().empty() && online->peer().phase() == net::Peer::Phase::playing);
}

std::vector<Input> PlayWindow::game_input() {
    return view_settings_.free_camera ? std::vector<Input>(static_cast<std::size_t>(session_.run().setup().players))
                                      : seats_.take(session_.game());
}

void PlayWindow::drop(const std::filesystem::path& file) {
    // Of several files, the first that opens is the one.
    if (!open_ || !session_.owns_time() || !open_dropped_) {
        return;
    }
    try {
        open_dropped_(file);
        open_ = false;
    } catch (const Error& error) {
        session_.notices().warn(one_line(error));
    }
}

bool PlayWindow::is_for_window(const SDL_Keysym& key) const {
    if (!KeyMap::is_window_key(key.scancode)) {
        return false;
    }
    const int modifier = devices_.key_map().modifier() == SDL_SCANCODE_LCTRL ? KMOD_CTRL : KMOD_ALT;
    // On Windows, the AltGr key that types a bracket is both Ctrl and Alt.
    const bool modified = (key.mod & modifier) != 0 && (key.mod & (KMOD_CTRL | KMOD_ALT) & ~modifier & KMOD_RALT) == 0;
    const bool closes_something = key.scancode == SDL_SCANCODE_ESCAPE && (help_ || menu_.is_open());
    // A game that the window has stopped would not hear the key.
    const bool game_is_stopped = session_.playback().paused() && key.scancode != SDL_SCANCODE_ESCAPE;
    return modified || closes_something || game_is_stopped || !devices_.game_wants(key.scancode);
}

void PlayWindow::handle(const SDL_Event& event) {
    if (const std::optional<std::filesystem::path> file = take_dropped_file(event)) {
        drop(*file);
        return;
    }
    if (feedback_.handle(event)) {
        return;
    }
    if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN) {
        tapped_.reset();
    }
    // A drag goes on under the menu's own window.
    if (event.type == SDL_MOUSEMOTION) {
        menu_.move_mouse(share_at(event.motion.x, event.motion.y));
    } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) {
        menu_.unclick();
    }
    const bool closes_help = help_ && event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE;
    if (menu_.handle(event) || (!closes_help && edit_.handle(event))) {
        return;
    }
    devices_.handle(event);
    window_.audio().handle(event);
    if (event.type == SDL_QUIT) {
        open_ = false;
        closed_ = true;
    } else if (event.type == SDL_KEYDOWN) {
        const SDL_Scancode key = event.key.keysym.scancode;
        if (devices_.input_mode().reads_text && is_paste(event.key.keysym)) {
            devices_.withhold(key);
            devices_.type(clipboard_text());
        } else if (event.key.repeat != 0 ? devices_.is_withheld(key) : is_for_window(event.key.keysym)) {
            devices_.withhold(key);
            press(key, event.key.repeat != 0);
        } else if (key == SDL_SCANCODE_ESCAPE) {
            devices_.capture_mouse(false);
        }
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        click(event.button);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        unclick(event.button);
    } else if (event.type == SDL_MOUSEMOTION && scrubbing_) {
        scrub(event.motion.x, event.motion.y);
    }
}

bool PlayWindow::press_online(SDL_Scancode key, OnlinePlayback& online) {
    net::LocalInput& input = online.peer().local_input();
    if (key == SDL_SCANCODE_LEFTBRACKET || key == SDL_SCANCODE_RIGHTBRACKET) {
        input.set_delay(input.delay() + (key == SDL_SCANCODE_RIGHTBRACKET ? 1 : -1));
        figures_shown_ = true;
    } else if (key == SDL_SCANCODE_COMMA || key == SDL_SCANCODE_PERIOD) {
        online.follow_another(key == SDL_SCANCODE_PERIOD ? 1 : -1);
    } else if (key == SDL_SCANCODE_P) {
        figures_shown_ = !figures_shown_;
    } else {
        return false;
    }
    return true;
}

void PlayWindow::press_for_author(SDL_Scancode key, bool repeat) {
    if (key == SDL_SCANCODE_COMMA || key == SDL_SCANCODE_PERIOD) {
        playback().step(key == SDL_SCANCODE_PERIOD);
    }
    switch (repeat ? SDL_SCANCODE_UNKNOWN : key) {
    case SDL_SCANCODE_F3:
        view_settings_.toggle_free_camera();
        break;
    case SDL_SCANCODE_F4:
        toggle_menu();
        break;
    case SDL_SCANCODE_F5:
        quick_save(session_);
        break;
    case SDL_SCANCODE_F6:
        save_as_test(session_);
        break;
    case SDL_SCANCODE_F7:
        session_.rerun();
        break;
    case SDL_SCANCODE_F9:
        quick_load(session_);
        break;
    case SDL_SCANCODE_F12:
        if (in_browser || !session_.feedback().is_offered()) {
            toggle_editing();
        }
        break;
    case SDL_SCANCODE_LEFTBRACKET:
    case SDL_SCANCODE_RIGHTBRACKET:
        playback().shift_speed(key == SDL_SCANCODE_RIGHTBRACKET);
        break;
    default:
        break;
    }
}

void PlayWindow::press(SDL_Scancode key, bool repeat) {
    if (session_.online() != nullptr && !repeat && press_online(key, *session_.online())) {
        return;
    }
    if (!session_.is_release()) {
        press_for_author(key, repeat);
    }
    switch (repeat ? SDL_SCANCODE_UNKNOWN : key) {
    case SDL_SCANCODE_F1:
        help_ = !help_;
        break;
    case SDL_SCANCODE_F2:
        session_.restart();
        break;
    case SDL_SCANCODE_F6:
        if (session_.is_release() && !in_browser) {
            session_.notices().say(fmt::format("This run's replay is {}", session_.replay_file().filename().string()));
            show_folder(session_.data_folder() / "replays");
        }
        break;
    case SDL_SCANCODE_F8:
        menu_.toggle_page("Controls");
        devices_.capture_mouse(false);
        break;
    case SDL_SCANCODE_F10:
        session_.notices().say(window_.audio().toggle_mute() ? "Sound off" : "Sound on");
        break;
    case SDL_SCANCODE_F11:
        window_.toggle_full_screen();
        break;
    case SDL_SCANCODE_F12:
        open_feedback();
        break;
    case SDL_SCANCODE_P:
        toggle_pause();
        break;
    case SDL_SCANCODE_ESCAPE:
        back_out();
        break;
    default:
        break;
    }
}

void PlayWindow::back_out() {
    if (help_) {
        help_ = false;
    } else if (devices_.mouse_captured()) {
        devices_.capture_mouse(false);
    } else if (menu_.is_open()) {
        menu_.toggle();
    } else if (!takes_input() || !seats_.close_interface()) {
        open_ = in_browser;
    }
}

void PlayWindow::toggle_pause() {
    playback().set_paused(!playback().paused());
    devices_.forget_taps();
    // The mouse is needed for the timeline, or for the editor next door.
    if (playback().paused()) {
        devices_.capture_mouse(false);
    }
}

void PlayWindow::toggle_editing() {
    edit_.toggle(view_settings_.last_camera);
    if (edit_.is_on()) {
        view_settings_.free_camera.reset();
        devices_.capture_mouse(false);
        if (menu_.is_open()) {
            menu_.toggle();
        }
    }
}

void PlayWindow::open_feedback() {
    feedback_.open();
    if (feedback_.is_open()) {
        devices_.capture_mouse(false);
        if (menu_.is_open()) {
            menu_.toggle();
        }
    }
}

/// A release is a finished game, so it shows the button only when it is being tested or has stopped.
bool PlayWindow::shows_feedback_button() {
    return !in_browser && session_.feedback().is_offered() && !feedback_.is_open() && !menu_.is_open() &&
           (!session_.is_release() || playback().paused() || !session_.feedback().collector().empty());
}

void PlayWindow::toggle_menu() {
    menu_.toggle();
    if (menu_.is_open()) {
        devices_.capture_mouse(false);
    }
}

void PlayWindow::click(const SDL_MouseButtonEvent& event) {
    if (devices_.mouse_captured() || menu_.wants_mouse()) {
        devices_.click(event.button, devices_.mouse_captured());
        return;
    }
    scrubbing_ = event.button == SDL_BUTTON_LEFT && bar_shown() &&
                 is_on_timeline_bar(window_.overlay_point(event.x, event.y), window_.overlay_screen());
    if (scrubbing_) {
        scrub(event.x, event.y);
    } else if (shows_feedback_button() &&
               menu::FeedbackDialog::is_on_button(window_.pixel_at(event.x, event.y), window_.size())) {
        open_feedback();
    } else if (event.button == SDL_BUTTON_LEFT && menu_.is_open()) {
        menu_.click(lens(), share_at(event.x, event.y));
    } else if (points()) {
        devices_.click(event.button, true);
    } else {
        devices_.capture_mouse(true);
    }
}

void PlayWindow::unclick(const SDL_MouseButtonEvent& event) {
    scrubbing_ = false;
    devices_.click(event.button, false);
    // With the menu open, the mouse looks only while its right button is held.
    if (menu_.is_open() && event.button != SDL_BUTTON_LEFT) {
        devices_.capture_mouse(false);
    }
}

void PlayWindow::tap(Vec2 pointer) {
    tapped_ = pointer;
    devices_.click(SDL_BUTTON_LEFT, true);
    devices_.click(SDL_BUTTON_LEFT, false);
}

void PlayWindow::scrub(int x, int y) {
    playback().seek(moment_on_timeline_bar(window_.overlay_point(x, y), window_.overlay_screen(), session_.timeline()));
}

void PlayWindow::point() {
    SDL_Point at{};
    SDL_GetMouseState(&at.x, &at.y);
    view_settings_.screen = window_.overlay_screen();
    view_settings_.lists_targets = window_.is_compact();
    const bool in_menu = devices_.input_mode().in_menu;
    if (in_menu && devices_.mouse_captured() && !menu_.is_open() && !view_settings_.free_camera) {
        devices_.capture_mouse(false);
    }
    const Vec2 from_middle =
        (window_.pixel_at(at.x, at.y) - lens().screen * 0.5f) * (1 / window_.overlay_scale().usual);
    const Vec2 pointed = tapped_.value_or(in_menu && !lens().is_flat() ? from_middle + Vec2{640, 360}
                                                                       : lens().pointer_at(share_at(at.x, at.y)));
    devices_.point_at(session_.game().uses_pointer() ? std::optional(Pointer::at(pointed)) : std::nullopt);
    seats_.update(session_, host_, view_settings_, window_.overlay_point(at.x, at.y));
    const bool is_for_game = !menu_.is_open() && !edit_.is_on() && !bar_shown() && !session_.watching();
    SDL_ShowCursor(is_for_game && seats_.draws_pointer() ? SDL_DISABLE : SDL_ENABLE);
}

void PlayWindow::follow_requests() {
    std::vector<WindowRequest> requests = session_.take_requests();
    std::ranges::move(host_.take_requests(), std::back_inserter(requests));
    preferences_.update(session_, window_, requests);
    view_settings_.preferences = preferences_.preferences();
    const auto asks = [&](WindowRequest::Kind kind) {
        return std::ranges::count(requests, kind, &WindowRequest::kind) > 0;
    };
    if (asks(WindowRequest::Kind::controls) && !menu_.is_open()) {
        menu_.toggle_page("Controls");
    }
    if (!asks(WindowRequest::Kind::quit)) {
        return;
    }
    // A page cannot close, so it goes back to the start.
    open_ = open_ && in_browser;
    if (in_browser && session_.online() == nullptr) {
        window_.set_full_screen(false);
        session_.restart();
    }
}

void PlayWindow::update(double seconds) {
    if (edit_.is_on()) {
        session_.update(seconds, false);
        edit_.update(seconds);
        devices_.forget_taps();
        return;
    }
    feedback_.update();
    if (held_ || feedback_.is_open() || session_.feedback().must_ask()) {
        session_.update(seconds, false, true);
        devices_.forget_taps();
        SDL_ShowCursor(SDL_ENABLE);
        return;
    }
    const Buttons pad = devices_.pad_buttons();
    const bool chord = pad.has(Button::l3) && pad.has(Button::r3);
    if (chord && !menu_chord_) {
        toggle_menu();
    }
    menu_chord_ = chord;
    devices_.reserve_pad_buttons(
        menu_.is_open() ? buttons_of({Button::cross, Button::circle, Button::l1, Button::r1, Button::pad_up,
                                      Button::pad_down, Button::pad_left, Button::pad_right})
                        : Buttons{});

    const bool rewind = !session_.is_release() &&
                        (devices_.is_withheld(SDL_SCANCODE_R) || (pad.has(Button::select) && pad.has(Button::l1)));
    if (rewind) {
        devices_.forget_taps();
    }
    if (view_settings_.free_camera) {
        fly(*view_settings_.free_camera, devices_.take()[static_cast<std::size_t>(devices_.keyboard_player())],
            static_cast<float>(seconds));
    }
    point();
    session_.update(seconds, rewind, seats_.hold_time() || (session_.is_release() && menu_.is_open()));
    seats_.follow_input_mode(session_.game());
    follow_requests();
    if (std::exchange(loads_seen_, session_.loads()) != session_.loads()) {
        window_.set_title(window_title(session_.run().loaded()));
    }
}

Overlay PlayWindow::reminder() {
    const Run& run = session_.run();
    if (view_settings_.free_camera) {
        return help_reminder("Free camera  ·  F3 goes back", seats_.footer());
    }
    // It soon gives its corner back to the game.
    constexpr int reminder_seconds = 12;
    const bool corner_is_free = run.setup().players < most_players && !devices_.has_touch() && !window_.is_compact();
    const bool wanted = menu_.is_open() ? !session_.is_release()
                                        : playback().paused() || run.frames() < reminder_seconds * run.game().rate();
    const bool bar_covers_it = bar_shown() && window_.overlay_screen().x < 1200;
    if (!corner_is_free || !wanted || bar_covers_it) {
        return {};
    }
    const bool rewinds = session_.online() == nullptr && !session_.is_release();
    const char* words = devices_.mouse_captured() && !devices_.game_wants(SDL_SCANCODE_ESCAPE)
                            ? "F1 help  ·  Esc frees the mouse"
                        : menu_.is_open() ? (lens().is_flat() ? "Click selects" : "Click selects  ·  right-drag looks")
                        : points()        ? (rewinds ? "F1 help  ·  {R} rewinds" : "F1 help")
                        : devices_.mouse_captured() ? "F1 help"
                                                    : "F1 help  ·  click to look with the mouse";
    return help_reminder(devices_.key_map().with_window_keys(words), seats_.footer());
}

Overlay PlayWindow::trouble() {
    Diagnostics errors = session_.load_errors();
    const bool is_of_loading = errors.errors() > 0;
    if (!is_of_loading && playback().failure()) {
        errors.error(*playback().failure(), {session_.run().loaded().identity.name});
    }
    if (errors.errors() == 0) {
        return {};
    }
    if (session_.is_release()) {
        return message_panel("The game has stopped with an error",
                             {errors.first_error()->what(),
                              in_browser ? "Feedback, in the menu at the top, shows the game's author what happened."
                                         : "Feedback (F12) shows the game's author what happened.",
                              "F2 starts again."},
                             window_.overlay_screen());
    }
    const bool has_files = !in_browser && session_.run().loaded().edition == Edition::source;
    const char* advice =
        "Paused just before the error. Save the file to carry on. If the fix is in init or in a task, then press F7.";
    if (is_of_loading) {
        advice = has_files ? "The last version that worked is still playing. Save the file to try again."
                           : "The last version that worked is still playing.";
    } else if (session_.online() != nullptr) {
        advice = "Mend it, and host the game again.";
    } else if (!has_files) {
        // The playground has no Feedback button, and no collector.
        advice = session_.feedback().is_offered() && !(in_browser && session_.feedback().collector().empty())
                     ? "Paused just before the error. Feedback shows the author what led to it."
                     : "Paused just before the error.";
    }
    return error_panel(errors, advice, menu_.is_open(), window_.overlay_screen());
}

std::vector<Overlay> PlayWindow::overlays() {
    const Run& run = session_.run();
    const OnlinePlayback* online = session_.online();
    const Vec2 screen = window_.overlay_screen();
    std::vector<Overlay> overlays{bar_shown() ? timeline_bar(session_, devices_.key_map(), screen) : Overlay{},
                                  reminder()};
    // A flat game's top right is a second player's, or a palette's.
    const Vec2 corner = lens().is_flat() ? Vec2{run.setup().players > 1 ? 0.74f : 1, 0.05f} : Vec2{1, 0};
    Overlay message = trouble();
    if (message.texts.empty() && online != nullptr) {
        overlays.push_back(figures_shown_ ? net_figures(*online, seats_.footer(), screen) : Overlay{});
        message = net_standstill(*online, session_.replay_file(), screen);
    } else if (message.texts.empty() && session_.is_release() && playback().paused() && !help_) {
        message = message_panel("Paused", {}, screen);
    }
    overlays.push_back(session_.notices().overlay(screen, message, corner));
    overlays.push_back(std::move(message));
    if (shows_feedback_button()) {
        overlays.push_back(menu::FeedbackDialog::button());
    }
    if (help_) {
        // A browser keeps the editor's key for itself.
        const bool editable =
            !in_browser && run.loaded().edition == Edition::source && !edit::file_to_edit(run.game()).empty();
        overlays.push_back(help_page(run.content().info().title, session_.controls(), devices_.key_map(),
                                     {lens().is_flat(), online != nullptr, editable, session_.is_release(),
                                      run.game().uses_pointer(), !in_browser && session_.feedback().is_offered()}));
    }
    return overlays;
}

std::vector<Scene> PlayWindow::panes() {
    std::vector<Scene> panes;
    const std::vector<int> seats = session_.seats();
    const int count = view_settings_.free_camera || menu_.is_open() ? 1 : session_.game().screens();
    for (const int seat : std::span(seats).first(std::min(seats.size(), static_cast<std::size_t>(count)))) {
        // The mouse is the first player's.
        const Vec2 look = seat == seats.front() ? devices_.unsent_look() : Vec2{};
        Viewer viewer = view_settings_.viewer(seat, look);
        viewer.screen = std::min(seats.size(), static_cast<std::size_t>(count)) > 1 ? Viewer().screen : viewer.screen;
        Scene& scene = panes.emplace_back(playback().scene(viewer));
        scene.camera.field_of_view += view_settings_.zoom_out;
    }
    return panes;
}

void PlayWindow::draw_editor(double seconds) {
    targets_.clear();
    std::array scenes{edit_.scene()};
    menu_.review().draw(scenes.front());
    window_.audio().play(scenes.front(), session_.take_sounds(), true);
    const Overlay errors = edit_.errors();
    renderer_.draw(
        scenes,
        {errors, session_.notices().overlay(window_.overlay_screen(), errors), help_ ? editing_help_page() : Overlay{}},
        window_.size(), window_.overlay_scale().least);
    edit_.show(seconds);
    renderer_.present();
    window_.show_frame();
}

void PlayWindow::draw(double seconds) {
    std::vector<Scene> scenes = panes();
    Scene& first = scenes.front();
    view_settings_.last_camera = first.camera;
    seats_.draw(first, session_.game());
    std::vector<Sound> sounds = session_.take_sounds();
    apply_volumes(view_settings_.preferences, first, sounds);
    window_.audio().play(first, sounds, playback().paused() || playback().rewinding());
    menu_.decorate(first, lens());
    if (session_.comparison()) {
        draw_comparison(first, *session_.comparison(), lens().is_flat());
    }
    targets_ = menu_.is_open() ? std::vector<TapTarget>() : std::move(first.targets);
    renderer_.draw(scenes, overlays(), window_.size(), window_.overlay_scale().least);
    if (feedback_.is_open()) {
        feedback_.show(window_.points(), window_.size(), seconds, devices_.pad_buttons());
    } else {
        menu_.show(lens(), window_.points(), window_.size(), seconds, devices_.pad_buttons());
    }
    renderer_.present();
    window_.show_frame();
}

} // namespace tickyard
