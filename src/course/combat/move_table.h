// The numbers of melee, as moves.yaml gives them; its comments say what each means. Times are frames of 1/30 s.
#pragma once

#include "core/diagnostics.h"
#include "tickyard/sim/input.h"

namespace tickyard {
/// The build puts the text of moves.yaml into the program.
std::string_view built_in_moves();
} // namespace tickyard

namespace tickyard::course {

inline constexpr float frames_a_second = 30;

enum class Trigger : std::uint8_t { square, cross, circle, either };

constexpr std::array<std::string_view, 4> names_of(Trigger /*unused*/) {
    return {"square", "cross", "circle", "either"};
}

enum class Effect : std::uint8_t { none, stun, knockdown };

constexpr std::array<std::string_view, 3> names_of(Effect /*unused*/) {
    return {"none", "stun", "knockdown"};
}

/// What a move looks like.
enum class Style : std::uint8_t {
    jab,
    straight,
    hook,
    uppercut,
    hammer,
    headbutt,
    kick,
    side_kick,
    leap,
    shoulder,
    stomp,
    pound,
    knee,
    hurl
};

constexpr std::array<std::string_view, 14> names_of(Style /*unused*/) {
    return {"jab",       "straight", "hook",     "uppercut", "hammer", "headbutt", "kick",
            "side_kick", "leap",     "shoulder", "stomp",    "pound",  "knee",     "throw"};
}

/// Where a move that follows no other starts from.
inline constexpr std::array<std::string_view, 6> situations{"stand", "run", "sprint", "down", "mount", "grab"};

struct Move {
    std::string name;
    /// One of `situations`, or the move that it follows.
    std::string from = "stand";
    Trigger button = Trigger::square;
    float damage = 0;
    /// Of a throw; 0 for no more than usual.
    float wall_damage = 0;
    float hit = 2;
    /// Both 0 if nothing can follow it.
    Vec2 chain;
    float idle = 20;
    Effect effect = Effect::none;
    bool blockable = true;
    float power = 0;
    /// Metres that the victim is sent, and that the attacker goes on with no victim.
    float push = 0;
    float lunge = 0;
    Style pose = Style::jab;
    /// How often a fighter chooses it.
    float weight = 0;

    bool is_throw() const { return button == Trigger::circle; }
    bool answers(Trigger press) const {
        return button == press || (button == Trigger::either && press != Trigger::circle);
    }
};

struct MeleeRules {
    float reach, cone, close_reach, strike_distance, lock_range, cross_delay, tackle_delay;
    float reaction, stun, knockdown, rise;
    float power, power_refill, power_drain, struggle;
    float grab_range, hold_distance, grab, spin, throw_stick, wall_range, tackle_range, tackle;
    float mug, mug_angle, mug_jump;
};

struct FighterRules {
    float engage, give_up;
    Vec2 pause;
    float every, every_if_targeted, grab_weight, tackle_weight;
};

struct MoveTable {
    MeleeRules rules{};
    FighterRules fighters{};
    std::vector<Move> moves;

    /// Both give null if there is none.
    const Move* named(std::string_view name) const;
    const Move* started_by(Trigger press, std::string_view from) const;
};

/// What moves.yaml says.
const MoveTable& default_moves();

/// The defaults, with a game's file read over them. Reports every mistake.
MoveTable read_moves(const std::string& name, std::string_view bytes, Diagnostics& diagnostics);

} // namespace tickyard::course
