// What players, targets and fighters have in common: a body that a pad drives.
#pragma once

#include "core/field_list.h"
#include "course/combat/fight.h"
#include "course/view/figure.h"

namespace tickyard::course {

struct Person {
    PersonId id = 0;
    Body body;
    Figure figure;
    Fight fight;
    /// The buttons of the last tick, which tell a press from a hold.
    Buttons held;
    int dead_ticks = 0;
    /// The person flies through everything, and takes no part in fights.
    bool noclip = false;
    /// Counts the times that the person was put somewhere else, for `Camera::cut`.
    std::uint32_t cuts = 0;

    Vec3 feet() const { return body.motion.position; }
    bool is_alive() const { return body.health > 0; }
    bool is_player() const { return id >= -most_players; }

    TICKYARD_FIELDS(id, body, figure, fight, held, dead_ticks, noclip, cuts)
};

/// What a pad asks of a person, with the stick taken as relative to a heading.
Intent intent_of(const Input& input, const Person& person, float view_heading, const Tuning& tuning);

/// One tick of the mover, as far as the person's fight allows.
void move_person(Person& person, Intent intent, const Tuning& tuning, const Solids& solids);

/// After any kind of move.
void end_tick(Person& person, const Body& before, Buttons held, const Tuning& tuning);

} // namespace tickyard::course
