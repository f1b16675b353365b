// Firing abilities, and the flight of what they fire.
#pragma once

#include "sand/arena/targets.h"

namespace tickyard::sand {

/// In the air at once, and made in one tick. Any more are not fired, so no combination of perks can stall the game.
inline constexpr std::size_t most_shots = 400;
inline constexpr int most_shots_a_tick = 128;

/// One tick's shooting.
class ShotSystem {
public:
    ShotSystem(World& world, Tick& tick, RunLua run_lua) : world_(world), tick_(tick), run_lua_(run_lua) {}

    /// Counts down each of a character's abilities, and uses the chosen one if it is wanted and ready.
    /// `owner` is a player's number from 1, or minus an enemy's id. Returns whether it was used.
    bool work(Combatant& shooter, std::int32_t owner, bool trigger_held);

    /// Those that the scripts have given.
    void fire_orders();

    void fly_shots();

private:
    struct Impact {
        Vec2 at;
        /// Away from what was hit.
        Vec2 way;
    };

    void launch(const Cast& cast, std::int32_t owner, Vec2 from, Vec2 way, std::int64_t object = 0);
    void release(const Shot& shot, ReleaseTime moment, Impact impact);
    void end(const Shot& shot, Impact impact, bool hit);
    void steer(Shot& shot) const;
    bool fly(Shot& shot);
    void hit(const Shot& shot, Impact impact, ShotHit what);
    bool strike_characters(Shot& shot);
    bool strike_objects(Shot& shot, Vec2 next, std::span<const Collider* const> near);
    bool strike_ground(Shot& shot, Vec2 next);
    void dig(const Shot& shot, Vec2 at);
    void make_atoms(const std::string& material, int count, Vec2 at, Vec2 velocity, float scatter);

    World& world_;
    Tick& tick_;
    RunLua run_lua_;
    ColliderSet targets_;
    int launched_ = 0;
    /// Atoms that may still be made or dug in this tick.
    int atoms_left_ = 4000;
};

/// Calls `visit(combatant, id)` for each living character, with the id that its shots carry.
void for_each_combatant(auto& state, auto&& visit) {
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        if (state.players[index].is_in_play()) {
            visit(state.players[index], static_cast<std::int32_t>(index) + 1);
        }
    }
    for (auto& enemy : state.enemies) {
        if (enemy.body.is_alive()) {
            visit(enemy, -static_cast<std::int32_t>(enemy.id));
        }
    }
}

/// Whether what `owner` does can hurt `other`. The level's own blasts, whose owner is 0, hurt everyone.
bool are_foes(const Design& design, std::int32_t owner, std::int32_t other);

} // namespace tickyard::sand
