#pragma once

#include "course/state.h"
#include "tickyard/sim/game.h"

namespace tickyard::course {

/// A hit that has landed or been blocked, or a mugging that has succeeded.
struct MeleeHit {
    PersonId attacker = 0;
    PersonId victim = 0;
    /// Null for a mugging.
    const Move* move = nullptr;
    /// What it really took: none if it was blocked. For a mugging, the money.
    float amount = 0;
};

/// A pad, as melee reads it.
struct MeleeInput {
    Intent stick;
    /// The stick's own heading, whatever the camera's.
    float stick_angle = 0;
    Buttons held;
    Buttons pressed;
};

MeleeInput melee_input_of(const Input& input, const Person& person, float view_heading, const Tuning& tuning);

/// Whether one could hit the other: both on one floor, within `range` on the level, with no wall between.
bool can_reach(const Person& from, const Person& to, float range, const Tuning& tuning, const Solids& solids);

/// The distance that people keep from each other.
float personal_space(const Tuning& tuning);

/// The nearest whole number of ticks, and at least 1.
int ticks_of(float frames, const Tuning& tuning);

/// Takes health and makes the victim react. Returns what it took.
float injure(Person& victim, float damage, Effect effect, const MeleeRules& rules, const Tuning& tuning);

/// The fighting of one tick. Everyone acts, and then `finish` lands all the blows together, so that nobody gains by
/// going first. The movers run after that.
class Melee {
public:
    Melee(CourseState& state, const MoveTable& table, const Tuning& tuning, Solids solids, Tick& tick)
        : state_(state), table_(table), rules_(table.rules), tuning_(tuning), solids_(solids), tick_(tick) {}

    /// With `only`, the person picks no victim but that one, as a fighter does.
    void act(Person& me, const MeleeInput& pad, std::optional<PersonId> only = std::nullopt);

    std::vector<MeleeHit> finish();

private:
    // melee.cpp
    int ticks(float frames) const { return ticks_of(frames, tuning_); }
    Person* find(PersonId id) const;
    void sound(std::string_view name, const Person& at, float pitch = 1, float volume = 1) const;
    void recover(Person& me) const;
    void end_act(Person& me) const;
    void lock_on(Person& me, const MeleeInput& pad) const;
    void read_buttons(Person& me, const MeleeInput& pad);
    void slide(Person& me) const;
    void close_in(Person& me, const Person& other, float distance, int by_tick) const;

    // strikes.cpp
    Person* pick_victim(const Person& me, const MeleeInput& pad, float range, float close_range, bool upright) const;
    void attack(Person& me, const MeleeInput& pad, Trigger press);
    bool start(Person& me, const MeleeInput& pad, const Move* move);
    void go_on_striking(Person& me, const MeleeInput& pad);
    void land(MeleeHit& blow) const;

    // holds.cpp
    void seize(Person& me, const MeleeInput& pad, bool tackle) const;
    void check_hold(Person& me, const MeleeInput& pad) const;
    void hold(Person& me, const MeleeInput& pad);
    void mug(Person& me, const MeleeInput& pad);
    void carry(Person& me) const;
    void let_go(Person& me) const;

    CourseState& state_;
    const MoveTable& table_;
    const MeleeRules& rules_;
    const Tuning& tuning_;
    Solids solids_;
    Tick& tick_;
    std::optional<PersonId> only_;
    std::vector<MeleeHit> blows_;
};

} // namespace tickyard::course
