// A world into a save and out again.
#include "core/state_ranges.h"
#include "sand/bodies/islands.h"
#include "sand/camera.h"
#include "sand/world.h"
#include "tickyard/core/fields.h"

namespace tickyard::sand {

Value::Map World::save_own() const {
    Value::Map saved = *to_value(state).as<Value::Map>();
    saved.emplace_back("materials", code_table());
    saved.emplace_back("large_islands_anchored", true);
    lost_materials.save_into(saved, "lost_materials");
    other_versions.save_into(saved, "other_versions");
    return saved;
}

std::optional<std::size_t> World::own_unshared_bytes(const objects::World* earlier) const {
    const auto* then = dynamic_cast<const World*>(earlier);
    std::size_t bytes = sizeof(World) + state.atoms.unshared_bytes(then != nullptr ? then->state.atoms : Atoms()) +
                        state.particles.size() * sizeof(Particle) + state.shots.size() * sizeof(Shot) +
                        state.enemies.size() * sizeof(Enemy);
    const std::span<const RigidBody> old_bodies =
        then != nullptr ? then->state.rigid.all() : std::span<const RigidBody>();
    for (const RigidBody& body : state.rigid.all()) {
        const auto old = std::ranges::lower_bound(old_bodies, body.id, {}, &RigidBody::id);
        const bool shared = old != old_bodies.end() && old->shape.shape == body.shape.shape;
        bytes += sizeof(RigidBody) + (shared ? 0 : body.shape->bitmap.codes.size());
    }
    return bytes;
}

void World::check_ranges() const {
    const Area room = state.atoms.area().grown(largest_side);
    const auto is_near = [&](Vec2 point) { return room.holds(cell_at(point)); };
    const auto fits = [&](const Box& box, Cell size) {
        return room.holds(box.area.low) && box.area.high == box.area.low + size && length(box.remainder) < 1 &&
               within_top_speed(box.velocity) == box.velocity;
    };
    const auto counts = [](auto... numbers) { return ((numbers >= 0 && numbers < 2'000'000'000) && ...); };
    const auto brush_fits = [&](const Brush& brush) {
        return is_near(brush.at) && brush.radius >= 0 && brush.radius < 100;
    };
    const auto can_fight = [&](const Combatant& each) {
        const Cell size = each.body.box.area.size();
        const bool has_size = std::min(size.x, size.y) >= 2 && std::max(size.x, size.y) <= largest_character;
        return has_size && fits(each.body.box, size) && length(each.aim) < 2 && each.loadout.is_sound() &&
               counts(each.body.coyote, each.body.jump_wanted) && each.stride >= 0 && each.stride < 1e9f;
    };
    const auto can_play = [&](const Player& each) {
        return can_fight(each) && counts(each.dead_ticks) && each.on_arrival.is_sound();
    };
    const auto can_chase = [&](const Enemy& each) {
        return can_fight(each) && is_near(each.quarry) && counts(each.id);
    };
    const auto can_fly = [&](Shot shot) {
        const Hash before = hash_of(shot.stats);
        confine(shot.stats);
        return is_near(shot.position) && length(shot.velocity) < 2 * fastest_flight && counts(shot.age) &&
               hash_of(shot.stats) == before &&
               (!shot.payload || (shot.payload->perks.size() <= perk_slots && std::abs(shot.payload->delay) <= 10));
    };
    const auto can_fire = [&](const Order& order) {
        return is_near(order.from) && length(order.way) < 2 && Loadout{{order.weapon}}.is_sound();
    };
    const auto is_place = [&](const Area& area) { return room.holds(area.low) && room.holds(area.high); };
    const bool fine =
        std::ranges::all_of(state.orders, can_fire) && std::ranges::all_of(state.exits, is_place) &&
        !state.atoms.area().empty() && counts(state.tick, state.earlier_ticks) && is_near(state.camera) &&
        state.zoom >= widest_zoom && state.zoom <= 1 &&
        std::ranges::all_of(state.particles, [&](const Particle& each) { return is_near(each.position); }) &&
        std::ranges::all_of(state.emitted, counts) &&
        std::ranges::all_of(state.blocks, [&](const Block& block) { return fits(block.box, size_of(block.kind)); }) &&
        std::ranges::all_of(state.brushes, brush_fits) && std::ranges::all_of(state.players, can_play) &&
        std::ranges::all_of(state.enemies, can_chase) && std::ranges::all_of(state.shots, can_fly);
    if (!fine) {
        throw Error("this is not the state of a sand level");
    }
}

void World::load(const Value& saved) {
    World loaded(design_, seats_);
    read_state(loaded.state, saved);
    const Value* codes = saved.child("materials");
    if (codes == nullptr || codes->as<Value::Map>() == nullptr) {
        throw Error("this is not the state of a sand level");
    }
    loaded.check_ranges();
    loaded.level_ = design_->names_its_levels() ? design_->level_named(loaded.state.level) : 0;
    loaded.lost_materials = SetAside(saved, "lost_materials");
    loaded.other_versions = SetAside(saved, "other_versions");
    loaded.adopt_codes(*codes->as<Value::Map>());
    loaded.check_ranges();
    if (saved.child("large_islands_anchored") == nullptr) {
        // In the first saves an island of this size floated with no anchor.
        anchor_islands(loaded.state.atoms, 4096);
    }
    loaded.state.emitted.resize(loaded.level().emitters.size());
    loaded.seat_players();
    loaded.fit_to_types();
    loaded.restore_scripts(saved, loaded.other_versions, loaded.state.seed, {design_->title});
    *this = std::move(loaded);
}

} // namespace tickyard::sand
