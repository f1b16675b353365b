// What a hit does to a character, and what an enemy leaves when it dies.
#pragma once

#include "sand/world.h"

namespace tickyard::sand {

struct Harm {
    float damage = 0;
    /// Cells a tick.
    Vec2 kick;
    /// As a shot's owner.
    std::int32_t attacker = 0;
};

/// Hurts it, shoves it, spills its blood and shows the damage.
void harm(World& world, Combatant& victim, const Creature& creature, const Harm& blow);

void leave_remains(World& world, const Enemy& enemy, Tick& tick);

/// Makes atoms in flight, at up to `scatter` cells a tick from a velocity. Returns how many there was room for.
int spill(World& world, Code code, int count, Vec2 at, Vec2 velocity, float scatter);

inline Vec2 turned(Vec2 way, float degrees) {
    const Vec3 result = turned(Vec3{way.x, way.y, 0}, sin_cos(degrees));
    return {result.x, result.y};
}

} // namespace tickyard::sand
