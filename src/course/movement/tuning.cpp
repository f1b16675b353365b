#include "course/movement/tuning.h"

#include "core/overloaded.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

constexpr std::optional<Profile> both;
constexpr Profile classic = Profile::classic;
constexpr Profile modern = Profile::modern;

constexpr std::array<Tunable, 33> table{{
    {"rate", &Tuning::rate, 10, 240, modern, "Ticks a second. Low rates feel late; high ones make replays longer"},
    {"radius", &Tuning::radius, 0.05f, 5, both, "Of the body, m. It does not fit a gap under twice this"},
    {"height", &Tuning::height, 0.1f, 20, modern, "Of the body, m; at least twice the radius"},
    {"step", &Tuning::step, 0, 5, both,
     "The highest ledge that the player walks onto, m. At 0 every kerb needs a jump"},
    {"slope", &Tuning::slope, 0, 85, both, "The steepest floor, degrees. Anything steeper is a wall"},
    {"walk", &Tuning::walk, 0.1f, 100, classic, "Walking speed, m/s"},
    {"jog", &Tuning::jog, 0.1f, 100, classic, "Jogging speed, m/s: the gait between walking and running"},
    {"run", &Tuning::run, 0.1f, 200, both, "Speed at full stick, m/s"},
    {"sprint", &Tuning::sprint, 0.1f, 200, both, "Speed at full stick with l2 held, m/s"},
    {"accel", &Tuning::accel, 0.1f, 10'000, both, "Acceleration, m/s/s. Under 10 feels like ice"},
    {"turn", &Tuning::turn, 1, 100'000, modern, "How fast the figure turns to face its way, degrees a second"},
    {"gravity", &Tuning::gravity, 0.1f, 500, both, "m/s/s. More makes the same jump quicker, and shorter"},
    {"jump", &Tuning::jump, 0, 100, both, "The apex of a jump, m. At 0 the player cannot jump"},
    {"coyote", &Tuning::coyote, 0, 2, modern, "Seconds after leaving an edge in which a jump still works"},
    {"buffer", &Tuning::buffer, 0, 2, modern, "Seconds before landing in which a press is kept"},
    {"air_control", &Tuning::air_control, 0, 1, modern, "The share of `accel` that works in the air"},
    {"jump_cut", &Tuning::jump_cut, 0, 1, modern, "The share of upward speed lost on letting go of the button"},
    {"max_fall", &Tuning::max_fall, 0.1f, 1000, both, "The fastest fall, m/s"},
    {"kill_z", &Tuning::kill_z, -20'000, 20'000, both,
     "The player respawns below this z. Unset, it is 20 m under the lowest shape"},
    {"hurt_speed", &Tuning::hurt_speed, 0, 1000, both, "The fastest harmless landing, m/s"},
    {"kill_speed", &Tuning::kill_speed, 0, 1000, both, "The landing that takes all health, m/s"},
    {"stamina_drain", &Tuning::stamina_drain, 0, 10'000, both, "Stamina spent in a second of sprinting, out of 135"},
    {"stamina_refill", &Tuning::stamina_refill, 0, 10'000, both, "Stamina regained in a second of rest"},
    {"camera_distance", &Tuning::camera_distance, 0, 100, both, "m behind the player; 0 is first person"},
    {"camera_height", &Tuning::camera_height, -10, 10, both, "Raises the point that the camera looks at, m"},
    {"camera_side", &Tuning::camera_side, -5, 5, both, "Moves the camera to the right, m, to look over a shoulder"},
    {"camera_tilt", &Tuning::camera_tilt, -60, 60, both, "Degrees further down that the camera starts by looking"},
    {"camera_zoom", &Tuning::camera_zoom, 0.5f, 10, both,
     "Divides the field of view, which is 55 degrees, or 70 in first person"},
    {"jump_button", &Tuning::jump_button, 0, 0, both, "The button that climbs and jumps"},
    {"fall_damage", &Tuning::fall_damage, 0, 0, both, "Whether landings hurt"},
    {"stamina", &Tuning::stamina, 0, 0, both, "Whether sprinting tires the player"},
    {"climb", &Tuning::climb, 0, 0, both, "Whether the player climbs"},
    {"melee", &Tuning::melee, 0, 0, both,
     "Whether the player can fight. With no, fighters do not engage and people pass through each other"},
}};

} // namespace

int Tuning::ticks(float seconds) const {
    return static_cast<int>(std::floor(seconds * static_cast<float>(rate) + 0.5f));
}

float Tuning::floor_z() const {
    return sin_cos(slope).cos;
}

Tuning default_tuning(Profile profile) {
    if (profile == Profile::modern) {
        return {};
    }
    return {.profile = Profile::classic,
            .rate = 30,
            .radius = 0.4704f,
            .step = 0.25f,
            .slope = 49.4584f, // a normal z of 0.65
            .run = 7.801f,
            .sprint = 10.245f,
            .accel = 24,
            .gravity = 15.68f,
            .jump = 1.058f,
            .camera_distance = 4.8f};
}

std::span<const Tunable> tunables() {
    return table;
}

std::string tunable_text(const Tunable& tunable, const Tuning& tuning) {
    const Overloaded text_of{[](auto number) { return fmt::format("{}", number); },
                             [](std::optional<float> number) { return number ? fmt::format("{}", *number) : ""; },
                             [](bool truth) { return std::string(truth ? "yes" : "no"); },
                             [](Button button) { return std::string(name_of(button)); }};
    return std::visit([&](auto member) { return text_of(tuning.*member); }, tunable.member);
}

} // namespace tickyard::course
