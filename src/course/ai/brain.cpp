// Whom a fighter takes on, and which buttons it presses.
#include "course/ai/brain.h"

#include "course/combat/melee.h"
#include "course/npc_list.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Shares of the table's reach: it stops at the first, and follows again beyond the second.
constexpr float stand_off = 0.7f;
constexpr float leash = 0.95f;
/// It thinks of a charge from further than this, m.
constexpr float charging_distance = 4;

Button button_of(const Move& move) {
    return move.is_throw() ? Button::circle : (move.button == Trigger::cross ? Button::cross : Button::square);
}

class Thinker {
public:
    Thinker(Npc& fighter, const Perception& perception)
        : me_(fighter), brain_(fighter.brain), perception_(perception), table_(perception.table),
          random_(perception.state.npcs.random) {}

    Input think() {
        const Person* foe = choose_foe();
        const Fight& fight = me_.fight;
        const bool targeted = foe != nullptr && foe->fight.target == me_.id;
        const float every = targeted ? table_.fighters.every_if_targeted : table_.fighters.every;
        brain_.rest = std::max(brain_.rest - perception_.tuning.dt() * frames_a_second / every, 0.0f);
        if (fight.act != Act::free) {
            go_on_with_chain();
        } else if (fight.grip != Grip::none) {
            use_hold();
        } else if (fight.cross_ticks || fight.circle_ticks) {
            input_.buttons.set(Button::circle, brain_.plan == "tackle");
            input_.buttons.set(Button::l2, me_.held.has(Button::l2));
        } else if (foe != nullptr) {
            take_on(*foe);
        } else if (brain_.goal && length(*brain_.goal - me_.feet()) > 0.4f) {
            input_.left = head_for(me_, *brain_.goal, perception_);
        } else {
            brain_.goal.reset();
            brain_.route.clear();
        }
        return input_;
    }

private:
    /// A press needs the button to have been up. Returns whether it was.
    bool tap(Button button) {
        input_.buttons.set(button, !me_.held.has(button));
        return !me_.held.has(button);
    }

    int ticks_between(Vec2 frames) { return ticks_of(random_.between(frames.x, frames.y), perception_.tuning); }

    const Person* choose_foe() {
        const FighterRules& rules = table_.fighters;
        const bool engages = brain_.engages && perception_.state.npcs.engaging && perception_.tuning.melee;
        const auto distance = [&](const Person& other) {
            return other.is_alive() && !other.noclip ? length(other.feet() - me_.feet()) : infinity;
        };
        const Person* foe = find_person(perception_.state, brain_.foe);
        if (foe != nullptr && (brain_.ordered ? distance(*foe) < infinity
                                              : engages && distance(*foe) <= std::max(rules.give_up, rules.engage))) {
            return foe;
        }
        foe = &*std::ranges::min_element(perception_.state.players, {}, distance);
        foe = engages && distance(*foe) <= rules.engage ? foe : nullptr;
        if (foe != nullptr || brain_.foe != 0) {
            brain_ = {.engages = brain_.engages, .foe = foe != nullptr ? foe->id : 0, .goal = brain_.goal};
        }
        return foe;
    }

    /// The first move of the chain that ends in this one.
    const Move& root_of(const Move& move) const {
        const Move* root = &move;
        while (const Move* before = table_.named(root->from)) {
            root = before;
        }
        return *root;
    }

    /// By weight, among the moves that begin in these situations. Empty if there is none.
    std::string choose(std::initializer_list<std::string_view> from, bool or_seize) {
        std::string chosen;
        float total = 0;
        const auto offer = [&](std::string_view name, float weight) {
            total += weight;
            chosen = weight > 0 && random_.between(0, total) <= weight ? name : chosen;
        };
        for (const Move& move : table_.moves) {
            if (std::ranges::count(from, root_of(move).from) > 0 &&
                move.power <= table_.rules.power - me_.fight.fatigue) {
                offer(move.name, move.weight);
            }
        }
        if (or_seize) {
            offer("grab", table_.fighters.grab_weight);
            offer("tackle", table_.fighters.tackle_weight);
        }
        return chosen;
    }

    void go_on_with_chain() {
        for (const Move* step = table_.named(brain_.plan); step != nullptr; step = table_.named(step->from)) {
            if (step->from == me_.fight.move && !me_.fight.queued) {
                tap(button_of(*step));
            }
        }
    }

    void use_hold() {
        const bool mounted = me_.fight.grip == Grip::mount;
        if (std::exchange(brain_.started, false)) {
            brain_.pause = ticks_between(table_.fighters.pause) / 2;
        }
        if (--brain_.pause > 0) {
            return;
        }
        const bool tired_of_it = mounted && table_.named(brain_.plan) != nullptr && random_.whole(0, 1) == 0;
        brain_.plan = tired_of_it ? "" : choose({mounted ? "mount" : "grab"}, false);
        const Move* move = table_.named(brain_.plan);
        brain_.started = tap(move != nullptr ? button_of(root_of(*move)) : Button::l2);
        if (move != nullptr && move->is_throw()) {
            input_.left = stick_towards(direction_of(me_.body.heading + random_.between(-90, 90)), 1);
        }
        // The time to its next attack counts from the end of the hold.
        brain_.rest = std::max(brain_.rest, 0.75f);
    }

    void begin_attack() {
        const Move* move = table_.named(brain_.plan);
        brain_.started = tap(move != nullptr ? button_of(root_of(*move)) : Button::circle);
        brain_.rest = brain_.started ? random_.between(0.9f, 1.1f) : 0;
    }

    void take_on(const Person& foe) {
        const float reach = table_.rules.reach;
        const float distance = length(foe.feet() - me_.feet());
        const float range =
            std::max(reach * (brain_.in_reach ? leash : stand_off), 1.1f * personal_space(perception_.tuning));
        const bool was_in_reach =
            std::exchange(brain_.in_reach, can_reach(me_, foe, range, perception_.tuning, perception_.solids));
        if (std::exchange(brain_.started, false)) {
            brain_.plan.clear();
        }
        if (!brain_.in_reach) {
            chase(foe, distance);
            return;
        }
        input_.buttons.set(Button::l1);
        brain_.route.clear();
        brain_.replan = 0;
        brain_.pause = was_in_reach ? std::max(brain_.pause - 1, 0) : ticks_between(table_.fighters.pause);
        if (brain_.pause == 0 && brain_.rest == 0 && foe.fight.act != Act::rise) {
            const bool lying = foe.fight.act == Act::down;
            brain_.plan = choose({lying ? "down" : "stand"}, !lying && foe.fight.partner == 0);
            if (!brain_.plan.empty()) {
                begin_attack();
            }
        }
    }

    /// One who runs from it may be charged. It decides that once for each attack that is due.
    void chase(const Person& foe, float distance) {
        input_.left = head_for(me_, foe.feet(), perception_);
        const bool has_met = me_.fight.alert > 0;
        if (brain_.plan.empty() && brain_.rest == 0 && has_met && distance > charging_distance) {
            brain_.plan = choose({"stand", "run", "sprint"}, true);
        }
        const Move* move = table_.named(brain_.plan);
        if (move == nullptr || (move->from != "run" && move->from != "sprint") || !brain_.route.empty() ||
            brain_.lost) {
            return;
        }
        input_.left = stick_towards(foe.feet() - me_.feet(), 1);
        input_.buttons.set(Button::l2, move->from == "sprint");
        if (distance <= table_.rules.reach) {
            begin_attack();
        }
    }

    Npc& me_;
    Brain& brain_;
    const Perception& perception_;
    const MoveTable& table_;
    Random& random_;
    Input input_;
};

} // namespace

Input think(Npc& fighter, const Perception& perception) {
    return Thinker(fighter, perception).think();
}

} // namespace tickyard::course
