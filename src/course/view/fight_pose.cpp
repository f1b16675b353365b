#include "course/view/fight_pose.h"

#include "course/npc_list.h"
#include "course/view/pose.h"
#include "course/view/strike_poses.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

using objects::Posture;

// Each is its hips, tip, roll, lean, twist and nod, then its arms and its legs.
constexpr Posture covering{{0, -0.04f, 0.81f},         0, 0, 20, 0, 22, {{{96, -14, 118}, {96, -14, 118}}},
                           {{{42, 8, 50}, {4, 8, 50}}}};
constexpr Posture reeling{{0, -0.12f, 0.87f},           -6, 0, -24, 16, -28, {{{26, 36, 56}, {4, 42, 44}}},
                          {{{22, 7, 18}, {-12, 8, 30}}}};
constexpr Posture dazed{{0, 0, 0.8f}, 0, 0, 22, 0, 30, {{{22, 10, 6}, {22, 10, 6}}}, {{{36, 12, 58}, {22, 12, 56}}}};
constexpr Posture toppling{
    {0, 0, 0.75f}, -48, 0, -10, 0, 20, {{{70, 40, 20}, {90, 30, 30}}}, {{{20, 8, 20}, {44, 8, 50}}}};
constexpr Posture sitting_up{
    {0, 0, 0.15f}, -32, 0, 22, 0, 10, {{{-42, 20, 6}, {40, 14, 40}}}, {{{60, 8, 8}, {104, 8, 104}}}};
constexpr Posture kneeling{
    {0, 0, 0.5f}, 10, 0, 34, 0, -16, {{{50, 12, 20}, {46, 8, 60}}}, {{{14, 6, 100}, {96, 6, 104}}}};
constexpr Posture collared{{0, -0.06f, 0.85f},           0, 0, 20, 0, -14, {{{44, 24, 76}, {44, 24, 76}}},
                           {{{22, 10, 40}, {8, 10, 36}}}};
constexpr Posture doubled_up{
    {0, -0.14f, 0.82f}, 8, 0, 48, 0, 20, {{{36, 4, 96}, {36, 4, 96}}}, {{{36, 10, 48}, {28, 10, 44}}}};
constexpr Posture pinned{{0, -0.16f, 0.87f},           -6, 0, -18, 0, -10, {{{-48, 22, 30}, {-48, 22, 30}}},
                         {{{14, 10, 22}, {4, 10, 20}}}};
constexpr Posture hands_up{{0, -0.16f, 0.88f},           -4, 0, -10, 0, 8, {{{60, 70, 84}, {60, 70, 84}}},
                           {{{12, 10, 20}, {4, 10, 18}}}};
constexpr Posture warding{
    {0, 0, 0.13f}, -88, 0, 6, 0, 18, {{{104, -4, 96}, {96, 0, 104}}}, {{{38, 8, 76}, {10, 10, 18}}}};
constexpr Posture reaching{
    {0, 0.1f, 0.82f}, 6, 0, 20, 0, -14, {{{104, 22, 14}, {104, 22, 14}}}, {{{50, 7, 48}, {-18, 8, 16}}}};
constexpr Posture diving{
    {0, 0, 0.78f}, 44, 0, 20, 0, -40, {{{138, 24, 24}, {138, 24, 24}}}, {{{92, 6, 84}, {-6, 6, 20}}}};

/// The legs keep walking under a guard.
Posture guarding(const Posture& moving, const Posture& guard, const Person& person) {
    const float walking = std::max(eased(person.figure.pace, 0.1f, 1), person.figure.air);
    Posture pose = guard;
    pose.hips = mix(guard.hips, moving.hips, walking);
    for (std::size_t side = 0; side < 2; ++side) {
        pose.legs[side] = blended(guard.legs[side], moving.legs[side], walking);
    }
    const float running = std::max(eased(person.figure.pace, 3, 5), person.figure.air);
    return blended(moving, pose, person.body.climb ? 0 : person.fight.guard * (1 - running));
}

class Poser {
public:
    Poser(const Person& person, const CourseState& state, const Tuning& tuning)
        : me_(person), fight_(person.fight), partner_(find_person(state, fight_.partner)),
          per_tick_(tuning.dt() * frames_a_second), frame_(frames(fight_.tick)), length_(frames(fight_.ticks)) {}

    Posture pose(const Posture& moving, const MoveTable& table) const {
        const Posture rest = at_rest(moving);
        const Move* move = table.named(fight_.move);
        switch (fight_.act) {
        case Act::strike:
            return move != nullptr ? striking(rest, *move) : rest;
        case Act::grab:
            return through({{0, on_guard}, {0.3f * length_, reaching}, {length_, rest}}, frame_);
        case Act::tackle:
            return through({{0, on_guard}, {0.2f * length_, diving}, {0.45f * length_, diving}, {0.8f * length_, rest}},
                           frame_);
        case Act::spin:
            return through({{0, rest}, {length_ / 2, swing_of(Style::hurl).wound}, {length_, rest}}, frame_);
        case Act::mug:
            return searching(rest);
        case Act::react:
            return through({{-1, rest}, {2, reeling}, {length_, rest}}, frame_);
        case Act::stun:
            return through({{-1, rest}, {2, reeling}, {7, swaying()}, {length_ - 4, swaying()}, {length_, rest}},
                           frame_);
        case Act::down:
            return flinching(through({{-1, reeling}, {5, toppling}, {11, lying()}}, frame_), warding);
        case Act::rise:
            return through({{0, lying()}, {0.3f * length_, sitting_up}, {0.65f * length_, kneeling}, {length_, rest}},
                           frame_);
        case Act::caught:
            return partner_ != nullptr ? caught(moving, partner_->fight) : rest;
        case Act::free:
            break;
        }
        return rest;
    }

private:
    static Posture lying() { return collapsed(Posture{}, 1); }

    float frames(int ticks) const { return static_cast<float>(ticks) * per_tick_; }

    Posture at_rest(const Posture& moving) const {
        if (fight_.grip != Grip::none) {
            return fight_.grip == Grip::mount ? astride : gripping;
        }
        return fight_.blocking ? covering : guarding(moving, on_guard, me_);
    }

    Posture striking(const Posture& rest, const Move& move) const {
        const Swing& swing = swing_of(move.pose);
        // A blow that lands at once still needs a moment to be seen.
        const float hit = std::max(move.hit, 2.0f);
        const float held = std::min(hit + 4, (hit + length_) / 2);
        return through({{-1, rest},
                        {hit - std::min(hit, 2.5f), swing.wound},
                        {hit, swing.landed},
                        {held, swing.landed},
                        {std::min(held + 10, length_), rest}},
                       frame_);
    }

    Posture searching(Posture pose) const {
        const float rummage = sin_cos(40 * frame_).sin;
        pose.arms[1] = blended(pose.arms[1], {44 + 10 * rummage, 8, 36 - 14 * rummage}, eased(frame_, 0, 5));
        pose.nod = 16;
        return pose;
    }

    Posture swaying() const {
        Posture pose = dazed;
        const SinCos sway = sin_cos(24 * frame_);
        pose.roll = 9 * sway.sin;
        pose.twist = 14 * sway.cos;
        return pose;
    }

    /// The reaction to a blow, for a person who is held or lying.
    Posture flinching(const Posture& pose, const Posture& hurt) const {
        const bool fresh = fight_.mark && fight_.mark->damage > 0 && fight_.mark->age < fight_.tick && me_.is_alive();
        const float age = fresh ? frames(fight_.mark->age) : infinity;
        return blended(pose, hurt, eased(age, -1, 2) * (1 - eased(age, 4, 14)));
    }

    Posture caught(const Posture& moving, const Fight& holder) const {
        if (holder.grip == Grip::mount) {
            const float share =
                holder.act == Act::tackle ? progress(frames(holder.tick), 0, frames(holder.ticks) + 1) : 1;
            return flinching(through({{0, moving}, {0.3f, reeling}, {0.45f, toppling}, {0.65f, warding}}, share),
                             lying());
        }
        const auto held_by = [&](bool rear) { return rear ? (holder.mugging ? hands_up : pinned) : collared; };
        const bool rear = holder.grip == Grip::rear;
        const float turned = holder.act == Act::spin ? eased(frames(holder.tick), 0, frames(holder.ticks) + 1) : 1;
        const Posture held = blended(held_by(!rear), held_by(rear), turned);
        return flinching(blended(moving, held, eased(frame_, 4, 12)), rear ? reeling : doubled_up);
    }

    const Person& me_;
    const Fight& fight_;
    const Person* partner_;
    float per_tick_;
    float frame_;
    float length_;
};

} // namespace

Posture fighting_pose(const Posture& moving, const Person& person, const CourseState& state, const MoveTable& table,
                      const Tuning& tuning) {
    const Posture pose = Poser(person, state, tuning).pose(moving, table);
    const bool felled = person.fight.act == Act::down || person.fight.act == Act::caught;
    return felled ? pose : collapsed(pose, static_cast<float>(person.dead_ticks) * tuning.dt() / 0.45f);
}

} // namespace tickyard::course
