// What the page's scripts can ask of the runtime. A call has a name, and takes and returns JSON.
#include "app/play_steps.h"
#include "app/web/page.h"
#include "core/compression.h"
#include "core/json.h"
#include "core/transformed.h"
#include "formats/zip.h"
#include "host/folders.h"
#include "host/key_names.h"
#include "tickyard/core/fields.h"

#include <emscripten/emscripten.h>
#include <fmt/core.h>

// SDL's scripts use these without saying so.
EM_JS_DEPS(sdl, "$autoResumeAudioContext,$dynCall,$Browser,$UTF8ToString,$stringToUTF8");

namespace tickyard {
namespace {

constexpr const char* games_folder = "/games";

/// The browser has one canvas, and keeps it for as long as the page lives.
Page& the_page() {
    static Page page(games_folder);
    return page;
}

PlayWindow& playing() {
    if (the_page().play() == nullptr) {
        throw Error("no game is being played");
    }
    return *the_page().play();
}

std::string text_at(const Value& request, std::string_view path) {
    const Value* value = request.find(path);
    return value != nullptr && !value->is_null() ? to_text(*value) : "";
}

float number_at(const Value& request, std::string_view path) {
    const Value* value = request.find(path);
    return value != nullptr ? static_cast<float>(value->number()) : 0;
}

Value open_game(const Value& request) {
    PlayOptions options{.game = text_at(request, "file"),
                        .script = text_at(request, "script"),
                        .replay = text_at(request, "replay"),
                        .load = text_at(request, "load"),
                        .language = text_at(request, "language")};
    if (const Value* given = request.child("start")) {
        const auto start = from_value<Setup>(*given);
        options.fly = start.fly;
        options.spawn = start.spawn;
        options.at = start.at;
        options.level = start.level;
        options.players = start.players > 0 ? std::optional(start.players) : std::nullopt;
        options.seed = start.seed > 0 ? std::optional(start.seed) : std::nullopt;
    }
    // Messages then name files as the game does.
    std::filesystem::current_path(text_at(request, "folder"));
    the_page().set_edition(text_at(request, "release") == "true" ? Edition::release : Edition::source,
                           text_at(request, "feedback"));
    the_page().open(options);
    return {};
}

Value next_frame(const Value& request) {
    the_page().set_compact(text_at(request, "compact") == "true");
    if (PlayWindow* play = the_page().play()) {
        play->hold(text_at(request, "held") == "true");
    }
    the_page().frame(text_at(request, "seen") == "true");
    return {};
}

Value meet_online(const Value& request) {
    the_page().meet({text_at(request, "relay"), text_at(request, "code"),
                     std::clamp(static_cast<int>(number_at(request, "players")), 0, most_players),
                     text_at(request, "link")});
    return the_page().invitation().code;
}

Value leave_online(const Value& /*request*/) {
    the_page().leave();
    return {};
}

Value::List controls_of(PlayWindow& play) {
    const Run& run = play.session().run();
    std::vector<Control> controls = play.session().controls();
    if (run.game().probe("finished") == Value(true) &&
        std::ranges::count(controls, Button::start, &Control::button) == 0) {
        controls.push_back({Control::Kind::button, Button::start, "play again"});
    }
    return transformed(controls, [&](const Control& control) -> Value {
        constexpr std::array kinds{"left", "right", "button", "button"};
        const KeyMap& keys = play.devices().key_map();
        return Value::Map{{"kind", kinds[static_cast<std::size_t>(control.kind)]},
                          {"bit", static_cast<int>(control.button)},
                          {"name", control.name},
                          {"key", keys.label(keys.slot_of(control))},
                          {"action", control.action}};
    });
}

/// The key that the page's buttons must hold to reach the window's own keys, by the browser's name for it.
const char* modifier_of(const Devices& devices) {
    for (int key = 0; key < SDL_NUM_SCANCODES; ++key) {
        if (KeyMap::is_window_key(static_cast<SDL_Scancode>(key)) &&
            devices.game_wants(static_cast<SDL_Scancode>(key))) {
            return devices.key_map().modifier() == SDL_SCANCODE_LCTRL ? "ControlLeft" : "AltLeft";
        }
    }
    return "";
}

Value target_value(const TapTarget& target) {
    constexpr std::array states{"normal", "chosen", "disabled", "caption"};
    const auto byte = [](float part) { return std::lround(255 * std::clamp(part, 0.0f, 1.0f)); };
    const std::optional<Colour>& swatch = target.swatch;
    return Value::Map{
        {"label", target.label},
        {"pointer", Value::List{target.pointer.x, target.pointer.y}},
        {"state", states[static_cast<std::size_t>(target.state)]},
        {"swatch",
         swatch ? fmt::format("#{:02x}{:02x}{:02x}", byte(swatch->r), byte(swatch->g), byte(swatch->b)) : ""}};
}

Value page_status(const Value& /*request*/) {
    Page& page = the_page();
    Value::Map status{{"online", page.is_online()}, {"playing", page.play() != nullptr}};
    if (PlayWindow* play = page.play()) {
        const Session& session = play->session();
        const Diagnostics& errors = session.load_errors();
        Diagnostics failure;
        if (session.playback().failure()) {
            failure.error(*session.playback().failure(), {});
        }
        status.insert(status.end(), {{"file", page.loaded().file.string()},
                                     {"kind", page.loaded().identity.kind},
                                     {"frames", session.run().frames()},
                                     {"tick", session.timeline().cursor()},
                                     {"hash", fmt::format("{:016x}", session.run().game().hash())},
                                     {"loads", session.loads()},
                                     {"baking", session.is_baking()},
                                     {"paused", session.playback().paused()},
                                     {"editing", play->is_editing()},
                                     {"help", play->help_shown()},
                                     {"typing", play->gui().is_typing() || play->devices().input_mode().reads_text},
                                     {"mouse_points", play->points()},
                                     {"points", play->points() || play->bar_shown()},
                                     {"pointer", session.game().uses_pointer()},
                                     {"in_menu", play->devices().input_mode().in_menu},
                                     {"modifier", modifier_of(play->devices())},
                                     {"wants_tab", play->devices().game_wants(SDL_SCANCODE_TAB) || play->menu_shown() ||
                                                       play->is_editing()},
                                     {"picture", Value::List{play->picture().x, play->picture().y}},
                                     {"targets", transformed(play->targets(), target_value)},
                                     {"starts", session.fresh_starts()},
                                     {"warnings", page.warnings().describe()},
                                     {"controls", controls_of(*play)},
                                     {"errors", (errors.errors() > 0 ? errors : failure).describe()}});
    }
    return status;
}

Value read_probe(const Value& request) {
    return playing().session().run().game().probe(text_at(request, "path")).value_or(Value());
}

Value set_touch(const Value& request) {
    const auto stick = [&](const std::string& side) {
        const auto axis = [&](const char* place) {
            return static_cast<std::int8_t>(
                std::lround(std::clamp(number_at(request, side + place), -1.0f, 1.0f) * 100));
        };
        return Stick{axis(".1"), axis(".2")};
    };
    Devices& devices = playing().devices();
    Input held{.buttons = {static_cast<std::uint16_t>(number_at(request, "buttons"))},
               .left = stick("left"),
               .right = stick("right")};
    for (const InputAction& action : playing().session().run().content().info().actions) {
        held.set_action(action.name, text_at(request, "actions." + action.name) == "true");
    }
    devices.touch(std::move(held));
    devices.look_by({number_at(request, "look.1"), number_at(request, "look.2")});
    return {};
}

Value free_mouse(const Value& /*request*/) {
    playing().devices().capture_mouse(false);
    return {};
}

Value paste_text(const Value& request) {
    if (PlayWindow& play = playing(); play.gui().is_typing()) {
        play.gui().paste(text_at(request, "text"));
    } else {
        play.devices().type(text_at(request, "text"));
    }
    return {};
}

Value take_clicked_field(const Value& /*request*/) {
    const std::optional<std::string> text = playing().gui().take_clicked_field();
    return text ? Value(*text) : Value();
}

Value fill_field(const Value& request) {
    playing().gui().fill_field(text_at(request, "text"));
    return {};
}

/// `place` is the key's own name on an American keyboard.
Value name_key(const Value& request) {
    set_key_name(SDL_GetScancodeFromName(text_at(request, "place").c_str()), text_at(request, "name"));
    return {};
}

/// Runs a .play file unseen, as `play --headless` would.
Value run_unseen(const Value& request) {
    const Library library(games_folder);
    const PlayOptions options{.game = text_at(request, "file")};
    Diagnostics diagnostics;
    JobPool jobs(1);
    Value::List hashes;
    const PlaySources sources = sources_of(options, library, diagnostics);
    if (const LoadedGame loaded = library.load(sources.game, diagnostics); loaded.content && sources.script) {
        const std::unique_ptr<Run> run = start_run(options, sources, loaded, false, jobs, diagnostics);
        run->play_input_script(*sources.script);
        while (!run->over()) {
            run->tick();
            hashes.emplace_back(fmt::format("{:016x}", run->game().hash()));
        }
        run->finish();
    }
    return Value::Map{
        {"passed", diagnostics.errors() == 0}, {"report", diagnostics.describe()}, {"hashes", std::move(hashes)}};
}

Value tap_target(const Value& request) {
    playing().tap({number_at(request, "pointer.1"), number_at(request, "pointer.2")});
    return {};
}

/// Writes the files of the zip `file` in the folder `into`. Returns the name of the folder that held them.
Value unzip(const Value& request) {
    const Unzipped zip = unzipped(read_file(text_at(request, "file")));
    for (const auto& [path, bytes] : zip.files) {
        OutputFile(text_at(request, "into") + "/" + path).write(bytes);
    }
    return zip.folder;
}

/// `tape` is the file of a compressed replay, which a report has put beside its store.
Value watch_tape(const Value& request) {
    const std::filesystem::path tape = text_at(request, "tape");
    const std::filesystem::path replay = std::filesystem::path(tape).replace_extension(".replay");
    OutputFile(replay).write(decompressed(read_file(tape), largest_file));
    the_page().watch(replay, static_cast<int>(number_at(request, "tick")));
    return {};
}

/// The path of a file that has all that has been played so far. Empty if that is nothing.
Value write_replay(const Value& /*request*/) {
    return playing().session().feedback().write_replay(std::filesystem::temp_directory_path()).string();
}

/// Does what is asked, if anything, and says how things stand.
Value give_feedback(const Value& request) {
    Feedback& feedback = playing().session().feedback();
    if (request.child("consent") != nullptr) {
        feedback.set_consent(text_at(request, "consent") == "true");
    }
    if (request.child("note") != nullptr) {
        feedback.add_note(text_at(request, "note"));
    }
    if (request.child("leaving") != nullptr) {
        feedback.send_rest();
    }
    return Value::Map{{"collector", feedback.collector()},
                      {"must_ask", feedback.must_ask()},
                      {"sending", feedback.is_sending()},
                      {"undelivered", feedback.take_undelivered()},
                      {"explanation", Feedback::what_is_in_a_replay}};
}

constexpr std::array<std::pair<std::string_view, Value (*)(const Value&)>, 20> calls{{
    {"data_folder", [](const Value&) { return Value(data_folder().string()); }},
    {"frame", next_frame},
    {"open", open_game},
    {"meet", meet_online},
    {"leave", leave_online},
    {"status", page_status},
    {"probe", read_probe},
    {"replay", write_replay},
    {"feedback", give_feedback},
    {"watch_tape", watch_tape},
    {"touch", set_touch},
    {"free_mouse", free_mouse},
    {"paste", paste_text},
    {"take_clicked_field", take_clicked_field},
    {"fill_field", fill_field},
    {"name_key", name_key},
    {"test", run_unseen},
    {"tap", tap_target},
    {"needs_restart", [](const Value&) { return Value(playing().session().needs_restart()); }},
    {"unzip", unzip},
}};

Value answer(std::string_view name, const Value& request) {
    const auto call = std::ranges::find(calls, name, [](const auto& each) { return each.first; });
    if (call == calls.end()) {
        throw Error(fmt::format("there is no call '{}'", name));
    }
    return call->second(request);
}

} // namespace
} // namespace tickyard

/// `{"value": ...}` or `{"error": "..."}`, which lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* call(const char* name, const char* request) {
    using namespace tickyard;
    static std::string reply;
    try {
        reply = to_json(Value::Map{{"value", answer(name, parse_json(request))}});
    } catch (const Error& error) {
        const std::string place =
            error.place().file.empty() ? "" : fmt::format("{}:{}: ", error.place().file, error.place().line);
        reply =
            to_json(Value::Map{{"error", place + error.what() + (error.hint().empty() ? "" : ": " + error.hint())}});
    } catch (const std::exception& error) {
        reply = to_json(Value::Map{{"error", error.what()}});
    }
    return reply.c_str();
}
