#include "course/view/person_model.h"

namespace tickyard::course {
namespace {

using objects::ClipRole;

/// Seconds in which a script's clip comes in, and goes out.
constexpr float acting_blend = 0.1f;

/// The clip that a script gave to a player, and the seconds since it began. It is null once it is over.
std::pair<const Model::Animation*, float> acted_clip(const Player& player, const Look& look, const World& world) {
    const Acting& acting = world.scripted_of(player).acting.value;
    const float seconds = static_cast<float>(world.state.tick - acting.first_tick) * world.tuning().dt();
    const auto clip = std::ranges::find(look.model->clips, acting.clip, &Model::Animation::name);
    const bool plays = !acting.clip.empty() && clip != look.model->clips.end() && seconds <= clip->seconds;
    return {plays ? &*clip : nullptr, seconds};
}

/// Blends a person's clips, each over the last.
class ClipMixer {
public:
    ClipMixer(const Person& person, const Look& look, const World& world)
        : pose(*look.model), person_(person), look_(look), tuning_(world.tuning_of(person)),
          moves_(world.course().moves()),
          // Out of step, so that a crowd does not breathe as one.
          seconds_(static_cast<float>(world.state.tick % 216'000) * tuning_.dt() +
                   static_cast<float>((-1 - person.id) % 7)) {
        move();
        fight();
    }

    ModelPose pose;
    /// Degrees forwards that the whole model tips, to show what it has no clip for.
    float lean = 0;

private:
    /// `phase` runs from 0 to 1 over the clip.
    void play(const Model::Animation* clip, float phase, float share) {
        pose.blend_in(clip, clip != nullptr ? std::clamp(phase, 0.0f, 1.0f) * clip->seconds : 0, share);
    }

    void loop(const Model::Animation* clip, float share) {
        const float rounds = clip != nullptr && clip->seconds > 0 ? seconds_ / clip->seconds : 0;
        play(clip, rounds - std::floor(rounds), share);
    }

    /// A model that has no clip of its own for it leans instead.
    void act(ClipRole role, float phase, float share, float degrees) {
        play(look_.own_clip(role), phase, look_.own_clip(role) != nullptr ? share : 0);
        lean = look_.own_clip(role) != nullptr ? lean : degrees * share;
    }

    void move() {
        const Figure& figure = person_.figure;
        const Body& body = person_.body;
        loop(look_.clip(ClipRole::idle), 1);
        // The stride keeps the feet in step with the ground, at any speed.
        const auto stride = [&](ClipRole role, float share) {
            play(look_.clip(role), figure.stride, look_.clip(role) != look_.clip(ClipRole::idle) ? share : 0);
        };
        stride(ClipRole::walk, eased(figure.pace, 0.05f, 0.8f));
        stride(ClipRole::run, eased(figure.pace, 2.2f, 4));
        const float launch = std::sqrt(2 * tuning_.gravity * std::max(tuning_.jump, 0.1f));
        const float falling = body.motion.grounded ? launch : -body.motion.velocity.z;
        play(look_.clip(ClipRole::jump), progress(falling, -launch, launch), figure.air);
        if (look_.own_clip(ClipRole::fall) != nullptr) {
            loop(look_.own_clip(ClipRole::fall), figure.air * eased(falling, 0, launch / 2));
        }
        if (body.climb) {
            const float effort = body.climb->effort();
            play(look_.clip(ClipRole::climb), effort, eased(effort, 0, 0.15f) * (1 - eased(effort, 0.85f, 1)));
        }
    }

    /// A move lands early, and a clip's blow comes just after its middle, so the wind-up is hurried to meet it.
    float attack_phase(float since, float whole) const {
        constexpr float blow = 0.55f;
        const Move* move = person_.fight.act == Act::strike ? moves_.named(person_.fight.move) : nullptr;
        const float hit = std::min(move != nullptr ? std::max(move->hit, 2.0f) / frames_a_second : whole, blow * whole);
        return since < hit ? blow * since / hit : mix(blow, 1.0f, progress(since, hit, whole));
    }

    void fight() {
        const Fight& fight = person_.fight;
        const float since = static_cast<float>(fight.tick) * tuning_.dt();
        const float whole = static_cast<float>(std::max(fight.ticks, 1)) * tuning_.dt();
        const float within = eased(since, -0.03f, 0.06f) * (1 - eased(since, whole - 0.12f, whole));
        const Model::Animation* dying = look_.own_clip(ClipRole::die);
        const auto fall = [&](float seconds) {
            const float lasts = dying != nullptr ? std::clamp(dying->seconds, 0.1f, 1.2f) : 0.4f;
            act(ClipRole::die, seconds / lasts, eased(seconds, 0, dying != nullptr ? 0.1f : lasts), -90);
        };
        if (fight.act == Act::down) {
            fall(since);
        } else if (!person_.is_alive()) {
            fall(static_cast<float>(person_.dead_ticks) * tuning_.dt());
        } else if (fight.act == Act::rise) {
            act(ClipRole::die, 1 - since / whole, 1 - eased(since, dying != nullptr ? 0.7f * whole : 0, whole), -90);
        } else if (fight.act == Act::react || fight.act == Act::stun || fight.act == Act::caught) {
            act(ClipRole::hit, fight.act == Act::react ? since / whole : 0.3f, fight.act == Act::caught ? 1 : within,
                -14);
        } else if (fight.act != Act::free) {
            act(ClipRole::attack, attack_phase(since, whole), within, 16);
        } else if (fight.blocking || fight.grip != Grip::none) {
            act(ClipRole::block, 0.5f, 1, -6);
        }
    }

    const Person& person_;
    const Look& look_;
    const Tuning& tuning_;
    const MoveTable& moves_;
    float seconds_;
};

} // namespace

const Look* look_of(const Person& person, const Layout& layout) {
    const std::optional<Look>* look = person.is_player() ? &layout.player_look : &layout.fighters_look;
    if (const NpcSpawn* origin = person.is_player() ? nullptr : &static_cast<const Npc&>(person).origin;
        origin != nullptr && origin->written) {
        const std::vector<Marker>& lines = origin->passive ? layout.targets : layout.fighters;
        const auto line = std::ranges::find(lines, origin->name, &Marker::name);
        look = line != lines.end() && line->look ? &line->look : look;
    }
    return *look ? &**look : nullptr;
}

bool is_acting(const Player& player, const World& world) {
    const Look* look = look_of(player, world.layout());
    return look != nullptr && look->model && acted_clip(player, *look, world).first != nullptr;
}

PosedPerson pose_person(const Person& person, const Look& look, const World& world) {
    ClipMixer mixer(person, look, world);
    Vec3 size = Vec3{1, 1, 1} * (person.is_player() ? 1 : static_cast<const Npc&>(person).size);
    if (person.is_player()) {
        const auto& player = static_cast<const Player&>(person);
        size = world.scripted_of(player).acting.value.scale;
        if (const auto [clip, seconds] = acted_clip(player, look, world); clip != nullptr) {
            mixer.pose.blend_in(clip, seconds, eased(std::min(seconds, clip->seconds - seconds), 0, acting_blend));
        }
    }
    const Vec3 scale = size * look.scale.value_or(world.tuning_of(person).height / look.height);
    const Frame body{drawn_feet(person.figure, person.body), person.body.heading, -mixer.lean, -person.figure.bank / 2};
    return {std::move(mixer.pose), {body.at, body.rotation() * rotation_about(up, look.yaw), scale}};
}

} // namespace tickyard::course
