// A person's part of a fight in one tick: the timers, the buttons, and the slide that an act gives.
#include "course/combat/melee.h"

#include "assets/stock_sounds.h"
#include "course/movement/mover.h"
#include "course/npc_list.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Seconds after the last act until a person drops the guard and forgets the target.
constexpr float alert_time = 4;
constexpr float mark_time = 1.2f;
/// Degrees a second.
constexpr float lock_turn = 720;

/// Counts a press that is waiting. True on the tick that it is let go, or has been held for `delay`.
bool is_due(std::optional<int>& waited, bool held, int delay) {
    if (!waited || (held && ++*waited < delay)) {
        return false;
    }
    waited.reset();
    return true;
}

} // namespace

MeleeInput melee_input_of(const Input& input, const Person& person, float view_heading, const Tuning& tuning) {
    Buttons held = input.buttons;
    // The button that jumps does nothing else, but triangle is free to mug, as nobody jumps in a hold.
    held.set(tuning.jump_button, held.has(tuning.jump_button) && tuning.jump_button == Button::triangle);
    return {intent_of(input, person, view_heading, tuning),
            heading_of({static_cast<float>(input.left.x), static_cast<float>(input.left.y), 0}), held,
            held.without(person.held)};
}

bool can_reach(const Person& from, const Person& to, float range, const Tuning& tuning, const Solids& solids) {
    const Vec3 way = to.feet() - from.feet();
    return length(level(way)) <= range && std::abs(way.z) <= 0.65f * tuning.height &&
           !solids.blocks({from.feet() + up * (0.55f * tuning.height), normalised(way), length(way)});
}

float personal_space(const Tuning& tuning) {
    return std::max(2 * tuning.radius, 0.39f * tuning.height);
}

int ticks_of(float frames, const Tuning& tuning) {
    return std::max(static_cast<int>(frames * static_cast<float>(tuning.rate) / frames_a_second + 0.5001f), 1);
}

Person* Melee::find(PersonId id) const {
    Person* person = find_person(state_, id);
    return person != nullptr && !person->noclip ? person : nullptr;
}

void Melee::sound(std::string_view name, const Person& at, float pitch, float volume) const {
    constexpr std::size_t most = 16;
    // A split screen has no one place to listen from.
    if (tick_.sounds.size() < most) {
        tick_.sounds.push_back({.clip = stock_sound(name),
                                .position = state_.players.size() == 1 ? std::optional(at.feet()) : std::nullopt,
                                .volume = volume,
                                .pitch = pitch});
    }
}

void Melee::recover(Person& me) const {
    Fight& fight = me.fight;
    const float change = fight.grip != Grip::none ? rules_.power_drain : -rules_.power_refill;
    fight.fatigue = std::clamp(fight.fatigue + change * tuning_.dt(), 0.0f, rules_.power);
    fight.alert = fight.is_busy() || fight.locked ? alert_time : std::max(fight.alert - tuning_.dt(), 0.0f);
    fight.guard = approach(fight.guard, fight.alert > 0 ? 1.0f : 0.0f, 5 * tuning_.dt());
    fight.target = fight.alert > 0 ? fight.target : 0;
    if (fight.mark && ++fight.mark->age > tuning_.ticks(mark_time)) {
        fight.mark.reset();
    }
}

void Melee::end_act(Person& me) const {
    Fight& fight = me.fight;
    if (fight.act == Act::down) {
        fight.begin(Act::rise, ticks(rules_.rise));
    } else if (fight.act == Act::spin && fight.mugging) {
        fight.begin(Act::mug, 0);
    } else {
        fight.begin(Act::free, 0);
    }
}

void Melee::lock_on(Person& me, const MeleeInput& pad) const {
    Fight& fight = me.fight;
    const Person* foe = fight.locked ? find(fight.target) : nullptr;
    if (foe != nullptr && (!foe->is_alive() || length(foe->feet() - me.feet()) > 1.5f * rules_.lock_range)) {
        foe = nullptr;
    }
    if (foe == nullptr && pad.held.has(Button::l1)) {
        foe = pick_victim(me, pad, rules_.lock_range, rules_.lock_range, false);
    }
    fight.locked = foe != nullptr && pad.held.has(Button::l1);
    fight.target = fight.locked ? foe->id : fight.target;
    if (fight.locked && fight.act == Act::free && fight.grip == Grip::none && me.body.motion.grounded) {
        me.body.heading = turn_towards(me.body.heading, heading_of(foe->feet() - me.feet()), lock_turn * tuning_.dt());
    }
}

void Melee::read_buttons(Person& me, const MeleeInput& pad) {
    Fight& fight = me.fight;
    if (!me.body.motion.grounded || me.body.climb || fight.blocking) {
        fight.cross_ticks.reset();
        fight.circle_ticks.reset();
    } else if (pad.pressed.has(Button::square)) {
        attack(me, pad, Trigger::square);
    } else if (is_due(fight.cross_ticks, pad.held.has(Button::cross), ticks(rules_.cross_delay))) {
        attack(me, pad, Trigger::cross);
    } else if (is_due(fight.circle_ticks, pad.held.has(Button::circle), ticks(rules_.tackle_delay))) {
        seize(me, pad, pad.held.has(Button::circle));
    } else if (pad.pressed.has(Button::cross)) {
        fight.cross_ticks = 0;
    } else if (pad.pressed.has(Button::circle)) {
        fight.circle_ticks = 0;
    }
}

void Melee::close_in(Person& me, const Person& other, float distance, int by_tick) const {
    const Vec3 way = level(other.feet() - me.feet());
    if (me.fight.tick >= by_tick || way == Vec3{}) {
        return;
    }
    me.body.heading = heading_of(way);
    const float gap = std::max(length(way) - distance, 0.0f);
    shove_body(me.body, normalised(way) * (gap / static_cast<float>(by_tick - me.fight.tick)), tuning_, solids_);
}

void Melee::slide(Person& me) const {
    Fight& fight = me.fight;
    const Person* other = find(fight.target);
    const Move* move = fight.act == Act::strike && fight.grip == Grip::none ? table_.named(fight.move) : nullptr;
    if (move != nullptr && other != nullptr && length(other->feet() - me.feet()) <= 1.5f * rules_.reach) {
        close_in(me, *other, std::max(rules_.strike_distance, personal_space(tuning_)), ticks(move->hit));
    }
    if (fight.drift != Vec3{}) {
        const Vec3 step = length(fight.drift) < 0.01f ? fight.drift : fight.drift * std::min(7 * tuning_.dt(), 1.0f);
        fight.drift -= step;
        shove_body(me.body, step, tuning_, solids_);
    }
}

void Melee::act(Person& me, const MeleeInput& pad, std::optional<PersonId> only) {
    Fight& fight = me.fight;
    only_ = only;
    recover(me);
    check_hold(me, pad);
    fight.tick += fight.act != Act::free && fight.tick < 1 << 24 ? 1 : 0;
    if (!me.is_alive()) {
        fight.blocking = fight.locked = false;
        slide(me);
        return;
    }
    if (fight.act == Act::strike) {
        go_on_striking(me, pad);
    }
    if (fight.act != Act::free && fight.ticks > 0 && fight.tick >= fight.ticks) {
        end_act(me);
    }
    const bool can_cover =
        fight.act == Act::free || fight.act == Act::react || fight.act == Act::down || fight.act == Act::rise;
    fight.blocking =
        pad.held.has(Button::r1) && can_cover && fight.grip == Grip::none && me.body.motion.grounded && !me.body.climb;
    lock_on(me, pad);
    if (fight.grip != Grip::none) {
        hold(me, pad);
    } else if (fight.act == Act::free) {
        read_buttons(me, pad);
    }
    carry(me);
    slide(me);
}

std::vector<MeleeHit> Melee::finish() {
    for (MeleeHit& blow : blows_) {
        if (blow.move != nullptr) {
            land(blow);
        }
    }
    return std::move(blows_);
}

} // namespace tickyard::course
