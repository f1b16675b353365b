#include "sand/players.h"

#include "sand/camera.h"

namespace tickyard::sand {
namespace {

constexpr int ticks_dead = 2 * tick_rate;
constexpr float dead_zone = 0.2f;

/// Right and down. Two keys held together run as fast as one.
Vec2 way_of(Stick stick) {
    const auto axis = [](int percent) {
        const float share = static_cast<float>(percent) / 70;
        return std::abs(share) < dead_zone ? 0 : std::clamp(share, -1.0f, 1.0f);
    };
    return {axis(stick.x), axis(-stick.y)};
}

void take_aim(const World& world, Player& player, const Input& input) {
    Vec2 way{static_cast<float>(input.right.x), -static_cast<float>(input.right.y)};
    if (length(way) < 100 * dead_zone) {
        way = input.pointer ? pointed_at(world, *input.pointer) - player.body.centre() : Vec2{way_of(input.left).x, 0};
    }
    player.aim = way != Vec2{} ? way * (1 / length(way)) : player.aim;
}

void move_player(World& world, Player& player, const Input& input, Buttons pressed, Tick& tick) {
    Character& body = player.body;
    const Vec2 before = body.centre();
    const Stride stride{way_of(input.left), pressed.has(Button::cross), input.buttons.has(Button::cross)};
    const Footfalls heard = move_character(body, stride, world.state.rigid, world.medium());
    suffer(body, world.medium());
    take_aim(world, player, input);
    player.stride = body.box.velocity.x != 0 ? player.stride + std::abs(body.centre().x - before.x) : 0;
    if (heard.jumped || heard.landed) {
        play(tick, heard.jumped ? "jump" : "land", body.centre(), 0.4f);
    }
}

} // namespace

void move_players(World& world, std::span<const Input> inputs, Tick& tick) {
    const Input idle{.present = false};
    for (std::size_t index = 0; index < world.state.players.size(); ++index) {
        Player& player = world.state.players[index];
        const Input& input = index < inputs.size() ? inputs[index] : idle;
        const Buttons pressed = input.buttons.without(std::exchange(player.held, input.buttons));
        player.joined = player.joined || input.present;
        if (player.is_in_play()) {
            move_player(world, player, input, pressed, tick);
        } else if (player.joined && player.dead_ticks++ == 0) {
            world.show(Flash::Kind::puff, player.body.centre(), 12, {0.9f, 0.2f, 0.2f});
            play(tick, "lose", player.body.centre());
        } else if (player.dead_ticks > ticks_dead) {
            player.body = world.spawned(index);
            player.dead_ticks = 0;
        }
    }
}

} // namespace tickyard::sand
