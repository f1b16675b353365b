#pragma once

#include "tickyard/sim/input.h"

#include <span>
#include <variant>

namespace tickyard::course {

enum class Profile : std::uint8_t { classic, modern };

constexpr std::array<std::string_view, 2> names_of(Profile /*unused*/) {
    return {"classic", "modern"};
}

/// The movement rules. The defaults here are the modern profile's; `tunables` says what each one means.
struct Tuning {
    Profile profile = Profile::modern;
    /// With `profile none` nobody walks, and a player is wherever the player's object is.
    bool walks = true;
    int rate = 60;

    float radius = 0.3f;
    float height = 1.8f;
    float step = 0.3f;
    float slope = 45;

    float walk = 1.629f;
    float jog = 4.857f;
    float run = 6;
    float sprint = 9;
    float accel = 40;
    float turn = 900;

    float gravity = 20;
    float jump = 1.2f;
    float coyote = 0.1f;
    float buffer = 0.1f;
    float air_control = 0.5f;
    float jump_cut = 0.5f;
    float max_fall = 50;
    std::optional<float> kill_z;
    float hurt_speed = 14.9f;
    float kill_speed = 20.5f;

    float stamina_drain = 20;
    float stamina_refill = 40;
    float camera_distance = 5;
    float camera_height = 0;
    float camera_side = 0;
    float camera_tilt = 0;
    float camera_zoom = 1;
    Button jump_button = Button::triangle;

    bool fall_damage = true;
    bool stamina = true;
    bool climb = true;
    bool melee = true;

    std::string_view profile_name() const {
        return walks ? names_of(profile)[static_cast<std::size_t>(profile)] : "none";
    }

    /// A tick, in seconds.
    float dt() const { return 1 / static_cast<float>(rate); }

    /// The nearest whole number of ticks.
    int ticks(float seconds) const;

    /// The cosine of `slope`.
    float floor_z() const;
};

Tuning default_tuning(Profile profile);

/// One key of the `profile` statement.
struct Tunable {
    std::string_view name;
    std::variant<float Tuning::*, std::optional<float> Tuning::*, int Tuning::*, bool Tuning::*, Button Tuning::*>
        member;
    float low;
    float high;
    /// The one profile that has it, if not both do.
    std::optional<Profile> only;
    std::string_view meaning;

    bool applies_to(Profile profile) const { return !only || *only == profile; }
};

std::span<const Tunable> tunables();

/// As it would be written in a layout; empty if it is not set.
std::string tunable_text(const Tunable& tunable, const Tuning& tuning);

} // namespace tickyard::course
