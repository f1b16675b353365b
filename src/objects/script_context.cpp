#include "objects/script_context.h"

#include "objects/caches.h"
#include "objects/figure/model_clips.h"

#include <fmt/core.h>

namespace tickyard::objects {

ScriptContext::ScriptContext(Phase of, const LoadedScripts& loaded, ObjectState& game_state, Terrain& ground,
                             Caches& kept, Tick& sink)
    : phase(of), scripts(loaded), state(game_state), store(game_state.objects.store), terrain(ground),
      space(store, ground, scripts.is_flat(), kept.colliders), trails(store, scripts.is_flat()), caches(kept),
      vm(kept.vm), rate(ground.rate()), tick(sink) {}

void ScriptContext::end_turn() {
    space.end_turn();
    store.settle();
}

void ScriptContext::say(Message message) const {
    constexpr std::size_t most = 1000;
    if (tick.messages.size() < most) {
        tick.messages.push_back(std::move(message));
    }
}

void ScriptContext::check_asset(const std::string& name) const {
    if (AssetCache::is_asset(name) && !scripts.assets.knows(name)) {
        say({vm.place(), fmt::format("'{}' was not loaded, so a placeholder stands in for it", name), true,
             "a name that is put together in play needs Preload(name) at the top of a file"});
    }
}

Id ScriptContext::make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings) {
    const Id id = store.make(prototype, name, settings);
    const Object& object = *store.find(id);
    if (object.has(Slot::collider) && !own_shape(store, object, {}, scripts.is_flat()) &&
        std::ranges::none_of(shape_slots, [&](Slot slot) { return object.raw(slot).as<Binding>() != nullptr; })) {
        say({vm.place(), "this collider has no shape, so it touches nothing", true,
             "give it a box, a sphere, a capsule, a cylinder, a hull or, in 3D, a mesh"});
    }
    check_hidden_parts(object);
    check_assets(settings);
    return id;
}

void ScriptContext::check_hidden_parts(const Object& object) const {
    const std::shared_ptr<const Model> model =
        object.raw(Slot::hidden_parts).is_nil() ? nullptr : model_of(store, object);
    for (const std::string& name :
         model ? part_names(store.get(object, Slot::hidden_parts)) : std::vector<std::string>()) {
        node_named(*model, store.text(object, Slot::mesh), name);
    }
}

void ScriptContext::check_assets(std::span<const Setting> settings) const {
    for (const Setting& setting : settings) {
        if (!scripts.catalogue[setting.slot].choices.empty()) {
            check_asset(setting.value.string());
        }
    }
}

void ScriptContext::apply(Id id, std::span<const Setting> settings) {
    check_assets(settings);
    store.apply(id, settings);
    if (std::ranges::count(settings, Slot::hidden_parts, &Setting::slot) > 0) {
        check_hidden_parts(*store.find(id));
    }
}

std::optional<Pose> ScriptContext::pose_of(Id id) const {
    return objects::pose_of(id, store, terrain);
}

const Object* object_of_player(const ObjectState& state, int player) {
    const Store& store = state.objects.store;
    const Object* object = store.find(std::string_view(fmt::format("player{}", player + 1)));
    object = object == nullptr && player == 0 ? store.find(std::string_view("player")) : object;
    const Object* camera = store.find(state.camera);
    return object == nullptr && camera != nullptr && player == 0 ? store.find(store.get(*camera, Slot::follow))
                                                                 : object;
}

std::optional<Pose> pose_of(Id id, const Store& store, const Terrain& terrain) {
    if (const Object* object = store.find(id)) {
        return store.world_pose(*object);
    }
    return id < 0 ? terrain.player_pose(id) : std::nullopt;
}

} // namespace tickyard::objects
