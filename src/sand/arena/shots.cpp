#include "sand/arena/shots.h"

#include "sand/arena/harm.h"
#include "sand/atoms/blast.h"
#include "sand/bodies/status.h"
#include "sim/flat.h"

namespace tickyard::sand {
namespace {

constexpr float per_tick = 1.0f / tick_rate;

/// In cells: from a shooter's side to the muzzle, the ground that one `pierce` goes through, and how far off a
/// homing shot finds a foe.
constexpr float barrel = 2;
constexpr int pierced_ground = 6;
constexpr float homing_reach = 160;

/// The share of its speed that a shot keeps after a bounce, and from one cell of liquid to the next.
constexpr float bounciness = 0.8f;
constexpr float liquid_glide = 0.975f;

/// Cells of water: what a shot pushes a body with.
constexpr float shot_mass = 50;

int whole_ticks(float seconds) {
    return static_cast<int>(std::lround(seconds * tick_rate));
}

Vec2 unit(Vec2 way, Vec2 otherwise) {
    return length(way) > 1e-6f ? way * (1 / length(way)) : otherwise;
}

} // namespace

bool are_foes(const Design& design, std::int32_t owner, std::int32_t other) {
    return owner != other && (sign_of(owner) != sign_of(other) || (owner > 0 && design.friendly_fire));
}

bool ShotSystem::work(Combatant& shooter, std::int32_t owner, bool trigger_held) {
    const Armoury& armoury = world_.design().armoury;
    Loadout& loadout = shooter.loadout;
    for (Weapon& weapon : loadout.weapons) {
        weapon.cooldown = std::max(weapon.cooldown - 1, 0);
        weapon.ammo = weapon.ammo == 0 && weapon.cooldown == 0 ? clip_size(weapon, armoury) : weapon.ammo;
    }
    if (!trigger_held || loadout.weapons.empty() || loadout.weapons[loadout.chosen].cooldown > 0) {
        return false;
    }
    // A copy, since a perk's Lua may change the loadout.
    const Weapon used = loadout.weapons[loadout.chosen];
    Weapon& weapon = loadout.weapons[loadout.chosen];
    const Stats handling = handling_of(weapon, armoury);
    ++weapon.turn;
    --weapon.ammo;
    // Each shot is on the tick nearest to its exact time, so that the rate is kept whether or not it divides 60.
    const auto due = [&](double turn) { return std::llround(turn * tick_rate / handling.rate); };
    const auto gap = static_cast<int>(due(used.turn + 1.0) - due(used.turn));
    weapon.wait(std::max({gap, weapon.ammo == 0 ? whole_ticks(handling.reload) : 0, 1}));
    const std::vector<Cast> turns = turns_of(used, armoury, run_lua_);
    if (turns.empty()) {
        return false;
    }

    const Cast& cast = turns[used.turn % turns.size()];
    Character& body = shooter.body;
    const Vec2 size = body.box.area.size().corner();
    Vec2 from = body.centre() + shooter.aim * (size.x / 2 + barrel);
    if (cast.stats.speed == 0) {
        from = body.centre() + Vec2{0, size.y / 2 - 0.5f};
    } else if (world_.state.atoms.at(cell_at(from)).is_ground()) {
        from = body.centre();
    }
    launch(cast, owner, from, shooter.aim);
    if (cast.stats.recoil != 0) {
        // A dash is not slowed by the fall that it breaks.
        const Vec2 cancelled = cast.stats.recoil < 0 ? body.box.velocity : Vec2{};
        shove(body, shooter.aim * (-cast.stats.recoil * per_tick) - cancelled);
    }
    constexpr float fastest_heard = 8;
    if (cast.item->sound != "none" && used.turn % static_cast<unsigned>(1 + handling.rate / fastest_heard) == 0) {
        play(tick_, cast.item->sound, from, 0.45f);
    }
    return true;
}

void ShotSystem::fire_orders() {
    for (const Order& order : std::exchange(world_.state.orders, {})) {
        for (const Cast& cast : turns_of(order.weapon, world_.design().armoury, run_lua_)) {
            launch(cast, order.owner, order.from, order.way, order.object);
            if (cast.item->sound != "none") {
                play(tick_, cast.item->sound, order.from, 0.45f);
            }
        }
    }
}

void ShotSystem::launch(const Cast& cast, std::int32_t owner, Vec2 from, Vec2 way, std::int64_t object) {
    State& state = world_.state;
    const Stats& stats = cast.stats;
    const int count = static_cast<int>(stats.count);
    for (int index = 0; index < count && state.shots.size() < most_shots && launched_ < most_shots_a_tick; ++index) {
        // Each has its own slice of the fan, so that they cover it.
        const float share = (static_cast<float>(index) + state.random.between(0, 1)) / static_cast<float>(count);
        const float speed = stats.speed * per_tick * (count > 1 ? state.random.between(0.9f, 1) : 1);
        state.shots.push_back({.id = state.next_id++,
                               .owner = owner,
                               .position = from,
                               .velocity = turned(way, stats.spread * (share - 0.5f)) * speed,
                               .stats = stats,
                               .payload = cast.payload,
                               .ability = {cast.item->name},
                               .hooks = cast.hooks,
                               .object = object});
        ++launched_;
    }
}

void ShotSystem::release(const Shot& shot, ReleaseTime moment, Impact impact) {
    if (!shot.payload || shot.payload->when != moment || launched_ >= most_shots_a_tick) {
        return;
    }
    const std::vector<Cast> casts = casts_of(*shot.payload, world_.design().armoury, run_lua_);
    for (int time = 0; time < std::min(shot.payload->times, most_shots_a_tick); ++time) {
        for (const Cast& cast : casts) {
            launch(cast, shot.owner, impact.at, impact.way, shot.object);
        }
    }
}

void ShotSystem::make_atoms(const std::string& material, int count, Vec2 at, Vec2 velocity, float scatter) {
    const Code code = material.empty() ? air : world_.materials().find(material).value_or(air);
    atoms_left_ -= spill(world_, code, std::min(count, atoms_left_), at, velocity, scatter);
}

void ShotSystem::end(const Shot& shot, Impact impact, bool has_hit) {
    const Stats& stats = shot.stats;
    release(shot, ReleaseTime::end, impact);
    // A timer that has not run out goes off early, so that it is never wasted.
    release(shot, ReleaseTime::timer, impact);
    make_atoms(stats.leaves, static_cast<int>(stats.amount), impact.at, shot.velocity * (has_hit ? -0.1f : 0.6f),
               0.25f * std::sqrt(stats.amount));
    if (stats.blast >= 1) {
        world_.explode({impact.at, stats.blast, stats.power, shot.owner});
    } else if (!has_hit) {
        world_.show(Flash::Kind::puff, impact.at, 0.5f + stats.size / 2, stats.colour);
    }
}

void ShotSystem::steer(Shot& shot) const {
    std::optional<Vec2> nearest;
    for_each_combatant(world_.state, [&](const Combatant& other, std::int32_t id) {
        const Vec2 way = other.body.centre() - shot.position;
        if (are_foes(world_.design(), shot.owner, id) && id != shot.last_hit &&
            length(way) < (nearest ? length(*nearest) : homing_reach)) {
            nearest = way;
        }
    });
    if (nearest && shot.velocity != Vec2{}) {
        const float off =
            wrap_degrees(atan2_degrees(nearest->y, nearest->x) - atan2_degrees(shot.velocity.y, shot.velocity.x));
        const float most = shot.stats.homing * per_tick;
        shot.velocity = turned(shot.velocity, std::clamp(off, -most, most));
    }
}

void ShotSystem::dig(const Shot& shot, Vec2 at) {
    State& state = world_.state;
    const Vec2 back = unit(shot.velocity, {0, 1}) * -1;
    // What is dug from a wide hole is thrown hard, to land behind whoever is digging.
    const float speed = 1.2f + shot.stats.dig / 2.5f;
    const auto resists = [&](Cell cell) {
        const Code code = state.atoms.code(cell);
        return is_fixed(code) && world_.materials()[code].strength >= shot.stats.power;
    };
    const BlastCover cover(shot.position, shot.stats.dig + length(at - shot.position), state.atoms, resists);
    for_each_within(state.atoms, at, shot.stats.dig, [&](Cell cell) {
        const Code code = state.atoms.code(cell);
        if (atoms_left_ > 0 && (is_powder(code) || (is_fixed(code) && !resists(cell))) && !cover.shield_of(cell)) {
            const Vec2 way = turned(back, state.random.between(-25, 25)) + Vec2{0, -0.25f};
            fling(state.atoms, state.particles, cell, way * (speed * state.random.between(0.6f, 1.3f)));
            --atoms_left_;
        }
    });
}

void ShotSystem::hit(const Shot& shot, Impact impact, ShotHit what) {
    what.at = impact.at;
    what.way = unit(shot.velocity, {0, -1});
    what.damage = shot.stats.damage;
    what.ability = shot.ability.value;
    what.owner = shot.object != 0 ? shot.object : body_of_owner(shot.owner);
    what.hooks = shot.hooks;
    report(world_, std::move(what));
    release(shot, ReleaseTime::hit, impact);
}

bool ShotSystem::strike_objects(Shot& shot, Vec2 next, std::span<const Collider* const> near) {
    const Convex ball = sphere_at(in_plane(next), std::max(shot.stats.size / 2, 0.5f));
    const Vec2 way = unit(shot.velocity, {0, -1});
    for (const Collider* target : near) {
        const bool is_spared = target->id == shot.object || std::ranges::count(shot.passed, target->id) > 0;
        const std::optional<Contact> touch = is_spared ? std::nullopt : contact(target->shape, ball);
        if (!touch) {
            continue;
        }
        const Vec2 normal = unit(flat(touch->normal), way * -1);
        const Vec2 rebound = shot.velocity - normal * (2 * std::min(dot(shot.velocity, normal), 0.0f));
        const Impact impact{shot.position, is_solid(*target) ? unit(rebound, normal) : way};
        hit(shot, impact, {.target = target->id, .is_heard = has_on_shot(*target)});
        kick_target(world_, *target, way * (shot.stats.push * per_tick));
        world_.show(Flash::Kind::sparks, next, 4, shot.stats.colour);
        shot.passed.push_back(target->id);
        if (!is_solid(*target)) {
            continue;
        }
        if (shot.stats.pierce >= 1) {
            shot.stats.pierce -= 1;
        } else if (shot.stats.bounces >= 1) {
            shot.stats.bounces -= 1;
            shot.velocity = rebound * bounciness;
            shot.passed = {target->id};
        } else {
            end(shot, impact, true);
            return true;
        }
    }
    return false;
}

bool ShotSystem::strike_characters(Shot& shot) {
    const Vec2 way = unit(shot.velocity, {0, -1});
    bool stopped = false;
    for_each_combatant(world_.state, [&](auto& other, std::int32_t id) {
        const Vec2 reach = (other.body.box.area.size().corner() + Vec2{shot.stats.size, shot.stats.size}) * 0.5f;
        const Vec2 away = other.body.centre() - shot.position;
        if (stopped || std::abs(away.x) > reach.x || std::abs(away.y) > reach.y || id == shot.last_hit ||
            !are_foes(world_.design(), shot.owner, id)) {
            return;
        }
        shot.last_hit = id;
        const Creature& creature = world_.creature_of(other);
        harm(world_, other, creature,
             {shot.stats.damage, (way + Vec2{0, -0.3f}) * (shot.stats.push * per_tick), shot.owner});
        other.attacker.value = shot.stats.gives.empty() ? other.attacker.value : shot.owner;
        afflict(other.body, creature.physique, shot.stats.gives, world_.materials());
        play(tick_, "hit", shot.position, std::clamp(shot.stats.damage / 20, 0.1f, 0.6f));
        hit(shot, {shot.position, way}, {.target = body_of_owner(id)});
        stopped = shot.stats.pierce < 1;
        shot.stats.pierce = std::max(shot.stats.pierce - 1, 0.0f);
    });
    return stopped;
}

bool ShotSystem::strike_ground(Shot& shot, Vec2 next) {
    State& state = world_.state;
    const Atom struck = state.atoms.at(cell_at(next));
    const auto is_ground = [&](Vec2 point) { return state.atoms.at(cell_at(point)).is_ground(); };
    const bool from_side = is_ground({next.x, shot.position.y});
    const bool from_above = is_ground({shot.position.x, next.y});
    const Vec2 rebound{shot.velocity.x * (from_side || !from_above ? -1.0f : 1.0f),
                       shot.velocity.y * (from_above || !from_side ? -1.0f : 1.0f)};
    const Impact impact{shot.position, unit(rebound, {0, -1})};

    if (RigidBody* body = struck.is_in_body() ? state.rigid.at(cell_at(next)) : nullptr) {
        push(*body, next,
             unit(shot.velocity, {}) * (shot.stats.push * per_tick * std::min(shot_mass, body->shape->mass)));
    }
    world_.show(Flash::Kind::sparks, shot.position, 2.5f,
                mix(world_.materials()[struck.code].colour, shot.stats.colour, 0.4f) * 1.2f);
    hit(shot, impact, {.material = struck.code == wall ? "edge" : world_.materials()[struck.code].name});
    if (shot.stats.bounces >= 1) {
        shot.stats.bounces -= 1;
        shot.velocity = rebound * bounciness;
        shot.last_hit = 0;
        shot.passed.clear();
        return false;
    }
    dig(shot, next);
    if (shot.stats.pierce >= 1 && struck.code != wall) {
        shot.stats.pierce -= 1;
        shot.boring = pierced_ground;
        shot.position = next;
        return false;
    }
    end(shot, impact, true);
    return true;
}

bool ShotSystem::fly(Shot& shot) {
    const Atoms& atoms = world_.state.atoms;
    if (shot.stats.homing > 0) {
        steer(shot);
    }
    shot.velocity = within_top_speed(shot.velocity + Vec2{0, gravity * shot.stats.gravity});
    const int steps = 1 + static_cast<int>(length(shot.velocity));
    const std::vector<const Collider*> near =
        targets_.near(sphere_at(in_plane(shot.position), static_cast<float>(steps) + shot.stats.size).bounds());
    for (int step = 0; step < steps; ++step) {
        const Vec2 next = shot.position + shot.velocity * (1 / static_cast<float>(steps));
        const Atom atom = atoms.at(cell_at(next));
        shot.boring = atom.code == wall ? 0 : std::max(shot.boring, 1) - 1;
        if (atom.is_ground() && shot.boring == 0) {
            if (strike_ground(shot, next)) {
                return false;
            }
            continue;
        }
        if (strike_objects(shot, next, near)) {
            return false;
        }
        shot.position = next;
        shot.velocity = shot.velocity * (is_liquid(atom.code) ? liquid_glide : 1);
        if (strike_characters(shot)) {
            end(shot, {shot.position, unit(shot.velocity, {0, -1})}, true);
            return false;
        }
        // It starts a little way out, to spare the shooter.
        if (shot.age >= 2 && step % 3 == 0 && atom.code == air) {
            make_atoms(shot.stats.trail, 1, next, {}, 0.2f);
        }
    }
    const Impact here{shot.position, unit(shot.velocity, {0, -1})};
    ++shot.age;
    if (shot.payload && shot.payload->when == ReleaseTime::timer && shot.age >= whole_ticks(shot.payload->delay)) {
        release(shot, ReleaseTime::timer, here);
        shot.payload.reset();
    }
    if (shot.age >= whole_ticks(shot.stats.life)) {
        dig(shot, shot.position);
        end(shot, here, false);
        return false;
    }
    return true;
}

void ShotSystem::fly_shots() {
    // What these release is added behind them, and first flies in the next tick.
    std::vector<Shot>& shots = world_.state.shots;
    const std::size_t count = shots.size();
    targets_ = count > 0 ? list_targets(world_) : ColliderSet();
    std::size_t kept = 0;
    for (std::size_t index = 0; index < count; ++index) {
        if (Shot shot = std::move(shots[index]); fly(shot)) {
            shots[kept++] = std::move(shot);
        }
    }
    shots.erase(shots.begin() + static_cast<std::ptrdiff_t>(kept), shots.begin() + static_cast<std::ptrdiff_t>(count));
}

} // namespace tickyard::sand
