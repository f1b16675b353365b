// Turns a move, which says where to go, into a pad's input, which is relative to the camera.
#pragma once

#include "course/world.h"
#include "sim/flat.h"
#include "solve/technique.h"

namespace tickyard::solve {

enum class Pace : std::uint8_t { stand, run, sprint };

struct Move {
    /// A point to make for if it is `aimed`, and otherwise a direction.
    Vec2 aim;
    bool aimed = false;
    Pace pace = Pace::run;
    /// The technique, if any, that begins after `lead` ticks.
    const Technique* technique = nullptr;
    int lead = 0;
};

/// A route is a list of these, and playing them again gives its input.
struct Segment {
    Move move;
    int ticks = 0;
};

/// A game, and the segment that it is in the middle of.
class Bot {
public:
    explicit Bot(const Game& game);
    Bot(const Bot& other);
    Bot(Bot&&) = default;
    Bot& operator=(Bot&&) = default;
    Bot& operator=(const Bot&) = delete;
    ~Bot() = default;

    Segment segment;

    void begin(const Move& move) { segment = {move}; }

    /// What the segment's next tick presses.
    Input input() const;

    /// Throws as `Game::step` does.
    void step();

    void play(const Segment& whole);

    const Game& game() const { return *game_; }

    /// The game has gone on to another level. Nothing below may then be asked, but for `feet`.
    bool has_left() const { return world_ == nullptr; }
    bool has_finished() const { return has_left() || world_->state.progress.finished; }

    const course::World& world() const { return *world_; }
    const course::Player& player() const { return world_->state.players.front(); }
    Vec3 feet() const { return feet_; }
    bool is_standing() const { return player().body.motion.grounded && !player().body.climb && player().is_alive(); }

    /// The horizontal direction of travel, of unit length.
    Vec2 way() const;

private:
    std::unique_ptr<Game> game_;
    const Game* level_;
    const course::World* world_;
    Vec3 feet_;
};

} // namespace tickyard::solve
