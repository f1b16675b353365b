#include "sand/arena/blasts.h"

#include "objects/space/collider.h"
#include "sand/arena/harm.h"
#include "sand/arena/shots.h"
#include "sand/arena/targets.h"
#include "sand/atoms/blast.h"
#include "sim/flat.h"

namespace tickyard::sand {
namespace {

/// Any more in one tick do not go off.
constexpr std::size_t most_blasts = 24;

/// Cells a tick and points of health, at the middle of a blast with a radius of 16.
constexpr float blast_kick = 6;
constexpr float blast_damage = 40;
/// The share of that damage which the shooter and the shooter's friends take.
constexpr float friendly_share = 0.15f;

/// How far a blast pushes and hurts, in radii.
constexpr float kick_reach = 1.5f;

/// The velocity that a blast gives to something whose middle is at a point. It lifts a little, which looks better.
Vec2 kick_at(const Blast& blast, Vec2 point, float own_radius) {
    const Vec2 away = point - blast.at;
    const float nearness = 1 - std::max(length(away) - own_radius, 0.0f) / (kick_reach * blast.radius);
    const Vec2 way = away * (1 / std::max(length(away), 1.0f)) + Vec2{0, -0.4f};
    return way * (std::max(nearness, 0.0f) * blast_kick * std::sqrt(blast.radius / 16) / std::max(length(way), 1.0f));
}

/// The share of a box that a blast reaches, by its top, its middle and its bottom.
float exposure_of(const Box& box, const BlastCover& cover) {
    const Cell middle = cell_at(box.centre());
    const std::array<Cell, 3> parts{{{middle.x, box.area.low.y}, middle, {middle.x, box.area.high.y - 1}}};
    return static_cast<float>(std::ranges::count_if(parts, [&](Cell cell) { return !cover.shield_of(cell); })) / 3;
}

/// A body is no cover for itself.
bool is_exposed(const RigidBody& body, const BlastCover& cover) {
    const std::optional<Cell> shield = cover.shield_of(cell_at(body.position));
    return !shield || body.shape->bitmap.at(BodyFrame(body).to_bitmap(*shield)) != air;
}

/// The atoms that outlast it, and the solid objects that it cannot throw and does not come from inside.
BlastCover cover_of(const World& world, const Blast& blast, float reach, std::span<const Collider* const> targets) {
    const auto covers = [](const Collider* target, Vec2 point) {
        return contact(target->shape, sphere_at(in_plane(point), 0.5f)).has_value();
    };
    const objects::Store& store = world.objects().objects.store;
    std::vector<const Collider*> walls;
    std::ranges::copy_if(targets, std::back_inserter(walls), [&](const Collider* target) {
        return is_solid(*target) && body_of(store, *store.find(target->id)) == nullptr &&
               flat(nearest_in(target->shape, in_plane(blast.at))) != blast.at;
    });
    return {blast.at, reach, world.state.atoms, [&](Cell cell) {
                return outlasts(blast, cell, world.state.atoms, world.materials()) ||
                       std::ranges::any_of(walls, [&](const Collider* each) { return covers(each, cell.centre()); });
            }};
}

void tell_targets(World& world, const Blast& blast, const BlastCover& cover, std::span<const Collider* const> targets) {
    for (const Collider* target : targets) {
        const Vec2 nearest = flat(nearest_in(target->shape, in_plane(blast.at)));
        const float distance = length(nearest - blast.at);
        const Vec2 way = distance > 1e-3f ? (nearest - blast.at) * (1 / distance) : Vec2{0, -1};
        // Just short of it, since it is no cover for itself.
        const Cell outside = cell_at(nearest - way * std::min(distance, 2.0f));
        if (const float strength = length(kick_at(blast, nearest, 0)); strength > 0 && !cover.shield_of(outside)) {
            report(world, {.at = nearest,
                           .way = way,
                           .damage = strength / blast_kick * blast_damage,
                           .is_blast = true,
                           .owner = body_of_owner(blast.owner),
                           .target = target->id,
                           .is_heard = has_on_shot(*target)});
        }
    }
}

void set_off(World& world, const Blast& blast, const ColliderSet& all_targets, Tick& tick) {
    State& state = world.state;
    const float reach = kick_reach * blast.radius + static_cast<float>(character_size.y);
    const std::vector<const Collider*> targets = all_targets.near(sphere_at(in_plane(blast.at), reach).bounds());
    const BlastCover cover = cover_of(world, blast, reach, targets);
    tell_targets(world, blast, cover, targets);
    blast_atoms(blast, cover, state.atoms, state.particles, world.materials(), world.noise());
    for (RigidBody& body : state.rigid.all()) {
        constexpr float heaviest_thrown = 250;
        if (const Vec2 kick = kick_at(blast, body.position, length(body.shape->bitmap.size.corner()) / 2);
            kick != Vec2{} && is_exposed(body, cover)) {
            push(body, body.position + Vec2{kick.x > 0 ? -1.0f : 1.0f, 0},
                 kick * (0.7f * std::min(body.shape->mass, heaviest_thrown)));
        }
    }
    const auto kick_of = [&](const Box& box, float radius) {
        const Vec2 kick = kick_at(blast, box.centre(), radius);
        return kick != Vec2{} ? kick * exposure_of(box, cover) : kick;
    };
    for (std::size_t index = 0; index < world.obstacles.size(); ++index) {
        const Bounds bounds = world.obstacles[index].shape.bounds();
        const Box box{{cell_at(flat(bounds.low)), cell_at(flat(bounds.high)) + Cell{1, 1}}};
        world.obstacle_kicks[index] = world.obstacle_kicks[index] + kick_of(box, length(flat(bounds.size())) / 2);
    }
    for (Block& block : state.blocks) {
        block.box.velocity = within_top_speed(block.box.velocity + kick_of(block.box, 4) * 0.5f);
    }
    for_each_combatant(state, [&](auto& each, std::int32_t id) {
        const Vec2 kick = kick_of(each.body.box, each.body.box.area.size().corner().y / 2);
        const float share = are_foes(world.design(), blast.owner, id) ? 1 : friendly_share;
        harm(world, each, world.creature_of(each),
             {length(kick) / blast_kick * blast_damage * share, kick, blast.owner});
    });
    world.show(Flash::Kind::blast, blast.at, blast.radius);
    play(tick, "explosion", blast.at, std::min(blast.radius / 20, 1.0f), std::clamp(16 / blast.radius, 0.7f, 1.8f));
}

} // namespace

void set_off_blasts(World& world, Tick& tick) {
    world.blasts.resize(std::min(world.blasts.size(), most_blasts));
    const ColliderSet targets = world.blasts.empty() ? ColliderSet() : list_targets(world);
    for (const Blast& blast : world.blasts) {
        set_off(world, blast, targets, tick);
    }
    world.blasts.clear();
    world.state.rigid.take_removals(world.medium());
}

} // namespace tickyard::sand
