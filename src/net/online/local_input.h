#pragma once

#include "net/online/input_log.h"
#include "sim/content.h"

#include <functional>

namespace tickyard::net {

/// Puts this machine's players' input into the log, a few frames ahead of the game.
class LocalInput {
public:
    static constexpr int longest_delay = 15;

    /// One input for each of this machine's players, when the game is about to run this frame.
    using Source = std::function<std::vector<Input>(int frame)>;

    LocalInput(const Content& content, bool hosting, int delay) : content_(content), hosting_(hosting), delay_(delay) {}

    int delay() const { return delay_; }
    void set_delay(int frames) { delay_ = std::clamp(frames, 0, longest_delay); }

    /// Asks the source, unless the log has input for this frame and the delay already.
    void sample(InputLog& log, std::span<const int> seats, int frame, const Source& source);

    /// The reason for each command that was not sent, since the last call.
    std::vector<std::string> take_refusals() { return std::exchange(refusals_, {}); }

private:
    struct Player {
        Input held;
        /// Commands that did not fit into their own tick's input.
        std::deque<std::string> commands;
    };

    Input fit_to_send(Input input, Player& player);

    const Content& content_;
    bool hosting_;
    int delay_;
    std::array<Player, most_players> players_;
    std::vector<std::string> refusals_;
};

} // namespace tickyard::net
