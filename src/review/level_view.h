#pragma once

#include "adventure/world.h"
#include "course/world.h"
#include "sand/world.h"

namespace tickyard::review {

/// A player after a tick.
struct Sighting {
    Vec3 at;
    /// Nothing if the game does not say.
    std::optional<bool> grounded;
};

/// What a review reads from a game after every tick, whatever its kind. It is far quicker than probes.
class LevelView {
public:
    /// It holds on to the game's current level.
    explicit LevelView(const Game& game);

    /// False once the game has gone to another level or room, or has been replaced.
    bool is_of(const Game& game) const;

    /// The level's name, which in an adventure is the room's. It may be empty in a game with one level.
    const std::string& name() const { return name_; }
    bool is_flat() const { return is_flat_; }
    bool is_adventure() const { return adventure_ != nullptr; }

    /// Whether the game marks the players' deaths itself.
    bool marks_deaths() const { return (course_ != nullptr && course_->tuning().walks) || sand_ != nullptr; }

    /// About a player's size, in the world's units. It needs a player.
    float cell() const;

    std::optional<Sighting> player(int number) const;
    bool is_finished() const;

    /// The ticks since the scripts last began afresh.
    std::int64_t scripts_clock() const { return world_ != nullptr ? world_->objects().tick : 0; }

    std::vector<std::string> goals() const;
    std::span<const std::string> inventory() const;

    /// Whether the player can do nothing just now but wait.
    bool is_busy() const { return adventure_ != nullptr && !adventure_->waits_for_player(); }

private:
    /// Those from which `name` is made.
    std::array<std::string_view, 4> name_parts() const;

    const Game* level_;
    const objects::World* world_ = dynamic_cast<const objects::World*>(level_);
    const course::World* course_ = dynamic_cast<const course::World*>(level_);
    const sand::World* sand_ = dynamic_cast<const sand::World*>(level_);
    const adventure::World* adventure_ = dynamic_cast<const adventure::World*>(level_);
    std::array<std::string, 4> parts_;
    std::string name_;
    bool is_flat_;
};

} // namespace tickyard::review
