#pragma once

#include "host/online/online_playback.h"
#include "timeline/timeline.h"

#include <list>

namespace tickyard {

/// Turns the clock into ticks: forwards, backwards, slowly or one at a time. An online game only goes forwards.
class Playback {
public:
    static constexpr std::array<float, 7> speeds{0.05f, 0.1f, 0.25f, 0.5f, 1, 2, 4};

    /// Gives the devices' input for one tick.
    using Source = std::function<std::vector<Input>()>;

    /// `on_tick` is called after each new tick.
    Playback(Timeline& timeline, Source source, std::function<void()> on_tick, net::OnlineRun* online = nullptr);

    /// Null for a game that is not.
    OnlinePlayback* online() const { return online_.get(); }

    /// The one to show, which online is ahead of the run's.
    const Game& game() const { return online_ ? online_->game() : timeline_.run().game(); }

    bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused && !online_; }

    float speed() const { return speed_; }
    void set_speed(float speed) { speed_ = online_ ? 1 : std::clamp(speed, speeds.front(), speeds.back()); }
    /// To the next of `speeds` up or down.
    void shift_speed(bool faster);

    bool rewinding() const { return rewound_seconds_ > 0; }

    /// Given a clock in seconds, it slows the game rather than spend too long on one call of `advance`.
    void time_ticks_with(std::function<double()> clock) { clock_ = std::move(clock); }

    /// What a tick has cost of late.
    double tick_seconds() const { return tick_seconds_; }

    /// Whether ticks have for a while taken longer than the time that they stand for.
    bool is_overloaded() const;

    /// Lets real time pass. With `rewind` it passes backwards, faster the longer that is held.
    void advance(double seconds, bool rewind);

    /// Pauses, and goes one tick on or back. Where a later tick has been played already, it goes to that one.
    void step(bool forwards);

    /// Pauses there.
    void seek(int moment);

    /// A command from a player, with the next tick. While paused, that tick runs at once.
    void send(std::string command, std::size_t player = 0);

    /// Call it when the game has been replaced by anything but this class.
    void forget_last_tick() { before_.reset(); }

    /// The game as it should look right now, between its last two ticks.
    Scene scene(const Viewer& viewer);

    /// What is wrong with the game's rules: why its last tick failed, or else its last picture. Either pauses it.
    const std::optional<Error>& failure() const {
        return timeline_.run().failure() ? timeline_.run().failure() : view_failure_;
    }

private:
    std::vector<Input> take_input();
    void tick();
    void run_forwards();
    void run_backwards();
    const Scene& flat_scene_before(const Viewer& viewer, const Scene& now);

    Timeline& timeline_;
    Source source_;
    std::function<void()> on_tick_;
    std::unique_ptr<OnlinePlayback> online_;
    std::array<std::vector<std::string>, most_players> commands_;
    bool paused_ = false;
    float speed_ = 1;
    double rewound_seconds_ = 0;
    std::function<double()> clock_ = [] { return 0.0; };
    double tick_seconds_ = 0;
    double overloaded_seconds_ = 0;
    /// The part of a tick by which the clock is ahead of the game. Less than 0 once a rewind has skipped.
    double owed_ = 0;
    /// The game one tick ago, and the mouse movement that the tick since then took.
    std::unique_ptr<Game> before_;
    Vec2 last_look_;
    /// For each player, the last few states that were seen in a flat game, by their hashes.
    std::array<std::list<std::pair<Hash, Scene>>, most_players> flat_scenes_;
    std::optional<Error> view_failure_;
};

} // namespace tickyard
