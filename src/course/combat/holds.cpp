// Grabs, spins, throws, tackles and the mugging.
#include "course/combat/melee.h"

#include "course/movement/mover.h"
#include "course/npc_list.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// The share of a grab, and of a tackle, that is spent closing the gap.
constexpr float grab_closing = 0.4f;
constexpr float tackle_closing = 0.3f;
/// From the one on top to the middle of the one beneath, m.
constexpr float mount_distance = 0.1f;
/// Further apart than a hold can reach by this much, one of them has been put somewhere else.
constexpr float slack = 1;

} // namespace

void Melee::seize(Person& me, const MeleeInput& pad, bool tackle) const {
    const float range = tackle ? rules_.tackle_range : rules_.grab_range;
    Person* victim = pick_victim(me, pad, range, range, true);
    Fight& fight = me.fight;
    fight.begin(Act::grab, ticks(rules_.grab));
    sound("whoosh", me, 0.8f, 0.6f);
    if (victim == nullptr || rules_.power <= fight.fatigue) {
        return;
    }
    fight.target = victim->id;
    if (victim->fight.blocking) {
        victim->fight.mark = LastHit{.blocked = true};
        return;
    }
    if (tackle) {
        fight.begin(Act::tackle, ticks(rules_.tackle));
    }
    fight.grip = tackle ? Grip::mount : Grip::front;
    fight.partner = victim->id;
    victim->fight.begin(Act::caught, 0);
    victim->fight.partner = me.id;
    victim->fight.drift = fight.drift = {};
}

void Melee::let_go(Person& me) const {
    Fight& fight = me.fight;
    const bool on_floor = fight.grip == Grip::mount && (fight.act != Act::tackle || 2 * fight.tick > fight.ticks);
    if (Person* victim = find_person(state_, fight.partner); victim != nullptr && victim->fight.partner == me.id) {
        victim->fight.partner = 0;
        if (on_floor) {
            // The victim is on the floor already, and so joins a knockdown part of the way through.
            victim->fight.begin(Act::down, ticks(rules_.knockdown));
            victim->fight.tick = victim->fight.ticks / 2;
        } else {
            victim->fight.begin(victim->is_alive() ? Act::react : Act::down, ticks(rules_.reaction));
        }
    }
    if (on_floor && fight.act != Act::down) {
        fight.drift = direction_of(me.body.heading) * -personal_space(tuning_);
    }
    if (fight.act == Act::grab || fight.act == Act::tackle || fight.act == Act::spin || fight.act == Act::mug) {
        fight.begin(Act::free, 0);
    }
    fight.grip = Grip::none;
    fight.partner = 0;
    fight.mugging.reset();
}

void Melee::check_hold(Person& me, const MeleeInput& pad) const {
    Fight& fight = me.fight;
    Person* partner = find(fight.partner);
    const bool mutual = partner != nullptr && partner->fight.partner == me.id;
    if (fight.act == Act::caught) {
        if (!mutual || partner->fight.grip == Grip::none) {
            fight.partner = 0;
            fight.begin(Act::free, 0);
        } else if (pad.pressed.has(Button::square) || pad.pressed.has(Button::cross) ||
                   pad.pressed.has(Button::circle)) {
            partner->fight.fatigue = std::min(partner->fight.fatigue + rules_.struggle, rules_.power);
        }
        return;
    }
    if (fight.grip == Grip::none) {
        return;
    }
    const bool hurt = fight.act == Act::react || fight.act == Act::stun || fight.act == Act::down;
    const bool closing = fight.act == Act::grab || fight.act == Act::tackle;
    const float reach = closing ? std::max(rules_.grab_range, rules_.tackle_range) : rules_.hold_distance;
    // A move that took the last of the holder's power still plays out.
    const bool spent = fight.fatigue >= rules_.power && fight.act != Act::strike;
    if (!mutual || hurt || spent || me.noclip || !me.is_alive() || !partner->is_alive() ||
        length(partner->feet() - me.feet()) > reach + slack) {
        let_go(me);
    }
}

void Melee::mug(Person& me, const MeleeInput& pad) {
    Fight& fight = me.fight;
    Mugging& mugging = *fight.mugging;
    if (fight.tick % ticks(rules_.mug_jump) == 0) {
        // Never so near to the last that the stick could stay where it is.
        mugging.angle = wrap_degrees(mugging.angle + state_.npcs.random.between(100, 260));
    }
    mugging.miss = pad.stick.strength > 0 ? std::abs(wrap_degrees(pad.stick_angle - mugging.angle)) : 180;
    if (pad.stick.strength == 0 || mugging.miss > rules_.mug_angle || ++mugging.good_ticks < ticks(rules_.mug)) {
        return;
    }
    Fight& victim = find(fight.partner)->fight;
    const int money = std::exchange(victim.money, 0);
    fight.money = std::min(fight.money + money, most_money);
    victim.mark = LastHit{.money = money};
    blows_.push_back({me.id, fight.partner, nullptr, static_cast<float>(money)});
    sound("coin", me);
    let_go(me);
}

void Melee::hold(Person& me, const MeleeInput& pad) {
    Fight& fight = me.fight;
    const auto spin = [&](Grip grip) {
        fight.grip = grip;
        fight.begin(Act::spin, ticks(rules_.spin));
        sound("whoosh", me, 0.7f, 0.5f);
    };
    const auto strike = [&](Button button, Trigger press) {
        return pad.pressed.has(button) &&
               start(me, pad, table_.started_by(press, fight.grip == Grip::mount ? "mount" : "grab"));
    };
    if (fight.act != Act::free && fight.act != Act::mug) {
        return;
    }
    if (pad.pressed.has(Button::l2)) {
        let_go(me);
    } else if (fight.act == Act::mug && fight.mugging && !pad.pressed.has(Button::triangle)) {
        mug(me, pad);
    } else if (fight.act == Act::mug) {
        fight.mugging.reset();
        fight.begin(Act::free, 0);
    } else if (strike(Button::square, Trigger::square) || strike(Button::cross, Trigger::cross) ||
               fight.grip == Grip::mount) {
        return;
    } else if (pad.stick.strength > rules_.throw_stick && strike(Button::circle, Trigger::circle)) {
        const Vec3 chest = find(fight.partner)->feet() + up * (0.55f * tuning_.height);
        const std::optional<Hit> wall = solids_.cast({chest, pad.stick.direction, rules_.wall_range});
        fight.aim = heading_of(pad.stick.direction);
        fight.wall_throw = wall && wall->normal.z <= tuning_.floor_z();
    } else if (pad.pressed.has(Button::r1)) {
        spin(fight.grip == Grip::front ? Grip::rear : Grip::front);
    } else if (pad.pressed.has(Button::circle) && pad.stick.strength <= rules_.throw_stick &&
               fight.grip == Grip::rear) {
        spin(Grip::front);
    } else if (pad.pressed.has(Button::triangle)) {
        fight.mugging = Mugging{state_.npcs.random.between(-180, 180)};
        if (fight.grip == Grip::front) {
            spin(Grip::rear);
        } else {
            fight.begin(Act::mug, 0);
            mug(me, pad);
        }
    }
}

void Melee::carry(Person& me) const {
    Fight& fight = me.fight;
    Person* victim = fight.grip != Grip::none ? find(fight.partner) : nullptr;
    if (victim == nullptr) {
        return;
    }
    const bool tackling = fight.act == Act::tackle;
    const int closed = static_cast<int>(static_cast<float>(fight.ticks) * (tackling ? tackle_closing : grab_closing));
    const Move* move = fight.act == Act::strike ? table_.named(fight.move) : nullptr;
    if (move != nullptr && move->is_throw()) {
        const float left = std::abs(wrap_degrees(fight.aim - me.body.heading));
        const int ticks_left = std::max(ticks(move->hit) - fight.tick, 1);
        me.body.heading = turn_towards(me.body.heading, fight.aim, left / static_cast<float>(ticks_left));
    }
    if ((tackling || fight.act == Act::grab) && fight.tick < closed) {
        close_in(me, *victim, rules_.hold_distance, closed);
    } else if (tackling) {
        close_in(me, *victim, mount_distance, 2 * closed);
    } else if (fight.grip != Grip::mount) {
        const Vec3 off = level(me.feet() + direction_of(me.body.heading) * rules_.hold_distance - victim->feet());
        shove_body(victim->body, length(off) > 1e-3f ? off : Vec3{}, tuning_, solids_);
    }
    const float facing = me.body.heading + (fight.grip == Grip::rear ? 0.0f : 180.0f);
    const float turn =
        fight.act == Act::spin ? 240 / static_cast<float>(std::max(fight.ticks, 1)) : 1400 * tuning_.dt();
    victim->body.heading = turn_towards(victim->body.heading, facing, turn);
}

} // namespace tickyard::course
