#include "host/run_reporter.h"

#include <fmt/format.h>

namespace tickyard {

void RunReporter::keep_warning(const Diagnostic& diagnostic) {
    if (std::string text = one_line(diagnostic); std::ranges::count(warnings_, text) == 0) {
        warnings_.push_back(std::move(text));
    }
}

void RunReporter::show_warnings() {
    const std::vector<std::string> warnings = std::exchange(warnings_, {});
    if (warnings.empty() || run_.loaded().edition == Edition::release) {
        return;
    }
    for (const std::string& text : warnings) {
        transcript_.add(text, Transcript::Tone::bad);
    }
    const std::size_t more = warnings.size() - 1;
    notices_.warn(warnings.front() + (more > 0 ? fmt::format(" ({} more in the debug menu's console)", more) : ""));
}

void RunReporter::after_tick(std::span<const int> seats) {
    sounds_.insert(sounds_.end(), run_.sounds().begin(), run_.sounds().end());
    for (const WindowRequest& request : run_.requests()) {
        if (!run_.replaying() && (!request.player || std::ranges::count(seats, *request.player) > 0)) {
            requests_.push_back(request);
        }
    }
    for (const Message& message : run_.messages()) {
        if (!message.warning) {
            transcript_.add(message.text, Transcript::Tone::plain);
        } else if (first_tick_) {
            keep_warning({Severity::warning, message.place, message.text});
        }
    }
    first_tick_ = false;
    for (const Outcome& outcome : run_.outcomes()) {
        transcript_.add(outcome);
        if (outcome.result == Outcome::Result::refused && std::ranges::count(seats, outcome.player) > 0) {
            notices_.warn(outcome.reason);
        }
    }
}

void RunReporter::after_frame(const Playback& playback) {
    if (playback.online() != nullptr) {
        net::Peer& peer = playback.online()->peer();
        sounds_.insert(sounds_.end(), peer.sounds().begin(), peer.sounds().end());
        for (net::Peer::Notice& notice : peer.take_notices()) {
            notices_.announce(std::move(notice.text), notice.bad);
        }
    }
    if (playback.is_overloaded() && run_.loaded().edition != Edition::release && !std::exchange(overload_told_, true)) {
        notices_.announce(
            fmt::format("The game runs slowly: a tick takes {:.0f} ms, and full speed needs {:.0f} or less",
                        playback.tick_seconds() * 1000, 1000.0 / playback.game().rate()),
            true);
    }
    Diagnostics failure;
    if (playback.failure()) {
        failure.error(*playback.failure(), {display_path(run_.loaded().file)});
    }
    if (std::string text = failure.describe(); text != failure_shown_) {
        fmt::print(stderr, "{}", text);
        failure_shown_ = std::move(text);
    }
    for (const std::vector<Diagnostic>& all = run_.diagnostics().all(); diagnostics_shown_ < all.size();) {
        keep_warning(all[diagnostics_shown_++]);
    }
    show_warnings();
}

} // namespace tickyard
