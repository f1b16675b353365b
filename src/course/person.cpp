#include "course/person.h"

#include "course/movement/mover.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {

Intent intent_of(const Input& input, const Person& person, float view_heading, const Tuning& tuning) {
    const Vec2 stick = read_stick(input.left, tuning.profile);
    const bool jump = input.buttons.has(tuning.jump_button);
    return {.direction = normalised(turned({stick.x, stick.y, 0}, sin_cos(view_heading))),
            .strength = std::min(length(stick), 1.0f),
            .sprint = input.buttons.has(Button::l2),
            .jump_pressed = jump && !person.held.has(tuning.jump_button),
            .jump_held = jump};
}

void move_person(Person& person, Intent intent, const Tuning& tuning, const Solids& solids) {
    Body& body = person.body;
    if (person.fight.is_busy()) {
        body.motion.velocity = body.motion.grounded ? Vec3{} : body.motion.velocity;
        move_body(body, {}, tuning, solids);
    } else if (person.fight.locked && body.motion.grounded && !intent.jump_pressed) {
        // A classic body can only go the way it faces, so it faces that way for the length of the move.
        const float facing = body.heading;
        body.heading = intent.strength > 0 ? heading_of(intent.direction) : facing;
        intent.strength *= 0.4f;
        intent.sprint = false;
        move_body(body, intent, tuning, solids);
        body.heading = facing;
    } else {
        move_body(body, intent, tuning, solids);
    }
}

void end_tick(Person& person, const Body& before, Buttons held, const Tuning& tuning) {
    constexpr int long_dead = 1 << 20;
    animate(person.figure, before, person.body, tuning);
    person.held = held;
    person.dead_ticks = person.is_alive() ? 0 : std::min(person.dead_ticks, long_dead) + 1;
}

} // namespace tickyard::course
