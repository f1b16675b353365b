#include "sand/script/sand_environment.h"

#include "objects/lua/lua_vm.h"
#include "sand/camera.h"
#include "sand/script/sand_api.h"
#include "sand/tick.h"
#include "sim/flat.h"

namespace tickyard::sand {
namespace {

using objects::Slot;

/// Cells from an object's place to the farthest ground that it can meet in a tick.
constexpr int object_reach = 48;

Convex box_of(Area area, float grown = 0) {
    const Vec2 half = area.size().corner() * 0.5f + Vec2{grown, grown};
    return *objects::shape_from(objects::Vector{half.x, half.y, 0}, {}, {}, {{area.centre().x, area.centre().y, 0}},
                                true);
}

} // namespace

void SandEnvironment::add_blocks(Area tile, std::vector<Collider>& colliders) const {
    Bitmap left = Bitmap::filled(tile.size(), air);
    left.area().for_each([&](Cell cell) {
        const Atom atom = world_.state.atoms.at(tile.low + cell);
        left.set(cell, atom.is_ground() ? atom.code : air);
    });
    // Each is as wide as it can be, and then as tall.
    left.area().for_each([&](Cell corner) {
        const Code code = left.at(corner);
        Area block{corner, corner + Cell{0, 1}};
        while (code != air && left.at({block.high.x, corner.y}) == code) {
            ++block.high.x;
        }
        const auto row_matches = [&] {
            bool matches = !block.empty();
            Area{{corner.x, block.high.y}, block.high + Cell{0, 1}}.for_each(
                [&](Cell cell) { matches = matches && left.at(cell) == code; });
            return matches;
        };
        while (row_matches()) {
            ++block.high.y;
        }
        if (!block.empty()) {
            block.for_each([&](Cell cell) { left.set(cell, air); });
            colliders.push_back({std::ssize(block_codes_), box_of(block.moved(tile.low)), objects::level_layers});
            block_codes_.push_back(code);
        }
    });
}

const ColliderSet* SandEnvironment::blocks() const {
    if (blocks_) {
        return &*blocks_;
    }
    const objects::Store& store = world_.objects().objects.store;
    std::set<std::pair<int, int>> tiles;
    store.for_each([&](const objects::Object& object) {
        if (object.has(Slot::collider) || object.has(Slot::locomotion)) {
            const Vec3 at = store.world_pose(object).position;
            const Area near = Area::about({at.x, at.y}, {}).grown(object_reach).within(world_.state.atoms.area());
            // Counted from one tile outside the world, where its walls are.
            const auto tile_of = [](Cell cell) { return Cell{cell.x / tile_side + 1, cell.y / tile_side + 1}; };
            const Area span{tile_of(near.low) - Cell{near.low.x == 0, near.low.y == 0},
                            tile_of(near.high) + Cell{1, 1}};
            (near.empty() ? Area{} : span).for_each([&](Cell tile) { tiles.emplace(tile.y, tile.x); });
        }
    });
    std::vector<Collider> colliders;
    for (const auto& [row, column] : tiles) {
        const Cell high{column * tile_side, row * tile_side};
        add_blocks({high - Cell{tile_side, tile_side}, high}, colliders);
    }
    blocks_.emplace().assign(colliders);
    return &*blocks_;
}

objects::Surface SandEnvironment::surface_of_block(ColliderId block) const {
    const std::string& name = world_.materials()[block_codes_[static_cast<std::size_t>(block)]].name;
    return {name.empty() ? std::nullopt : std::optional(name)};
}

std::vector<Collider> SandEnvironment::players() const {
    // A little larger than they are, so that what they stand against also touches them.
    constexpr float reach = 0.25f;
    std::vector<Collider> colliders;
    for (std::size_t index = 0; index < world_.state.players.size(); ++index) {
        if (const Player& player = world_.state.players[index]; player.is_in_play()) {
            colliders.push_back(
                {objects::id_of_player(index), box_of(player.body.box.area, reach), objects::player_layer});
        }
    }
    return colliders;
}

std::vector<Collider> SandEnvironment::other_bodies() const {
    const auto id_of = [](std::uint32_t own) { return -most_players - objects::Id{own}; };
    std::vector<Collider> colliders;
    colliders.reserve(world_.state.enemies.size() + world_.state.shots.size() + world_.state.blocks.size());
    for (const Enemy& enemy : world_.state.enemies) {
        colliders.push_back({id_of(enemy.id), box_of(enemy.body.box.area), objects::npc_layer});
    }
    for (const Shot& shot : world_.state.shots) {
        colliders.push_back({id_of(shot.id), sphere_at(in_plane(shot.position), 1), objects::shot_layer});
    }
    for (const Block& block : world_.state.blocks) {
        colliders.push_back({id_of(block.id), box_of(block.box.area), objects::item_layer});
    }
    return colliders;
}

std::optional<Pose> SandEnvironment::player_pose(objects::Id id) const {
    if (id >= 0 || -id > std::ssize(world_.state.players)) {
        return std::nullopt;
    }
    const Vec2 at = world_.state.players[objects::player_of_id(id)].body.centre();
    return Pose{{at.x, at.y, 0}};
}

objects::Data SandEnvironment::player_handle(objects::Id id) const {
    return objects::Handle{&player_class(), id};
}

Camera SandEnvironment::camera(const objects::ScriptContext& /*context*/, int /*player*/) const {
    return camera_of(world_);
}

void SandEnvironment::populate(objects::ScriptContext& context) {
    context.state.start.level = world_.level().name;
    for (const ThingSpawn& line : world_.level().things) {
        if (line.kind != ThingKind::object) {
            continue;
        }
        const objects::Prototype& prototype = context.scripts.catalogue.template_named(line.template_name);
        std::vector<objects::Setting> settings{{Slot::posori, "", true},
                                               {Slot::position, "", Vec3{line.at.x, line.at.y, 0}}};
        settings.insert(settings.end(), line.settings.begin(), line.settings.end());
        if (line.size != Cell{} && !prototype.has_shape()) {
            settings.push_back({Slot::box, "", Vec3{line.size.corner().x, line.size.corner().y, 0} / 2});
        }
        context.make(prototype, line.name, settings);
    }
}

void SandEnvironment::move(objects::ScriptContext& context) {
    const auto run_perk = [&](const Perk& perk, int level, Stats& stats) {
        shot_ = &stats;
        context.vm.call_function(perk.lua, objects::Handle{&shot_class(), level});
        shot_ = nullptr;
    };
    const auto may_paint = [&](std::size_t seat, Code code) {
        using objects::Data;
        const Brush& brush = world_.state.brushes[seat];
        const std::array<Data, 4> arguments{Data(code == air ? "air" : world_.materials()[code].name),
                                            Data(Vec3{brush.at.x, brush.at.y, 0}), Data(brush.radius),
                                            Data(static_cast<int>(seat) + 1)};
        return std::ranges::count(context.vm.call("on_paint", arguments, true), Data(false)) == 0;
    };
    const std::vector<Collider> starts = players();
    move_everything(world_, inputs_, context.tick, run_perk, may_paint);
    for (const Collider& end : players()) {
        const auto start = std::ranges::find(starts, end.id, &Collider::id);
        // A player who has gone further than running or falling allows must have been put there.
        if (start != starts.end() && *start != end &&
            length(end.shape.centre - start->shape.centre) <= 2 * fastest_flight) {
            context.trails.add(Trail::straight(*start, end.shape));
        }
    }
    blocks_.reset();
    block_codes_.clear();
}

} // namespace tickyard::sand
