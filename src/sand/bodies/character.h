// A platformer's body in loose terrain. It is not in the grid: falling atoms pass through it, and it rises over those
// that settle.
#pragma once

#include "core/field_list.h"
#include "sand/bodies/box.h"
#include "sand/bodies/rigid_bodies.h"

namespace tickyard::sand {

inline constexpr Cell character_size{6, 12};
inline constexpr int largest_character = 64;
inline constexpr float full_health = 100;
/// Cells a second.
inline constexpr float usual_speed = 78;

enum class Gait : std::uint8_t { walk, levitate, fly };

constexpr std::array<std::string_view, 3> names_of(Gait /*unused*/) {
    return {"walk", "levitate", "fly"};
}

/// How a type of character moves, and what cannot harm it.
struct Physique {
    Cell size = character_size;
    /// Its speed, as a share of the usual one.
    float pace = 1;
    /// The cells that it rises by, with the button held.
    float jump = 44;
    Gait gait = Gait::walk;
    /// Seconds for which it can rise before it has to land.
    float levitation = 2.5f;
    /// Statuses and materials.
    std::vector<std::string> immunities;

    bool is_immune_to(std::string_view name) const { return std::ranges::count(immunities, name) > 0; }
};

struct Affliction {
    std::string status;
    std::int32_t ticks = 0;

    TICKYARD_FIELDS(status, ticks)
};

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
    /// Ticks left of each built-in status, and of the game's own. See status.h.
    std::int32_t burning = 0;
    std::int32_t wet = 0;
    std::int32_t poisoned = 0;
    std::vector<Affliction> statuses;
    /// Ticks of levitation that it has used.
    std::int32_t levitated = 0;

    Vec2 centre() const { return box.centre(); }
    bool is_alive() const { return health > 0; }
    /// It keeps the same share of it.
    void set_most_health(float most) {
        health = most != most_health ? most * std::min(health / std::max(most_health, 1.0f), 1.0f) : health;
        most_health = most;
    }
    void hurt(float damage) { health = std::max(std::min(health - damage, most_health), 0.0f); }

    TICKYARD_FIELDS(box, health, most_health, grounded, swimming, jumping, coyote, jump_wanted, burning, wet, poisoned)
    TICKYARD_ADDED_FIELDS(statuses, levitated)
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

/// `pace` is the physique's own, as its statuses leave it.
CharacterEvents move_character(Character& character, const Physique& physique, float pace, CharacterInput input,
                               RigidBodies& rigid, const GridContext& context);

/// Adds to its velocity, in cells a tick.
void shove(Character& character, Vec2 kick);

} // namespace tickyard::sand
