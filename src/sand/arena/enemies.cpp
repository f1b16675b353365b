#include "sand/arena/enemies.h"

namespace tickyard::sand {
namespace {

/// In cells: how far it sees, and the distances between which it stands and shoots.
constexpr float sight = 170;
constexpr float too_near = 28;
constexpr float near_enough = 75;

/// In ticks: from seeing a player to the first shot, and from losing sight of one to giving up.
constexpr int reaction_ticks = 35;
constexpr int memory_ticks = 300;

/// As a share of a player's.
constexpr float pace = 0.55f;

bool is_in_sight(const Atoms& atoms, Vec2 from, Vec2 to) {
    const int steps = 1 + static_cast<int>(length(to - from));
    for (int step = 0; step < steps; ++step) {
        if (atoms.at(cell_at(from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps))))
                .is_ground()) {
            return false;
        }
    }
    return true;
}

void look_round(const State& state, Enemy& enemy) {
    const Vec2 eye = enemy.body.centre();
    std::optional<Vec2> seen;
    for (const Player& player : state.players) {
        const Vec2 at = player.body.centre();
        // One that has been hurt knows where from.
        const float reach = seen ? length(*seen - eye) : (enemy.hurt_ticks > 0 ? 3 * sight : sight);
        if (player.is_in_play() && length(at - eye) < reach && is_in_sight(state.atoms, eye, at)) {
            seen = at;
        }
    }
    enemy.seen_ticks = seen ? std::min(enemy.seen_ticks, reaction_ticks) + 1 : 0;
    enemy.alert_ticks = seen ? memory_ticks : std::max(enemy.alert_ticks, 1) - 1;
    enemy.quarry = seen.value_or(enemy.quarry);
}

/// Whether a step that way would be onto something that hurts.
bool is_dangerous(const World& world, const Character& body, int way) {
    constexpr int deepest = 48;
    Cell cell = cell_at(body.centre()) + Cell{way * character_size.x, 0};
    while (world.state.atoms.code(cell) <= air && cell.y < body.box.area.high.y + deepest) {
        ++cell.y;
    }
    const Material& material = world.materials()[world.state.atoms.code(cell)];
    return material.damage > 0 || material.gives == StatusEffect::burning;
}

CharacterInput choose_stride(const World& world, const Enemy& enemy) {
    const Character& body = enemy.body;
    const Vec2 away = enemy.quarry - body.centre();
    int way = enemy.alert_ticks > 0 && std::abs(away.x) > 3 ? sign_of(away.x) : 0;
    if (enemy.seen_ticks > 0 && length(away) < near_enough) {
        way = length(away) < too_near ? -way : 0;
    }
    // They make room for each other.
    for (const Enemy& other : world.state.enemies) {
        if (way == 0 && other.id < enemy.id && other.body.box.area.meets(body.box.area)) {
            way = body.centre().x < other.body.centre().x ? -1 : 1;
        }
    }
    way = body.grounded && is_dangerous(world, body, way) ? 0 : way;
    const Area ahead = body.box.area.moved({2 * way, -4});
    const bool blocked = way != 0 && count_in(world.state.atoms, ahead, [](Atom atom) { return atom.is_ground(); }) > 0;
    return {{static_cast<float>(way) * pace, 0}, blocked && body.grounded, true};
}

} // namespace

void move_enemies(World& world, ShotSystem& shots, Tick& tick) {
    State& state = world.state;
    for (Enemy& enemy : state.enemies) {
        look_round(state, enemy);
        walk(enemy, choose_stride(world, enemy), world);
        if (const Vec2 away = enemy.quarry - enemy.body.centre(); enemy.alert_ticks > 0 && length(away) > 1) {
            enemy.aim = away * (1 / length(away));
        }
        shots.work(enemy, -static_cast<std::int32_t>(enemy.id),
                   enemy.seen_ticks > reaction_ticks && !world.is_finished());
    }
    std::erase_if(state.enemies, [&](const Enemy& enemy) {
        if (!enemy.body.is_alive()) {
            world.show(Flash::Kind::puff, enemy.body.centre(), 12, {0.7f, 0.4f, 0.9f});
            play(tick, "lose", enemy.body.centre(), 0.4f, 2);
        }
        return !enemy.body.is_alive();
    });
}

} // namespace tickyard::sand
