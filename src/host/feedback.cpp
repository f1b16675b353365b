#include "host/feedback.h"

#include "core/platform.h"
#include "core/stored_file.h"
#include "host/window.h"
#include "net/online/crypto.h"
#include "tickyard/core/fields.h"
#include "timeline/replay_files.h"

#include <fmt/chrono.h>

#include <thread>

namespace tickyard {
namespace {

constexpr StoredFormat consent_format{"consent", 1};

constexpr net::Seconds longest_wait_for_a_note = 8;
constexpr net::Seconds longest_wait_at_the_end = 3;

constexpr std::string_view sending_notice = "Sending your note";

struct Consent {
    /// An answer holds for one collector.
    std::string address;
    bool given = false;

    TICKYARD_FIELDS(address, given)
};

} // namespace

void Feedback::finish(const std::filesystem::path& folder) {
    const auto is_busy = [](const auto& sender) { return !sender->is_up_to_date() && sender->fault().empty(); };
    for (const net::Seconds end = net::steady_seconds() + longest_wait_at_the_end;
         !in_browser && std::ranges::any_of(senders_, is_busy) && net::steady_seconds() < end;) {
        update();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    std::ranges::for_each(senders_, &net::ReplaySender::send_rest);
    if (!in_browser && (note_ || is_undelivered_)) {
        save_for_sending(folder);
    }
}

void Feedback::save_for_sending(const std::filesystem::path& folder) {
    notices_.announce(fmt::format("Please send this file to the game's author: {}", write_replay(folder).string()));
    show_folder(folder);
}

bool Feedback::is_offered() const {
    const Edition edition = run_.loaded().edition;
    return edition != Edition::replay && (in_browser || edition != Edition::source);
}

void Feedback::use_consent_file(const std::filesystem::path& file) {
    if (std::exchange(consent_file_, file) == file) {
        return;
    }
    const std::string& address = run_.loaded().feedback;
    collector_ = file.empty() || address.empty() ? std::nullopt : std::optional(net::parse_collector_address(address));
    consent_.reset();
    senders_.clear();
    note_.reset();
    consent_stamp_ = {};
    read_consent();
}

void Feedback::read_consent() {
    if (!collector_ || std::exchange(consent_stamp_, stamp_of(consent_file_)) == stamp_of(consent_file_)) {
        return;
    }
    try {
        const auto kept = from_value<Consent>(read_stored_value(consent_file_, consent_format).value_or(Value::Map{}));
        if (kept.address == run_.loaded().feedback && std::exchange(consent_, kept.given) != kept.given) {
            start_sender();
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the tester is asked again
    }
}

void Feedback::set_consent(bool given) {
    if (!collector_ || std::exchange(consent_, given) == given) {
        return;
    }
    start_sender();
    try {
        write_stored_value(consent_file_, consent_format, to_value(Consent{run_.loaded().feedback, given}));
    } catch (const Error& error) {
        notices_.warn(error.what());
    }
}

void Feedback::start_sender() {
    if (!is_sending()) {
        senders_.clear();
        is_undelivered_ = is_undelivered_ || std::exchange(note_, std::nullopt);
    } else if (replay_) {
        senders_.push_back(std::make_unique<net::ReplaySender>(*collector_, replay_));
    }
}

ReplayOutput Feedback::follow(ReplayOutput output) {
    if (!is_offered()) {
        return output;
    }
    replay_ = std::make_shared<net::GrowingReplay>();
    file_name_ =
        fmt::format("{}-{:%Y%m%d-%H%M%S}.replay", run_.loaded().identity.name, fmt::localtime(std::time(nullptr)));
    note_.reset();
    start_sender();
    return {[replay = replay_, write = std::move(output.write)](std::string_view bytes) {
                replay->bytes += bytes;
                write(bytes);
            },
            [replay = replay_, keep = std::move(output.keep_file)](const std::string& digest, const LazyFile& file) {
                replay->files[digest] = file;
                keep(digest, file);
            },
            std::move(output.close), net::secure_random_number()};
}

void Feedback::add_note(std::string_view text) {
    run_.add_note(text);
    is_undelivered_ = !is_sending();
    if (is_sending()) {
        notices_.say(std::string(sending_notice));
        note_ = {replay_->bytes.size(), net::steady_seconds() + longest_wait_for_a_note};
    }
}

std::filesystem::path Feedback::write_replay(const std::filesystem::path& folder) const {
    if (!replay_) {
        return {};
    }
    // A page would take a file that is renamed into place for a download.
    OutputFile file(folder / file_name_);
    file.write(made_whole(replay_->bytes + run_.replay_ending(), replay_->files));
    file.flush();
    return folder / file_name_;
}

void Feedback::update() {
    read_consent();
    const net::Seconds now = net::steady_seconds();
    for (const std::unique_ptr<net::ReplaySender>& sender : senders_) {
        sender->update(now);
    }
    if (senders_.size() > 1 && senders_.front()->is_up_to_date()) {
        senders_.erase(senders_.begin());
    }
    const bool has_arrived = note_ && senders_.back()->delivered() >= note_->first;
    if (!note_ || (!has_arrived && now < note_->second && senders_.back()->fault().empty())) {
        return;
    }
    notices_.withdraw(sending_notice);
    if (const std::string& fault = senders_.back()->fault(); !has_arrived) {
        notices_.warn(
            fmt::format("Your note has not reached {}: {}", collector(), fault.empty() ? "it is slow" : fault));
    } else {
        notices_.say("Note sent. Thank you");
    }
    is_undelivered_ = !has_arrived;
    note_.reset();
}

void Feedback::send_rest() {
    run_.flush(true);
    std::ranges::for_each(senders_, &net::ReplaySender::send_rest);
}

} // namespace tickyard
