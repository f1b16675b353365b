#include "course/player.h"

#include "course/movement/mover.h"
#include "sim/free_camera.h"
#include "sim/sticks.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Degrees a second at full stick.
constexpr float orbit_rate = 150;

/// Noclip. The player is left in the falling state, and so drops from wherever it is switched off.
void drift(Player& player, const Input& input, const Tuning& tuning) {
    Body& body = player.body;
    const Vec3 move =
        flight_of(input, player.camera.heading, 0, tuning.dt()) * (input.buttons.has(Button::l2) ? 4.0f : 1.5f);
    const Vec3 place = body.visible_feet() + move;
    body = {.motion = {.position = place, .peak = place.z},
            .heading = player.camera.heading,
            .traversal = Traversal::fall,
            .health = body.health,
            .stamina = body.stamina};
}

Vec3 beside(Vec3 at, float heading, int index, const Tuning& tuning, const Solids& solids) {
    const int places_out = (index + 1) / 2;
    const Vec3 side = direction_of(heading + (index % 2 == 1 ? -90.0f : 90.0f));
    const float distance = static_cast<float>(places_out) * (2 * tuning.radius + 0.4f);
    const bool room = !solids.blocks({at + up, side, distance + tuning.radius}) &&
                      solids.blocks({at + side * distance + up, down, 2});
    return room ? at + side * distance : at;
}

} // namespace

void place_player(Player& player, int index, Vec3 at, float heading, const Tuning& tuning, const Solids& solids) {
    player.body = spawn_body(index == 0 ? at : beside(at, heading, index, tuning, solids), heading, tuning, solids);
    player.camera = camera_behind(player.body.visible_feet(), heading, tuning);
    player.figure = {};
    player.fight = {.money = player.fight.money};
    player.dead_ticks = 0;
    ++player.cuts;
}

void step_player(Player& player, const Input& input, const MoveOverrides& overrides, const Tuning& tuning,
                 const Solids& solids) {
    orbit(player.camera, look_of(input, orbit_rate, tuning.dt()), tuning);
    const Body before = player.body;
    const Intent intent =
        overrides.in_control && before.health > 0 ? intent_of(input, player, player.camera.heading, tuning) : Intent{};
    if (player.noclip) {
        drift(player, input, tuning);
    } else if (overrides.drive) {
        drive_body(player.body, *overrides.drive, tuning, solids);
    } else {
        move_person(player, intent, tuning, solids);
    }
    end_tick(player, before, input.buttons, tuning);
    follow(player.camera, player.body, intent, drawn_feet(player.figure, player.body), tuning);
    avoid_walls(player.camera, player.body.motion.velocity, tuning, player.noclip ? Solids({}) : solids);
}

void follow_vehicle(Player& player, const Input& input, const Pose& vehicle, const Tuning& tuning,
                    const Solids& solids) {
    constexpr float longest_move = 5;
    constexpr float swing_share = 4;
    FollowCamera& camera = player.camera;
    const Vec3 move = vehicle.position - player.feet();
    const float heading = heading_of(vehicle.rotation * Vec3{0, 1, 0});
    const Vec3 velocity = length(move) <= longest_move ? move / tuning.dt() : Vec3{};
    player.body = {.motion = {.position = vehicle.position, .velocity = velocity},
                   .heading = heading,
                   .health = player.body.health};
    player.held = input.buttons;
    if (length(move) > longest_move) {
        camera = camera_behind(vehicle.position, heading, tuning);
        ++player.cuts;
    }
    orbit(camera, look_of(input, orbit_rate, tuning.dt()), tuning);
    if (camera.manual_ticks_left > 0) {
        --camera.manual_ticks_left;
    } else {
        camera.heading = wrap_degrees(camera.heading + wrap_degrees(heading - camera.heading) *
                                                           std::min(swing_share * tuning.dt(), 1.0f));
    }
    follow(camera, player.body, {}, vehicle.position, tuning);
    avoid_walls(camera, velocity, tuning, solids);
}

} // namespace tickyard::course
