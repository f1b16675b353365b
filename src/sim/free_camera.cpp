#include "sim/free_camera.h"

#include "sim/sticks.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

constexpr float speed = 6;
constexpr float boost = 5;
/// Degrees a second: 1.6 radians.
constexpr float look_rate = 91.67325f;

} // namespace

void turn(FreeCamera& camera, Vec2 look) {
    camera.heading = wrap_degrees(camera.heading - look.x);
    camera.pitch = std::clamp(camera.pitch + look.y, -85.0f, 85.0f);
}

Vec3 flight_of(const Input& input, float heading, float pitch, float dt) {
    const Vec2 stick = vector_of(input.left);
    const float rise = (input.buttons.has(Button::r1) ? 1.0f : 0.0f) - (input.buttons.has(Button::l1) ? 1.0f : 0.0f);
    const Vec3 way = direction_of(heading, pitch) * stick.y + direction_of(heading - 90) * stick.x + up * rise;
    return way * (speed * (input.buttons.has(Button::cross) ? boost : 1) * dt);
}

void fly(FreeCamera& camera, const Input& input, float dt) {
    turn(camera, look_of(input, look_rate, dt));
    camera.position += flight_of(input, camera.heading, camera.pitch, dt);
}

} // namespace tickyard
