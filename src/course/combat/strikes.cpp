// Choosing a victim and a move, chaining moves, and what a blow does.
#include "course/combat/melee.h"

#include "course/npc_list.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// The share of `run` from which an attack is a running one.
constexpr float running_share = 0.8f;

bool is_on_the_floor(const Person& person, const Person* holder) {
    return person.fight.act == Act::down || (holder != nullptr && holder->fight.grip == Grip::mount);
}

} // namespace

float injure(Person& victim, float damage, Effect effect, const MeleeRules& rules, const Tuning& tuning) {
    Fight& fight = victim.fight;
    const float taken = std::min(damage, victim.body.health);
    victim.body.health -= taken;
    ++fight.hits;
    fight.mark = LastHit{damage, damage + (fight.mark ? fight.mark->total : 0)};
    // One who is held or lying has nowhere to reel to, and a climb cannot be left part of the way.
    if (fight.act == Act::down || (victim.is_alive() && (fight.act == Act::caught || victim.body.climb))) {
        return taken;
    }
    if (effect == Effect::knockdown || (!victim.is_alive() && fight.act != Act::caught)) {
        fight.knockdowns += effect == Effect::knockdown ? 1 : 0;
        fight.begin(Act::down, ticks_of(rules.knockdown, tuning));
    } else if (effect == Effect::stun && fight.act != Act::caught) {
        ++fight.stuns;
        fight.begin(Act::stun, ticks_of(rules.stun, tuning));
    } else if (fight.act != Act::stun && fight.act != Act::caught) {
        fight.begin(Act::react, ticks_of(rules.reaction, tuning));
    }
    return taken;
}

Person* Melee::pick_victim(const Person& me, const MeleeInput& pad, float range, float close_range,
                           bool upright) const {
    const Vec3 ahead = pad.stick.strength > 0 ? pad.stick.direction : direction_of(me.body.heading);
    const float cone = sin_cos(rules_.cone).cos;
    Person* best = nullptr;
    std::pair best_rank{0, 0.0f};
    const auto consider = [&](Person& other) {
        const Vec3 way = level(other.feet() - me.feet());
        const float distance = length(way);
        const bool locked = me.fight.locked && other.id == me.fight.target;
        const bool in_cone = dot(way, ahead) >= cone * distance;
        const std::pair rank{locked ? 0 : (in_cone ? 1 : 2), distance};
        const bool free_to_seize = other.fight.act != Act::down && other.fight.partner == 0 && !other.body.climb;
        if (&other != &me && other.is_alive() && !other.noclip && (free_to_seize || !upright) &&
            (best == nullptr || rank < best_rank) &&
            can_reach(me, other, locked || in_cone ? range : close_range, tuning_, solids_)) {
            best = &other;
            best_rank = rank;
        }
    };
    if (!only_) {
        std::ranges::for_each(state_.players, consider);
        std::ranges::for_each(state_.npcs.all, consider);
    } else if (Person* foe = find(*only_)) {
        consider(*foe);
    }
    return best;
}

void Melee::attack(Person& me, const MeleeInput& pad, Trigger press) {
    const Person* victim = pick_victim(me, pad, rules_.reach, rules_.close_reach, false);
    const auto from = [&](std::string_view situation) { return start(me, pad, table_.started_by(press, situation)); };
    const bool running = me.body.speed() >= running_share * tuning_.run;
    const bool lying = victim != nullptr && is_on_the_floor(*victim, find(victim->fight.partner));
    if (!(lying && from("down")) && !(running && pad.held.has(Button::l2) && from("sprint")) &&
        !(running && from("run"))) {
        from("stand");
    }
}

bool Melee::start(Person& me, const MeleeInput& pad, const Move* move) {
    Fight& fight = me.fight;
    if (move == nullptr || move->power > rules_.power - fight.fatigue) {
        return false;
    }
    fight.fatigue += move->power;
    fight.begin(Act::strike, ticks(move->idle));
    fight.move = move->name;
    if (fight.grip == Grip::none) {
        const Person* victim = pick_victim(me, pad, rules_.reach, rules_.close_reach, false);
        fight.target = victim != nullptr ? victim->id : (fight.locked ? fight.target : 0);
        if (victim == nullptr) {
            me.body.heading =
                pad.stick.strength > 0 && !fight.locked ? heading_of(pad.stick.direction) : me.body.heading;
            fight.drift = direction_of(me.body.heading) * move->lunge;
        }
    }
    sound("whoosh", me, 1.6f - 0.05f * std::min(move->hit, 12.0f), 0.5f);
    return true;
}

void Melee::go_on_striking(Person& me, const MeleeInput& pad) {
    Fight& fight = me.fight;
    const Move* move = table_.named(fight.move);
    if (move == nullptr) {
        fight.begin(Act::free, 0);
        return;
    }
    if (fight.tick == ticks(move->hit)) {
        Person* victim = find(fight.grip != Grip::none ? fight.partner : fight.target);
        if (fight.grip == Grip::none &&
            (victim == nullptr || !victim->is_alive() || !can_reach(me, *victim, rules_.reach, tuning_, solids_))) {
            // The attacker hits whoever has come close in front since the swing began.
            victim = pick_victim(me, {}, rules_.close_reach, 0, false);
        }
        if (victim != nullptr) {
            fight.target = fight.locked ? fight.target : victim->id;
            blows_.push_back({me.id, victim->id, move});
        }
    }
    if (move->chain == Vec2{} || fight.tick > ticks(move->chain.y)) {
        return;
    }
    for (const auto& [button, press] : {std::pair(Button::square, Trigger::square), {Button::cross, Trigger::cross}}) {
        if (!fight.queued && pad.pressed.has(button) && table_.started_by(press, move->name) != nullptr) {
            fight.queued = press;
        }
    }
    if (fight.queued && fight.tick >= ticks(move->chain.x)) {
        start(me, pad, table_.started_by(*fight.queued, move->name));
    }
}

void Melee::land(MeleeHit& blow) const {
    Person* attacker = find_person(state_, blow.attacker);
    Person* victim = find_person(state_, blow.victim);
    const Move& move = *blow.move;
    Fight& fight = victim->fight;
    const Vec3 way =
        move.is_throw() ? direction_of(attacker->fight.aim) : normalised(level(victim->feet() - attacker->feet()));
    if (fight.blocking && move.blockable) {
        fight.mark = LastHit{.blocked = true};
        victim->body.heading = fight.act == Act::free ? heading_of(-way) : victim->body.heading;
        sound("land", *victim, 1.8f);
        return;
    }

    const bool on_wall = move.is_throw() && attacker->fight.wall_throw && move.wall_damage > 0;
    if (attacker->fight.partner == victim->id && (move.is_throw() || move.effect == Effect::knockdown)) {
        let_go(*attacker);
    }
    const bool stood = !is_on_the_floor(*victim, find(fight.partner)) && fight.act != Act::caught;
    blow.amount = injure(*victim, on_wall ? move.wall_damage : move.damage, move.effect, rules_, tuning_);
    if (stood) {
        fight.drift = way * move.push;
        fight.blocking = false;
    }
    // The victim falls away from the blow, or along a wall that is in the way.
    if (stood && fight.act == Act::down) {
        victim->body.heading = wrap_degrees(heading_of(-way) + (on_wall ? 90.0f : 0.0f));
    }
    if (Npc* npc = victim->is_player() ? nullptr : static_cast<Npc*>(victim);
        npc != nullptr && npc->brain.engages && state_.npcs.engaging && !npc->brain.ordered && !npc->origin.passive) {
        npc->brain.foe = attacker->id;
    }
    sound(on_wall ? "explosion" : "hit", *victim, on_wall ? 1.5f : 1.25f - std::min(move.damage, 80.0f) / 160);
}

} // namespace tickyard::course
