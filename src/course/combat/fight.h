// One person's part in a fight.
#pragma once

#include "core/field_list.h"
#include "course/combat/move_table.h"

namespace tickyard::course {

/// Players count down from -1, and targets and fighters go on from -5. 0 is nobody. Scripts use the same ids.
using PersonId = std::int64_t;

inline constexpr int most_money = 1'000'000'000;

enum class Act : std::uint8_t { free, strike, grab, tackle, spin, mug, react, stun, down, rise, caught };

constexpr std::array<std::string_view, 11> names_of(Act /*unused*/) {
    return {"free", "strike", "grab", "tackle", "spin", "mug", "react", "stun", "down", "rise", "caught"};
}

/// How a person is holding someone.
enum class Grip : std::uint8_t { none, front, rear, mount };

constexpr std::array<std::string_view, 4> names_of(Grip /*unused*/) {
    return {"none", "front", "rear", "mount"};
}

struct Mugging {
    /// Degrees, as a heading of the stick.
    float angle = 0;
    /// How far off the stick is; 180 at rest.
    float miss = 180;
    int good_ticks = 0;

    TICKYARD_FIELDS(angle, miss, good_ticks)
};

/// The last blow that a person took, for the view.
struct LastHit {
    float damage = 0;
    /// With those that came just before it.
    float total = 0;
    bool blocked = false;
    /// What a mugging took, in place of a blow.
    int money = 0;
    int age = 0;

    TICKYARD_FIELDS(damage, total, blocked, money, age)
};

struct Fight {
    Act act = Act::free;
    /// Ticks since the act began, and when it ends.
    int tick = 0;
    int ticks = 0;
    /// In a strike. By name, so that it outlasts an edit of the table.
    std::string move;
    std::optional<Trigger> queued;
    /// Ticks since a press that has yet to become a move.
    std::optional<int> cross_ticks;
    std::optional<int> circle_ticks;

    /// Whom this person is attacking, or lately was.
    PersonId target = 0;
    bool locked = false;
    bool blocking = false;
    /// Whom this person holds, or is held by.
    PersonId partner = 0;
    Grip grip = Grip::none;
    /// A throw's heading, and whether a wall lies that way.
    float aim = 0;
    bool wall_throw = false;
    std::optional<Mugging> mugging;

    /// What is left of a shove or a lunge.
    Vec3 drift;
    /// Power is the table's, less this.
    float fatigue = 0;
    int money = 0;
    int hits = 0;
    int stuns = 0;
    int knockdowns = 0;
    std::optional<LastHit> mark;
    /// The seconds left on guard, and from 0 to 1 how far the fists are up.
    float alert = 0;
    float guard = 0;

    /// Whether this person cannot walk or jump.
    bool is_busy() const { return act != Act::free || grip != Grip::none || blocking; }

    void begin(Act next, int length) {
        act = next;
        tick = 0;
        ticks = length;
        move.clear();
        queued.reset();
        cross_ticks.reset();
        circle_ticks.reset();
    }

    TICKYARD_FIELDS(act, tick, ticks, move, queued, cross_ticks, circle_ticks, target, locked, blocking, partner, grip,
                    aim, wall_throw, mugging, drift, fatigue, money, hits, stuns, knockdowns, mark, alert, guard)
};

} // namespace tickyard::course
