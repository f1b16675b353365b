#include "sand/script/sand_environment.h"

#include "objects/lua/lua_vm.h"
#include "sand/camera.h"
#include "sand/script/object_bodies.h"
#include "sand/script/sand_api.h"
#include "sand/tick.h"
#include "sim/flat.h"

namespace tickyard::sand {
namespace {

using objects::Slot;

/// Cells from an object's place to the farthest ground that it can meet in a tick.
constexpr int object_reach = 48;

} // namespace

GroundBlocks& SandEnvironment::ground() const {
    if (!ground_) {
        const objects::Store& store = world_.objects().objects.store;
        std::vector<Area> areas;
        store.for_each_with(std::array{Slot::collider, Slot::locomotion}, [&](const objects::Object& object) {
            const Vec3 at = store.world_pose(object).position;
            areas.push_back(Area::about({at.x, at.y}, {}).grown(object_reach));
        });
        ground_.emplace(world_.state.atoms, areas);
    }
    return *ground_;
}

const ColliderSet* SandEnvironment::blocks() const {
    return &ground().colliders();
}

void SandEnvironment::add_blocks_along(const Convex& shape, Vec3 direction, float distance) const {
    ground().add_along(shape, direction, distance);
}

objects::Surface SandEnvironment::surface_of_block(ColliderId block) const {
    const std::string& name = world_.materials()[ground().code_of(block)].name;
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
    std::vector<Collider> colliders;
    colliders.reserve(world_.state.enemies.size() + world_.state.shots.size() + world_.state.blocks.size());
    for (const Enemy& enemy : world_.state.enemies) {
        colliders.push_back({id_of_body(enemy.id), box_of(enemy.body.box.area), objects::npc_layer});
    }
    for (const Shot& shot : world_.state.shots) {
        colliders.push_back({id_of_body(shot.id), sphere_at(in_plane(shot.position), 1), objects::shot_layer});
    }
    for (const Block& block : world_.state.blocks) {
        colliders.push_back({id_of_body(block.id), box_of(block.box.area), objects::item_layer});
    }
    return colliders;
}

std::optional<Pose> SandEnvironment::player_pose(objects::Id id) const {
    const Combatant* character = character_with(id);
    return character != nullptr ? std::optional(Pose{in_plane(character->body.centre())}) : std::nullopt;
}

Combatant* SandEnvironment::character_with(objects::Id id) const {
    if (id < 0 && -id <= std::ssize(world_.state.players)) {
        return &world_.state.players[objects::player_of_id(id)];
    }
    for (std::vector<Enemy>* enemies : {&world_.state.enemies, &world_.fallen}) {
        const auto found = std::ranges::find(*enemies, id, [](const Enemy& each) { return id_of_body(each.id); });
        if (found != enemies->end()) {
            return &*found;
        }
    }
    return nullptr;
}

void SandEnvironment::check_enemies_may_change() const {
    if (shot_ != nullptr) {
        throw Error("nothing can be spawned or removed while a perk's function changes a shot",
                    "do it in the perk's on_impact");
    }
}

bool SandEnvironment::remove_body(objects::Id id) {
    std::vector<Enemy>& enemies = world_.state.enemies;
    const auto found = std::ranges::find(enemies, id, [](const Enemy& each) { return id_of_body(each.id); });
    if (found == enemies.end()) {
        return false;
    }
    check_enemies_may_change();
    enemies.erase(found);
    return true;
}

objects::Data SandEnvironment::player_handle(objects::Id id) const {
    return handle_of(id);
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
    list_obstacles(world_, context.store);
    move_everything(world_, inputs_, context.tick, run_perk, may_paint);
    pass_on_kicks(world_, context);
    for (const Collider& end : players()) {
        const auto start = std::ranges::find(starts, end.id, &Collider::id);
        // A player who has gone further than running or falling allows must have been put there.
        if (start != starts.end() && *start != end &&
            length(end.shape.centre - start->shape.centre) <= 2 * fastest_flight) {
            context.trails.add(Trail::straight(*start, end.shape));
        }
    }
    ground_.reset();
    tell_of_hits(context);
}

} // namespace tickyard::sand
