#include "host/session.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/key_names.h"
#include "host/launcher/recent_games.h"
#include "timeline/input_script_ending.h"
#include "timeline/test_writer.h"

#include <fmt/core.h>

#include <numeric>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

} // namespace

Session::Session(Run& run, const Loader& loader, const fs::path& data_folder, Playback::Source source,
                 net::OnlineRun* online)
    : run_(run), loader_(loader), data_folder_(data_folder),
      shelf_(data_folder / "replays", notices_, online != nullptr ? online->side() : ""), timeline_(run),
      playback_(
          timeline_,
          [this, devices = std::move(source)] {
              before_tick();
              return devices();
          },
          [this] { on_tick(); }, online),
      game_data_(data_folder, run.loaded()), persistent_(game_data_.persistent_data(), run.diagnostics()),
      saved_before_(run.displaced() ? run.game().saved() : run.setup().saved) {
    run_.record_each_version([this](const Identity& game) { return shelf_.open(game); });
    adopt();
    watching_ = run_.replaying() || run_.has_input_script() || (online != nullptr && !online->peer().is_host());
    take_in_saved();
    if (run_.replaying()) {
        notices_.say("This is a replay. Any of the game's keys takes over from it");
    }
}

Session::~Session() {
    sync_saved();
    run_.record_each_version({});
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
    use_data_of(run_.loaded());
    watcher_.watch(run_.loaded().sources);
    load_errors_ = {};
    playback_.forget_last_tick();
    ++loads_;
    baker_.start(run_.loaded().content);
    if (!in_browser && remembered_ != run_.loaded().file && !is_example()) {
        remembered_ = run_.loaded().file;
        remember_game(data_folder_, remembered_);
    }
}

void Session::use_data_of(const LoadedGame& loaded) {
    sync_saved();
    game_data_ = GameData(data_folder_, loaded);
    if (persistent_.file() != game_data_.persistent_data()) {
        persistent_ = PersistentData(game_data_.persistent_data(), run_.diagnostics());
    }
}

/// `saved` never goes backwards: whatever moment the game has been put at, it plays on with the latest.
void Session::before_tick() {
    if (!watching_ && online() == nullptr) {
        attempt([this] { timeline_.set_saved(persistent_.value()); });
        saved_before_ = run_.game().saved();
    }
}

/// Keeps what the game's start, or its last tick, has changed.
void Session::take_in_saved() {
    if (!watching_ && !run_.failure()) {
        const Value before = std::exchange(saved_before_, run_.game().saved());
        persistent_.change(before, saved_before_);
    }
}

void Session::on_tick() {
    take_in_saved();
    sounds_.insert(sounds_.end(), run_.sounds().begin(), run_.sounds().end());
    for (const Message& message : run_.messages()) {
        if (!message.warning) {
            transcript_.add(message.text, Transcript::Tone::plain);
        } else if (ticked_at_ != loads_ && !is_release()) {
            // The run keeps each warning once, but an edit that causes it again should hear of it again.
            notices_.warn(one_line(Diagnostic{Severity::warning, message.place, message.text}));
        }
    }
    ticked_at_ = loads_;
    for (const Outcome& outcome : run_.outcomes()) {
        transcript_.add(outcome);
        if (outcome.result == Outcome::Result::refused && std::ranges::count(seats(), outcome.player) > 0) {
            notices_.warn(outcome.reason);
        }
    }
    if (run_.replay_length() > 0 && timeline_.cursor() == run_.replay_length()) {
        notices_.say(with_key_names("End of the replay. {P} plays on from here"));
    }
}

void Session::report_failure() {
    Diagnostics failure;
    if (playback_.failure()) {
        failure.error(*playback_.failure(), {display_path(run_.loaded().file)});
    }
    if (std::string text = failure.describe(); text != failure_shown_) {
        fmt::print(stderr, "{}", text);
        failure_shown_ = std::move(text);
    }
}

void Session::update(double seconds, bool rewind, bool held) {
    notices_.age(seconds);
    baker_.update(seconds);
    if (!reloading_.valid() && watcher_.changed(seconds)) {
        attempt([this] { reload(); });
    }
    if (reloading_.valid() && reloading_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
        attempt([this] { take_reload(reloading_.get()); });
    }
    held = held && online() == nullptr;
    playback_.advance(held ? 0 : seconds, rewind && !held && owns_time());
    if (online() != nullptr) {
        net::Peer& peer = online()->peer();
        sounds_.insert(sounds_.end(), peer.sounds().begin(), peer.sounds().end());
        for (net::Peer::Notice& notice : peer.take_notices()) {
            notices_.announce(std::move(notice.text), notice.bad);
        }
    }
    if (playback_.is_overloaded() && !is_release() && std::exchange(overload_told_at_, loads_) != loads_) {
        notices_.announce(
            fmt::format("The game runs slowly: a tick takes {:.0f} ms, and full speed needs {:.0f} or less",
                        playback_.tick_seconds() * 1000, 1000.0 / game().rate()),
            true);
    }
    if (!playback_.paused() || timeline_.cursor() != compared_at_ || timeline_.just_loaded()) {
        comparison_.reset();
    }
    // A game may change it on every tick, and each write waits for the disk.
    seconds_since_saved_ += seconds;
    if (!persistent_.has_unwritten_changes() || seconds_since_saved_ >= 1) {
        sync_saved();
    }
    report_failure();
    run_.flush(playback_.paused() || playback_.rewinding());
    for (const std::vector<Diagnostic>& all = run_.diagnostics().all(); diagnostics_shown_ < all.size();
         ++diagnostics_shown_) {
        if (!is_release()) {
            notices_.warn(one_line(all[diagnostics_shown_]));
        }
    }
}

void Session::sync_saved() {
    attempt([this] {
        seconds_since_saved_ = persistent_.has_unwritten_changes() ? 0 : seconds_since_saved_;
        persistent_.sync(run_.diagnostics());
    });
}

bool Session::save(const fs::path& file) {
    return attempt([&] { write_save(file, run_.save()); });
}

bool Session::load(const fs::path& file) {
    return owns_time() && attempt([&] {
               timeline_.load(read_save(file, run_.loaded().identity, true));
               playback_.forget_last_tick();
               ++fresh_starts_;
           });
}

void Session::quick_save() {
    // As at a title screen, where it would only replace a real one.
    if (std::error_code ignored; timeline_.is_unplayed() && fs::exists(quick_save_file(), ignored)) {
        notices_.warn("Nothing has been played yet, so the quick save stays as it is");
    } else if (save(quick_save_file())) {
        fmt::print(stderr, "Saved {}\n", display_path(quick_save_file()));
        notices_.say(online() != nullptr ? "Saved. 'host --load' goes on from it" : "Saved. F9 comes back here");
    }
}

void Session::quick_load() {
    if (std::error_code ignored; !fs::exists(quick_save_file(), ignored)) {
        notices_.warn("There is no quick save of this game yet: F5 makes one");
    } else if (load(quick_save_file())) {
        notices_.say("Loaded the quick save");
    }
}

void Session::save_as_test() {
    // It plays the whole game again, which the others would have to wait for.
    if (online() != nullptr && online()->peer().phase() != net::Peer::Phase::over) {
        notices_.warn("A test can be saved once the online game has ended");
        return;
    }
    attempt([this] {
        // Beside the game, unless that is among the examples or has been moved away.
        const fs::path folder =
            is_example() || !fs::exists(run_.loaded().file) ? fs::path() : run_.loaded().file.parent_path();
        notices_.announce(fmt::format("Wrote the test {}", display_path(write_test(timeline_, folder))));
    });
}

void Session::start(LoadedGame loaded, Setup setup) {
    sync_saved();
    setup.saved = PersistentData(GameData(data_folder_, loaded).persistent_data(), run_.diagnostics()).value();
    timeline_.restart(std::move(loaded), setup);
    watching_ = false;
    ++fresh_starts_;
    comparison_.reset();
    playback_.set_paused(false);
    adopt();
    saved_before_ = setup.saved;
    take_in_saved();
}

void Session::open(const fs::path& file, bool fly) {
    if (!owns_time()) {
        return;
    }
    attempt([&] {
        Diagnostics diagnostics;
        LoadedGame loaded = loader_.load(file, diagnostics);
        fmt::print(stderr, "{}", diagnostics.describe());
        if (!loaded.content) {
            throw Error(one_line(*diagnostics.first_error()));
        }
        const int players = std::max(run_.setup().players, loaded.content->fewest_players());
        start(std::move(loaded), {.fly = fly, .players = players, .seed = run_.setup().seed});
    });
}

void Session::watch(const std::string& script, const Setup& setup) {
    if (!owns_time()) {
        return;
    }
    attempt([&] {
        timeline_.restart(run_.loaded(), setup);
        ++fresh_starts_;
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
    if (!owns_time()) {
        return;
    }
    attempt([this] {
        const bool stay_paused = playback_.paused() && !playback_.failure();
        timeline_.rerun();
        comparison_.reset();
        adopt();
        playback_.set_paused(stay_paused || run_.failure());
        notices_.say(fmt::format("Played {} again from the start", counted(timeline_.cursor(), "tick")));
    });
}

bool Session::has_room() const {
    return run_.setup().players < run_.content().player_limit() && !run_.setup().fly && !run_.replaying() &&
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
    if (!owns_time()) {
        return;
    }
    attempt([this] { start(run_.loaded(), run_.setup()); });
}

} // namespace tickyard
