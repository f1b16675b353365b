// A platformer's body in loose terrain. It is not in the grid: falling atoms pass through it, and it rises over those
// that settle.
#pragma once

#include "core/field_list.h"
#include "sand/bodies/box.h"
#include "sand/bodies/rigid_bodies.h"

namespace tickyard::sand {

inline constexpr Cell character_size{6, 12};
inline constexpr float full_health = 100;

struct Character {
    Box box;
    float health = full_health;
    float most_health = full_health;
    bool grounded = false;
    bool swimming = false;
    /// Rising in a jump, which letting go of the button cuts short.
    bool jumping = false;
    /// Ticks left in which it may still jump after leaving the ground, and in which an early press still counts.
    std::int32_t coyote = 0;
    std::int32_t jump_wanted = 0;
    /// Ticks left of each status effect.
    std::int32_t burning = 0;
    std::int32_t wet = 0;
    std::int32_t poisoned = 0;

    static Character at(Vec2 centre) { return {{Area::about(centre, character_size)}}; }

    Vec2 centre() const { return box.centre(); }
    bool is_alive() const { return health > 0; }
    void hurt(float damage) { health = std::max(std::min(health - damage, most_health), 0.0f); }

    TICKYARD_FIELDS(box, health, most_health, grounded, swimming, jumping, coyote, jump_wanted, burning, wet, poisoned)
};

struct CharacterInput {
    /// -1..1, right and down positive.
    Vec2 way;
    bool jump_pressed = false;
    bool jump_held = false;
};

/// What happened in a tick that should make a sound.
struct CharacterEvents {
    bool jumped = false;
    bool landed = false;
};

CharacterEvents move_character(Character& character, const CharacterInput& input, RigidBodies& rigid,
                               const GridContext& context);

/// Gains the status effects of the atoms that it touches, and takes a tick's damage from those that it has.
void apply_status_effects(Character& character, const GridContext& context);

/// Adds to its velocity, in cells a tick.
void shove(Character& character, Vec2 kick);

} // namespace tickyard::sand
