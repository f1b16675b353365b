#include "sand/arena/enemies.h"

#include "sand/arena/harm.h"

namespace tickyard::sand {
namespace {

/// In ticks: from seeing a player to the first shot, and from losing sight of one to giving up.
constexpr int reaction_ticks = 35;
constexpr int memory_ticks = 300;

/// Between two blows of its touch.
constexpr int touch_ticks = 45;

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

void look_round(const State& state, Enemy& enemy, float sight) {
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
bool is_dangerous(const World& world, const Character& body, const Physique& physique, int way) {
    constexpr int deepest = 48;
    Cell cell = cell_at(body.centre()) + Cell{way * physique.size.x, 0};
    while (world.state.atoms.code(cell) <= air && cell.y < body.box.area.high.y + deepest) {
        ++cell.y;
    }
    const Material& material = world.materials()[world.state.atoms.code(cell)];
    return !physique.is_immune_to(material.name) &&
           (material.damage > 0 || (material.gives == "burning" && !physique.is_immune_to(material.gives)));
}

/// 1 to come nearer, 0 to stand and shoot, and -1 to back away.
int approach(const Enemy& enemy, const Creature& creature) {
    const float distance = length(enemy.quarry - enemy.body.centre());
    if (enemy.seen_ticks > 0 && distance < creature.range) {
        return distance < creature.range * 28 / 75 ? -1 : 0;
    }
    return enemy.touch_cooldown > touch_ticks / 2 ? -1 : (enemy.alert_ticks > 0 ? 1 : 0);
}

/// It flutters round its straight way, which also takes it past small obstacles, and it keeps above liquids.
CharacterInput choose_flight(const World& world, const Enemy& enemy, const Creature& creature) {
    const Vec2 away = enemy.quarry - enemy.body.centre();
    const auto time = static_cast<float>((world.state.tick + std::int64_t{enemy.id} * 37) % 360);
    const Vec2 flutter{0.35f * sin_cos(3 * time).sin, 0.5f * sin_cos(7 * time).sin};
    const Vec2 way = away * (static_cast<float>(approach(enemy, creature)) / std::max(length(away), 1.0f));
    const Area below = enemy.body.box.area.moved({0, 4});
    return {way + flutter, false,
            count_in(world.state.atoms, below, [](Atom atom) { return is_liquid(atom.code); }) > 0};
}

CharacterInput choose_stride(const World& world, const Enemy& enemy, const Creature& creature) {
    const Character& body = enemy.body;
    const Vec2 away = enemy.quarry - body.centre();
    const int closing = approach(enemy, creature);
    int way = std::abs(away.x) > 3 ? closing * sign_of(away.x) : 0;
    // They make room for each other.
    for (const Enemy& other : world.state.enemies) {
        if (way == 0 && other.id < enemy.id && other.body.box.area.meets(body.box.area)) {
            way = body.centre().x < other.body.centre().x ? -1 : 1;
        }
    }
    way = body.grounded && is_dangerous(world, body, creature.physique, way) ? 0 : way;
    const Area ahead = body.box.area.moved({2 * way, -4});
    const bool blocked = way != 0 && count_in(world.state.atoms, ahead, [](Atom atom) { return atom.is_ground(); }) > 0;
    const bool rises =
        creature.physique.gait != Gait::levitate || blocked || body.swimming || (enemy.alert_ticks > 0 && away.y < 12);
    const bool pounces = creature.touch_damage > 0 && enemy.seen_ticks > 0 && away.y < -8 && std::abs(away.x) < 24;
    return {{static_cast<float>(way), 0}, (blocked || pounces) && body.grounded, rises};
}

void touch_players(World& world, Enemy& enemy, float damage, Tick& tick) {
    enemy.touch_cooldown = std::max(enemy.touch_cooldown, 1) - 1;
    for (Player& player : world.state.players) {
        if (damage > 0 && enemy.touch_cooldown == 0 && enemy.body.is_alive() && player.is_in_play() &&
            player.body.box.area.meets(enemy.body.box.area) && !world.is_finished()) {
            const Vec2 kick{player.body.centre().x < enemy.body.centre().x ? -1.8f : 1.8f, -1.2f};
            harm(world, player, world.creature_of(player), {damage, kick, -static_cast<std::int32_t>(enemy.id)});
            play(tick, "hit", player.body.centre(), 0.6f);
            enemy.touch_cooldown = touch_ticks;
        }
    }
}

} // namespace

void move_enemies(World& world, ShotSystem& shots, Tick& tick) {
    State& state = world.state;
    for (Enemy& enemy : state.enemies) {
        const Creature& creature = world.creature_of(enemy);
        look_round(state, enemy, creature.sight);
        const auto choose = creature.physique.gait == Gait::fly ? choose_flight : choose_stride;
        walk(enemy, creature, choose(world, enemy, creature), world);
        touch_players(world, enemy, creature.touch_damage, tick);
        if (const Vec2 away = enemy.quarry - enemy.body.centre(); enemy.alert_ticks > 0 && length(away) > 1) {
            enemy.aim = away * (1 / length(away));
        }
        shots.work(enemy, -static_cast<std::int32_t>(enemy.id),
                   enemy.seen_ticks > reaction_ticks && !world.is_finished());
    }
    const auto is_dead = [](const Enemy& enemy) { return !enemy.body.is_alive(); };
    std::ranges::copy_if(state.enemies, std::back_inserter(world.fallen), is_dead);
    std::erase_if(state.enemies, is_dead);
    for (const Enemy& enemy : world.fallen) {
        leave_remains(world, enemy, tick);
    }
}

} // namespace tickyard::sand
