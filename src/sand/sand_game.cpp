#include "sand/sand_game.h"

#include "objects/view/inspector.h"
#include "objects/view/object_view.h"
#include "sand/camera.h"
#include "sand/probes.h"
#include "sand/script/sand_stage.h"
#include "sand/tick.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// As if the picture began so far below its top.
void keep_below(Overlay& hud, float top) {
    const auto lower = [top](auto& item) { item.at.offset.y += top * (1 - item.at.anchor.y); };
    std::ranges::for_each(hud.panels, lower);
    std::ranges::for_each(hud.texts, lower);
}

} // namespace

void SandGame::step(std::span<const Input> inputs, Tick& tick) {
    step_world(world_, inputs, tick);
}

void SandGame::view(Scene& scene, const Viewer& viewer) const {
    scene.camera = camera_of(world_);
    scene.atmosphere.sky = {0.03f, 0.03f, 0.05f};
    draw_world(scene, viewer, world_);
    draw_debug_layers(scene, viewer, world_);
    if (const std::optional<objects::Simulation>& script = world_.script) {
        draw_objects(scene, script->rules(), script->state(), objects::Terrain(), false);
        draw_debug_layers(scene, viewer, script->rules(), script->state());
    }
    draw_hud(scene, world_);
    draw_script(scene, viewer);
}

void SandGame::rehearse_view() const {
    Scene unseen;
    draw_script(unseen, {});
}

void SandGame::draw_script(Scene& scene, const Viewer& viewer) const {
    if (world_.script && world_.script->rules().mentions("draw")) {
        World copy = world_;
        SandStage stage(copy);
        const std::size_t first = scene.overlays.size();
        copy.script->draw(scene, viewer, stage);
        for (Overlay& hud : std::span(scene.overlays).subspan(first)) {
            keep_below(hud, palette_height(world_));
        }
    }
}

std::optional<Value> SandGame::probe(std::string_view path) const {
    return probe_world(world_, path);
}

std::vector<std::string> SandGame::probe_choices(std::string_view path) const {
    return sand::probe_choices(world_, path);
}

std::optional<std::size_t> SandGame::bytes_beyond(const Game& earlier) const {
    const auto* same_kind = dynamic_cast<const SandGame*>(&earlier.current_level());
    const World* then = same_kind != nullptr ? &same_kind->world_ : nullptr;
    const State& state = world_.state;
    std::size_t bytes = sizeof(World) + state.atoms.bytes_beyond(then != nullptr ? then->state.atoms : Atoms()) +
                        state.particles.size() * sizeof(Particle) + state.shots.size() * sizeof(Shot) +
                        state.enemies.size() * sizeof(Enemy);
    const std::span<const RigidBody> old_bodies =
        then != nullptr ? then->state.rigid.all() : std::span<const RigidBody>();
    for (const RigidBody& body : state.rigid.all()) {
        const auto old = std::ranges::lower_bound(old_bodies, body.id, {}, &RigidBody::id);
        const bool shared = old != old_bodies.end() && old->shape.shape == body.shape.shape;
        bytes += sizeof(RigidBody) + (shared ? 0 : body.shape->bitmap.codes.size());
    }
    return bytes + (world_.script
                        ? world_.script->bytes_beyond(then != nullptr && then->script ? &*then->script : nullptr)
                        : 0);
}

void SandGame::set_saved(const Value& saved) {
    if (world_.script) {
        world_.script->set_saved(saved);
    }
}

std::string SandGame::summary() const {
    return summary_of(world_);
}

const ScriptVariables* SandGame::variables() const {
    return world_.script ? &*world_.script : nullptr;
}

Vec2 SandGame::bearing(int player, Vec2 point) const {
    const Vec3 from = position(player).value_or(Vec3{});
    // A character can only walk, so it has arrived when it is above or below the point.
    return {point.x - from.x, world_.is_sandbox() ? from.y - point.y : 0};
}

std::vector<DebugPage> SandGame::debug_pages(int player) const {
    std::vector<DebugPage> pages = debug_pages_of(world_, static_cast<std::size_t>(player));
    if (world_.script) {
        objects::add_debug_pages(pages, world_.script->rules(), world_.script->state());
    }
    return pages;
}

std::optional<Vec3> SandGame::position(int player) const {
    const State& state = world_.state;
    const auto seat = static_cast<std::size_t>(player);
    if (seat >= std::max(state.players.size(), state.brushes.size())) {
        return std::nullopt;
    }
    const Vec2 at = world_.is_sandbox() ? state.brushes[seat].at : state.players[seat].body.centre();
    return Vec3{at.x, at.y, 0};
}

std::optional<Pick> SandGame::pick(Vec3 origin, Vec3 direction) const {
    const std::optional<Pick> object =
        world_.script ? pick_object(world_.script->rules(), world_.script->store(), origin, direction) : std::nullopt;
    return object ? object : pick_atom(world_, {origin.x, origin.y});
}

std::vector<Thing> SandGame::things() const {
    return world_.script ? things_in(world_.script->store()) : std::vector<Thing>();
}

std::optional<ThingDetails> SandGame::details(std::int64_t thing) const {
    return world_.script ? details_of(world_.script->rules(), world_.script->store(), thing) : std::nullopt;
}

std::vector<std::string> SandGame::probes_to_expect() const {
    return sand::probes_to_expect(world_);
}

} // namespace tickyard::sand
