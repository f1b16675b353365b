#include "host/session.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/key_names.h"
#include "host/launcher/recent_games.h"
#include "net/online/crypto.h"
#include "sim/campaign.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"
#include "timeline/input_script_ending.h"

#include <fmt/core.h>

#include <numeric>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// After an edit made while paused, the paths before and after it are compared over so many seconds.
constexpr int compared_seconds = 4;

/// It is made only if the user saves something there. Its name cannot be guessed, so nobody else can have made it.
const fs::path& sandbox_folder() {
    std::error_code ignored;
    static const fs::path folder =
        fs::temp_directory_path(ignored) / fmt::format("tickyard-{:016x}", net::secure_random_number());
    return folder;
}

} // namespace

Session::Session(Run& run, const Loader& loader, const fs::path& data_folder, Playback::Source source,
                 net::OnlineRun* online)
    : run_(run), loader_(loader), data_folder_(data_folder), reporter_(run, notices_),
      replays_(data_folder / "replays", notices_, online != nullptr ? online->side() : ""), feedback_(run, notices_),
      timeline_(run), playback_(
                          timeline_,
                          [this, devices = std::move(source)] {
                              before_tick();
                              return devices();
                          },
                          [this] { on_tick(); }, online),
      reloader_(run, loader, notices_, online != nullptr), game_data_(data_folder_of(run.loaded()), run.loaded()),
      saved_(run, game_data_.persistent_data()) {
    run_.record_each_game([this](const Identity& game) { return open_replay(game); });
    watching_ = run_.replaying() || run_.has_input_script() || (online != nullptr && !online->peer().is_host());
    note_start();
    adopt();
    if (!watching_) {
        saved_.after_tick();
    }
    if (run_.replaying()) {
        notices_.say("This is a replay. Any of the game's keys takes over from it");
    }
}

Session::~Session() {
    write_saved();
    run_.record_each_game({});
    attempt([this] { feedback_.finish(data_folder() / "feedback"); });
    std::error_code ignored;
    fs::remove_all(sandbox_folder(), ignored);
}

fs::path Session::data_folder_of(const LoadedGame& game) const {
    return game.edition == Edition::replay ? sandbox_folder() : data_folder_;
}

ReplayOutput Session::open_replay(const Identity& game) {
    if (run_.loaded().edition == Edition::replay) {
        return {[](std::string_view) {}, [](const std::string&, const LazyFile&) {}};
    }
    return feedback_.follow(replays_.open(game));
}

std::vector<int> Session::seats() const {
    std::vector<int> all(static_cast<std::size_t>(run_.setup().players));
    std::iota(all.begin(), all.end(), 0);
    return online() != nullptr ? online()->seats() : all;
}

bool Session::is_example() const {
    return std::ranges::any_of(loader_.examples(), [&](const auto& example) {
        std::error_code ignored;
        return fs::equivalent(example.second.parent_path(), run_.loaded().folder / ".", ignored);
    });
}

bool Session::owns_time() {
    if (online() != nullptr) {
        notices_.warn("An online game cannot be paused, rewound, loaded or started again");
    }
    return online() == nullptr;
}

bool Session::attempt(FunctionRef<void()> action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        // With a place it is a script's mistake, which stays in sight until it is mended.
        if (error.place().file.empty()) {
            notices_.warn(error.what());
        } else {
            load_errors_ = {};
            load_errors_.error(error, {});
            fmt::print(stderr, "{}", load_errors_.describe());
        }
    } catch (const fs::filesystem_error& error) {
        notices_.warn(error.what());
    }
    return false;
}

/// Turns to the content that the run now has.
void Session::adopt() {
    write_saved();
    adopted_ = run_.loaded().content;
    game_data_ = GameData(data_folder(), run_.loaded());
    // Online, a replay holds what the other players do too, and they have not been asked.
    feedback_.use_consent_file(watching_ || online() != nullptr ? fs::path() : game_data_.consent());
    saved_.use_file(game_data_.persistent_data());
    reloader_.watch();
    reporter_.after_reload();
    load_errors_ = {};
    playback_.forget_last_tick();
    ++loads_;
    view_preparer_.start(run_.loaded().content);
    if (!in_browser && remembered_ != run_.loaded().file && run_.loaded().edition != Edition::replay && !is_example()) {
        remembered_ = run_.loaded().file;
        remember_game(data_folder_, remembered_);
    }
}

void Session::before_tick() {
    if (!watching_ && online() == nullptr) {
        attempt([this] { saved_.before_tick(timeline_); });
    }
}

void Session::on_tick() {
    if (!watching_) {
        saved_.after_tick();
    }
    reporter_.after_tick(seats());
    if (std::string notes = run_.replayed_notes(); !notes.empty()) {
        std::ranges::replace(notes, '\n', ' ');
        notices_.say("The player's note: " + printable(notes, 300));
    }
    if (run_.replay_length() > 0 && timeline_.cursor() == run_.replay_length()) {
        notices_.say(with_key_names("End of the replay. {P} plays on from here"));
    }
}

void Session::update(double seconds, bool rewind, bool held) {
    notices_.age(seconds);
    view_preparer_.update(seconds);
    attempt([&] { take_reload(reloader_.update(seconds, !in_browser)); });
    held = held && online() == nullptr;
    playback_.advance(held ? 0 : seconds, rewind && !held && owns_time());
    // A replay has come to one of its edits.
    if (adopted_ != run_.loaded().content) {
        adopt();
    }
    if (!playback_.paused() || timeline_.cursor() != compared_at_ || timeline_.just_loaded()) {
        comparison_.reset();
    }
    attempt([&] { saved_.update(seconds); });
    run_.flush(playback_.paused() || playback_.rewinding());
    feedback_.update();
    reporter_.after_frame(playback_);
}

std::vector<Control> Session::controls() const {
    std::vector<Control> controls = run_.content().controls(run_.setup());
    for (Control& control : controls) {
        if (!control.action.empty()) {
            continue;
        }
        // An author is shown how a script reads it, which would mean nothing to a player.
        if (control.kind == Control::Kind::left_stick) {
            control.action = is_release() ? "move" : "inputs[1].left";
        } else if (control.kind == Control::Kind::right_stick) {
            control.action = is_release() ? "aim" : "inputs[1].right";
        } else {
            control.action = is_release() ? "act" : fmt::format("inputs[1].held.{}", name_of(control.button));
        }
    }
    return controls;
}

void Session::note_start() {
    started_with_ = in_browser ? run_.loaded().content : nullptr;
}

bool Session::needs_restart() const {
    if (!started_with_ || started_with_ == run_.loaded().content || online() != nullptr) {
        return false;
    }
    // An edit can change the order in which things are numbered, and nobody would restart for that.
    const auto outline = [](const Game& game) {
        Value::Map leaves = leaves_of(all_probes(game));
        std::erase_if(leaves, [](const auto& leaf) { return leaf.first.ends_with(".id") || leaf.first == "hash"; });
        std::ranges::sort(leaves, {}, &Value::Map::value_type::first);
        return leaves;
    };
    try {
        const std::unique_ptr<Game> reloaded =
            resumed_in(run_.content(), *started_with_->start(run_.setup()), run_.setup());
        return outline(*reloaded) != outline(*run_.content().start(run_.setup()));
    } catch (const Error&) {
        return true; // a restart shows the error
    }
}

void Session::write_saved() {
    attempt([this] { saved_.write(); });
}

void Session::take_reload(std::optional<Reloader::Result> reload) {
    if (!reload) {
        return;
    }
    auto& [loaded, diagnostics, changed] = *reload;
    const bool failed = playback_.failure().has_value();
    fmt::print(stderr, "{}", diagnostics.describe());
    load_errors_ = loaded.content ? Diagnostics() : diagnostics;
    if (!loaded.content) {
        return;
    }
    reload_warnings_ = diagnostics;
    if (loaded.identity.kind != run_.loaded().identity.kind) {
        start(std::move(loaded), {.seed = run_.setup().seed});
    } else if (loaded.identity.fingerprint != run_.loaded().identity.fingerprint ||
               loaded.lazy_times != run_.loaded().lazy_times) {
        timeline_.reload(std::move(loaded));
        adopt();
    }
    notices_.announce(fmt::format("Reloaded {}", display_path(changed)));
    constexpr std::size_t most_shown = 3;
    for (std::size_t index = 0; index < std::min(diagnostics.all().size(), most_shown); ++index) {
        notices_.warn(one_line(diagnostics.all()[index]));
    }
    if (!editing_ && failed) {
        playback_.set_paused(false);
    } else if (!editing_ && playback_.paused()) {
        comparison_ = timeline_.compare_paths(compared_seconds);
        compared_at_ = timeline_.cursor();
    }
}

void Session::set_editing(bool editing) {
    if (!editing) {
        attempt([this] { take_reload(reloader_.finish()); });
    }
    editing_ = editing;
    playback_.set_paused(editing);
    if (!editing) {
        attempt([this] { take_reload(reloader_.catch_up()); });
    }
}

void Session::move_to(const fs::path& file) {
    reloader_.cancel();
    Diagnostics diagnostics;
    LoadedGame loaded = loader_.load(file, diagnostics);
    if (!loaded.content) {
        throw Error(one_line(*diagnostics.first_error()));
    }
    timeline_.reload(std::move(loaded));
    adopt();
}

bool Session::load(const fs::path& file) {
    return attempt_offline([&] {
        timeline_.load(read_save(file, run_.loaded().identity, true));
        playback_.forget_last_tick();
        ++fresh_starts_;
    });
}

void Session::start(LoadedGame loaded, Setup setup) {
    write_saved();
    setup.saved =
        PersistentData(GameData(data_folder_of(loaded), loaded).persistent_data(), run_.diagnostics()).value();
    timeline_.restart(std::move(loaded), setup);
    watching_ = false;
    ++fresh_starts_;
    note_start();
    comparison_.reset();
    playback_.set_paused(false);
    adopt();
    saved_.after_start();
}

void Session::open(const fs::path& file, bool fly) {
    attempt_offline([&] {
        Diagnostics diagnostics;
        LoadedGame loaded = loader_.load(file, diagnostics);
        fmt::print(stderr, "{}", diagnostics.describe());
        if (!loaded.content) {
            throw Error(one_line(*diagnostics.first_error()));
        }
        const int players = std::max(run_.setup().players, loaded.content->info().fewest_players);
        start(std::move(loaded), {.fly = fly, .players = players, .seed = run_.setup().seed});
    });
}

void Session::watch(const std::string& script, const Setup& setup) {
    attempt_offline([&] {
        timeline_.restart(run_.loaded(), setup);
        ++fresh_starts_;
        note_start();
        // The files may have changed since, and what it expects is no test of this run.
        InputScript lines = parse_input_script(SourceText("the route", script, run_.diagnostics()), run_.diagnostics());
        for (InputEvent& event : lines.events) {
            if (event.is_check()) {
                event.action = action::Connect{true};
            }
        }
        release_at_end(lines, 1);
        run_.play_input_script(std::move(lines));
        watching_ = true;
        comparison_.reset();
        playback_.set_paused(false);
        adopt();
    });
}

void Session::rerun() {
    attempt_offline([this] {
        const bool stay_paused = playback_.paused() && !playback_.failure();
        timeline_.rerun();
        note_start();
        comparison_.reset();
        adopt();
        playback_.set_paused(stay_paused || run_.failure());
        notices_.say(fmt::format("Played {} again from the start", counted(timeline_.cursor(), "tick")));
    });
}

bool Session::has_room() const {
    return run_.setup().players < run_.content().info().player_limit && !run_.setup().fly && !run_.replaying() &&
           !run_.has_input_script() && !run_.failure() && online() == nullptr;
}

void Session::add_player() {
    attempt([this] {
        timeline_.add_player();
        playback_.forget_last_tick();
        notices_.say(fmt::format("Player {} has joined", run_.setup().players));
    });
}

void Session::restart() {
    attempt_offline([this] { start(run_.loaded(), run_.setup()); });
}

} // namespace tickyard
