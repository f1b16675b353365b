// The state of one person in a course, and what they mean to do.
#pragma once

#include "core/field_list.h"
#include "geometry/walker.h"

#include <string_view>

namespace tickyard::course {

inline constexpr float full_health = 900;
inline constexpr float full_stamina = 135;

enum class Traversal : std::uint8_t { ground, jump, fall, fence, short_fence, wall, short_wall };

constexpr std::array<std::string_view, 7> names_of(Traversal /*unused*/) {
    return {"ground", "jump", "fall", "fence", "short_fence", "wall", "short_wall"};
}

constexpr bool is_vault(Traversal traversal) {
    return traversal == Traversal::fence || traversal == Traversal::short_fence;
}

/// A pad's input, already turned from the camera's axes into the world's.
struct Intent {
    /// Level and of unit length; zero with the stick at rest.
    Vec3 direction;
    /// How far the stick is pushed, 0..1.
    float strength = 0;
    bool sprint = false;
    bool jump_pressed = false;
    bool jump_held = false;
};

/// A climb under way. Its whole path is fixed, and checked, when it starts.
struct Climb {
    Vec3 start;
    /// Where the body leaves the ground, in front of the face.
    Vec3 foot;
    Vec3 end;
    /// The top of the face, where the hands go.
    Vec3 grip;
    float entry_speed = 0;
    int tick = 0;
    /// The ticks that take the body to the foot, and those of the whole climb.
    int approach_ticks = 0;
    int ticks = 1;

    /// From 0 at the foot to 1 at the end.
    float effort() const {
        return static_cast<float>(std::max(tick - approach_ticks, 0)) /
               static_cast<float>(std::max(ticks - approach_ticks, 1));
    }

    TICKYARD_FIELDS(start, foot, end, grip, entry_speed, tick, approach_ticks, ticks)
};

/// A floor that a classic body has fallen through and will be put back on.
struct CrossedFloor {
    Vec3 point;
    Vec3 normal = up;
    int moves_since = 0;

    float z_at(Vec3 place) const { return point.z - dot(level(place - point), normal) / std::max(normal.z, 0.01f); }

    TICKYARD_FIELDS(point, normal, moves_since)
};

/// Only the classic profile uses these.
struct ClassicState {
    /// Ticks since the body left a stand, until it is under way; 0 while standing.
    int start_ticks = 0;
    int skid_ticks_left = 0;
    int landing_ticks_left = 0;
    /// The speed that the body keeps through the air, whatever it brushes against.
    float air_speed = 0;
    bool first_air_move = false;
    std::optional<CrossedFloor> crossed;

    TICKYARD_FIELDS(start_ticks, skid_ticks_left, landing_ticks_left, air_speed, first_air_move, crossed)
};

/// Only the modern profile uses these.
struct ModernState {
    int coyote_ticks_left = 0;
    int buffer_ticks_left = 0;
    /// Letting go of the button would still shorten this jump.
    bool can_cut = false;
    bool sprinting = false;

    TICKYARD_FIELDS(coyote_ticks_left, buffer_ticks_left, can_cut, sprinting)
};

struct Body {
    Motion motion;
    float heading = 0;
    Traversal traversal = Traversal::ground;
    float health = full_health;
    float stamina = full_stamina;
    std::optional<Climb> climb;
    ClassicState classic;
    ModernState modern;

    /// Its horizontal speed.
    float speed() const { return length(level(motion.velocity)); }

    /// The feet as they should be seen: on a slope's surface, and never under a floor.
    Vec3 visible_feet() const {
        const Vec3 feet = motion.position;
        if (classic.crossed) {
            return level(feet) + up * std::max(feet.z, classic.crossed->z_at(feet));
        }
        return motion.grounded ? level(feet) + up * motion.ground_z : feet;
    }

    TICKYARD_FIELDS(motion, heading, traversal, health, stamina, climb, classic, modern)
};

} // namespace tickyard::course
