#include "sand/arena/harm.h"

namespace tickyard::sand {
namespace {

constexpr Vec3 usual_blood{0.85f, 0.12f, 0.15f};
/// Atoms, from one death.
constexpr int most_blood = 150;

Vec3 blood_colour(const World& world, const Creature& creature) {
    return creature.blood != air ? world.materials()[creature.blood].colour : usual_blood;
}

/// Hits that follow each other closely add up to one number.
void show_damage(World& world, const Character& body, float damage, bool is_player) {
    constexpr int adding_ticks = 12;
    const Vec2 at = body.centre() - Vec2{0, body.box.area.size().corner().y / 2};
    const Vec3 colour = is_player ? Vec3{1, 0.35f, 0.3f} : Vec3{1, 0.95f, 0.7f};
    std::erase_if(world.flashes, [&](const Flash& flash) {
        const bool joins = flash.kind == Flash::Kind::damage && world.state.tick - flash.tick < adding_ticks &&
                           flash.colour == colour && length(flash.at - at) < 8;
        damage += joins ? flash.radius : 0;
        return joins;
    });
    world.show(Flash::Kind::damage, at, damage, colour);
}

} // namespace

int spill(World& world, Code code, int count, Vec2 at, Vec2 velocity, float scatter) {
    State& state = world.state;
    int made = 0;
    for (; code != air && made < count && state.particles.size() < most_particles; ++made) {
        // Compilers do not agree on the order of a call's arguments.
        const float angle = state.random.between(0, 360);
        const Vec2 off = turned({state.random.between(0, scatter), 0}, angle);
        state.particles.push_back({at, within_top_speed(velocity + off), new_atom(code, state.random.next())});
    }
    return made;
}

void harm(World& world, Combatant& victim, const Creature& creature, const Harm& blow) {
    victim.hurt(blow.damage);
    shove(victim.body, blow.kick);
    if (blow.damage > 0) {
        victim.attacker.value = blow.attacker;
        show_damage(world, victim.body, blow.damage, world.design().player_types.find(creature.name) == &creature);
        world.show(Flash::Kind::sparks, victim.body.centre(), 2 + std::min(blow.damage / 2, 8.0f),
                   blood_colour(world, creature));
        spill(world, creature.blood, static_cast<int>(std::min(blow.damage / 2, 12.0f)), victim.body.centre(),
              blow.kick * 0.5f + Vec2{0, -0.6f}, 1);
    }
}

void leave_remains(World& world, const Enemy& enemy, Tick& tick) {
    const Creature& creature = world.creature_of(enemy);
    const Vec2 at = enemy.body.centre();
    world.show(Flash::Kind::puff, at, length(creature.physique.size.corner()), blood_colour(world, creature));
    play(tick, "lose", at, 0.4f, 2);
    spill(world, creature.blood, std::min(creature.physique.size.x * creature.physique.size.y / 2, most_blood), at,
          {0, -1}, 1.5f);
    for (const Drop& drop : creature.drops) {
        if (world.state.random.between(0, 1) > drop.chance) {
            continue;
        }
        if (!drop.thing) {
            spill(world, drop.material, drop.amount, at, {0, -1.2f}, 0.9f);
        } else if (world.has_room_for(drop.thing->kind)) {
            ThingSpawn thing = *drop.thing;
            thing.at = at;
            world.add_thing(thing);
        }
    }
}

} // namespace tickyard::sand
