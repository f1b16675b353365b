#include "sand/arena/players.h"
#include "sim/flat.h"

#include "assets/stock_sounds.h"
#include "sand/arena/loot.h"
#include "sand/camera.h"

namespace tickyard::sand {
namespace {

/// Until the level starts again if all are dead, and until one comes back beside a friend who is not.
constexpr int ticks_to_restart = 2 * tick_rate;
constexpr int ticks_to_revive = 5 * tick_rate;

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

void handle_abilities(World& world, Player& player, Buttons pressed) {
    Loadout& loadout = player.loadout;
    const auto count = static_cast<std::uint32_t>(loadout.weapons.size());
    if (count == 0) {
        return;
    }
    loadout.chosen =
        (loadout.chosen + (pressed.has(Button::r1) ? 1 : 0) + (pressed.has(Button::l1) ? count - 1 : 0)) % count;
    const Armoury& armoury = world.design().armoury;
    if (Weapon& weapon = loadout.weapons[loadout.chosen];
        pressed.has(Button::square) && weapon.ammo > 0 && weapon.ammo < clip_size(weapon, armoury)) {
        weapon.ammo = 0;
        weapon.wait(static_cast<int>(handling_of(weapon, armoury).reload * tick_rate));
    }
}

/// Beside a friend who is in play, or else at the level's start.
void bring_in(World& world, std::size_t index) {
    std::vector<Player>& players = world.state.players;
    const auto other = std::ranges::find_if(players, &Player::is_in_play);
    Player& player = players[index];
    const Creature& creature = world.creature_of(player);
    player.body = world.spawned(creature, world.start_of(index));
    if (other != players.end() && !world.design().friendly_fire) {
        // A little to one side, so that both can be seen; but not if that would be through a wall or over a drop.
        constexpr std::array<int, most_players> sides{-16, -8, 8, 16};
        const Atoms& atoms = world.state.atoms;
        Area area = other->body.box.area;
        for (int step = 0; step < std::abs(sides[index]); ++step) {
            const Area next = area.moved({sign_of(sides[index]), 0});
            area = solids_in(atoms, next) == 0 && solids_in(atoms, next.moved({0, 6})) > 0 ? next : area;
        }
        player.body.box = {area};
        world.fit_to_types();
    }
    player.joined = true;
    player.dead_ticks = 0;
    world.show(Flash::Kind::puff, player.body.centre(), 10);
}

} // namespace

void move_players(World& world, std::span<const Input> inputs, ShotSystem& shots, Tick& tick) {
    State& state = world.state;
    const Input idle{.present = false};
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        Player& player = state.players[index];
        const Input& input = index < inputs.size() ? inputs[index] : idle;
        const Buttons pressed = input.buttons.without(std::exchange(player.held, input.buttons));
        state.wants_restart = state.wants_restart || (world.is_finished() && pressed.has(Button::start));
        // Those who are there from the first tick keep their own places.
        if (!player.joined && input.present && state.tick > 1) {
            bring_in(world, index);
        }
        player.joined = player.joined || input.present;
        if (player.is_in_play()) {
            const CharacterInput stride{way_of(input.left), pressed.has(Button::cross),
                                        input.buttons.has(Button::cross)};
            if (const CharacterEvents heard = walk(player, world.creature_of(player), stride, world);
                heard.jumped || heard.landed) {
                play(tick, heard.jumped ? "jump" : "land", player.body.centre(), 0.3f);
            }
            take_aim(world, player, input);
            handle_abilities(world, player, pressed);
            player.shots +=
                shots.work(player, static_cast<std::int32_t>(index) + 1, input.buttons.has(Button::r2)) ? 1 : 0;
            gather(world, player, pressed.has(Button::triangle), tick);
        } else if (player.joined && player.dead_ticks++ == 0) {
            ++player.deaths;
            tick.marks.push_back({"", in_plane(player.body.centre()), Mark::Kind::death});
            world.show(Flash::Kind::puff, player.body.centre(), 12, {0.9f, 0.2f, 0.2f});
            play(tick, "lose", player.body.centre());
        } else if (player.dead_ticks > ticks_to_revive) {
            bring_in(world, index);
        }
    }
}

void follow_progress(World& world, Tick& tick) {
    State& state = world.state;
    const Design& design = world.design();
    if (std::exchange(state.wants_restart, false)) {
        world.start(design.first_level, state.random.next(), World::Kit::fresh);
        return;
    }
    if (world.is_finished()) {
        for (Player& player : state.players) {
            player.body.health = player.body.is_alive() ? player.body.most_health : 0;
        }
        return;
    }
    const auto is_down = [](const Player& player) { return !player.joined || player.dead_ticks > ticks_to_restart; };
    const std::vector<Area> exits = world.exits();
    const auto is_leaving = [&](const Player& player) {
        return player.is_in_play() &&
               std::ranges::any_of(exits, [&](Area exit) { return exit.meets(player.body.box.area); });
    };
    if (const auto leaver = std::ranges::find_if(state.players, is_leaving); leaver != state.players.end()) {
        tick.sounds.push_back({.clip = stock_sound("win"), .volume = 0.7f});
        if (world.level_index() + 1 < design.levels.size()) {
            world.start(world.level_index() + 1, state.random.next(), World::Kit::carried);
        } else {
            state.finished_at = state.earlier_ticks + state.tick;
            world.finish_scripts();
        }
    } else if (!state.players.empty() && std::ranges::all_of(state.players, is_down)) {
        world.start(world.level_index(), state.random.next(), World::Kit::as_on_arrival);
    }
}

} // namespace tickyard::sand
