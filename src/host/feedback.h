#pragma once

#include "host/notices.h"
#include "net/feedback/replay_sender.h"
#include "timeline/run.h"

namespace tickyard {

/// Gets a tester's replay and notes back to the game's author: to a collector if the tester agrees, or else as a file.
/// The window and the page each have their own dialog for it.
class Feedback {
public:
    /// What both dialogs say.
    static constexpr std::string_view what_is_in_a_replay =
        "A replay holds all that you do in the game, including any text that you type and what the game has saved. "
        "Nothing else about you is kept.";

    Feedback(Run& run, Notices& notices) : run_(run), notices_(notices) {}

    /// Whether the game has been exported. Its author needs no such thing.
    bool is_offered() const;

    /// Turns to the game that the run now has. The tester's answer is kept in that file. With an empty path nothing is
    /// sent, as in a game that is only being watched.
    void use_consent_file(const std::filesystem::path& file);

    /// Adds itself to the outputs of a new recording.
    ReplayOutput follow(ReplayOutput output);

    /// The collector's host. Empty if there is none.
    std::string collector() const { return collector_ ? collector_->address.host : ""; }
    bool must_ask() const { return collector_ && !consent_; }
    bool is_sending() const { return collector_ && consent_ == true; }
    void set_consent(bool given);

    /// Pins a note to this moment. A notice says when the collector has it.
    void add_note(std::string_view text);

    /// True once after a note that no collector has taken, when a file should be saved in its place.
    bool take_undelivered() { return std::exchange(is_undelivered_, false); }

    /// Writes all that has been played, as a replay that stands alone, and returns its path. That is empty if nothing
    /// has been.
    std::filesystem::path write_replay(const std::filesystem::path& folder) const;

    /// Once a frame.
    void update();

    /// For a page that is being closed or hidden.
    void send_rest();

    /// At the end. It gives the collector a moment to take the rest, and saves a file in that folder if a note has not
    /// arrived.
    void finish(const std::filesystem::path& folder);

    /// Writes the replay there, and tells the tester to send it. Throws an Error if it cannot.
    void save_for_sending(const std::filesystem::path& folder);

private:
    void read_consent();
    void start_sender();

    Run& run_;
    Notices& notices_;
    std::filesystem::path consent_file_;
    /// Another window or tab may change the answer.
    FileStamp consent_stamp_;
    std::optional<net::WebAddress> collector_;
    std::optional<bool> consent_;
    std::shared_ptr<net::GrowingReplay> replay_;
    std::string file_name_;
    /// The last is of this replay. The others are of earlier ones, and go when they have finished.
    std::vector<std::unique_ptr<net::ReplaySender>> senders_;
    /// The length of the replay just after a note that is on its way, and when to stop waiting for it.
    std::optional<std::pair<std::size_t, net::Seconds>> note_;
    bool is_undelivered_ = false;
};

} // namespace tickyard
