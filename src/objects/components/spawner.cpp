#include "objects/components/systems.h"

namespace tickyard::objects {
namespace {

Table living_brood(const Store& store, const Object& spawner) {
    Table brood = spawner.raw(Slot::brood).get<Table>();
    std::erase_if(brood.list, [&](const Data& id) { return store.find(id) == nullptr; });
    return brood;
}

/// The ticks between one object and the next. Each is made on the tick nearest to its exact time, so the rate does not
/// drift, and several may share a tick.
std::int64_t wait_after(std::int64_t spawned, double seconds, int rate) {
    const auto due = [&](std::int64_t count) { return std::round(static_cast<double>(count) * seconds * rate); };
    return seconds > 0 ? static_cast<std::int64_t>(std::min(due(spawned + 1) - due(spawned), 1e15)) : 1;
}

/// Returns whether it made one. `ticks` have passed since the last call.
bool run_spawner(ScriptContext& context, Id id, int ticks) {
    Store& store = context.store;
    const Object& spawner = *store.find(id);
    Table brood = living_brood(store, spawner);
    const auto spawned = spawner.raw(Slot::spawned).get<std::int64_t>();
    const auto reached = [&](Slot limit, std::int64_t count) {
        const Data most = store.get(spawner, limit);
        return !most.is_nil() && count >= most.get<std::int64_t>();
    };
    const auto kind = context.scripts.catalogue.templates().find(store.text(spawner, Slot::spawn_template));
    if (const std::string name = store.text(spawner, Slot::spawn_template);
        kind == context.scripts.catalogue.templates().end() && !name.empty()) {
        context.say({context.scripts.guess_place("spawner"),
                     "a spawner waits, since its template '" + name + "' is gone", true,
                     "undo the edit, or start again with F7"});
    }
    if (kind == context.scripts.catalogue.templates().end() || !store.flag(spawner, Slot::spawner_enabled) ||
        reached(Slot::max_alive, std::ssize(brood.list)) || reached(Slot::total, spawned)) {
        return false;
    }
    const std::int64_t waited = spawner.raw(Slot::waited).get<std::int64_t>() + ticks;
    if (waited < wait_after(spawned, store.get(spawner, Slot::every).number(), context.rate)) {
        store.set(id, Slot::waited, waited);
        return false;
    }

    // The template's own pose is taken to be local to the spawner.
    const Pose pose = store.world_pose(spawner);
    const Vector origin = spawner.parent == 0 ? store.vector(spawner, Slot::position) : widen(pose.position);
    const Id made = store.make(kind->second, "", std::array{Setting{Slot::posori, "", true}});
    const Pose own = store.world_pose(*store.find(made));
    if (pose.rotation.w != 1) {
        store.set(made, Slot::orientation, angles_of(pose.rotation * own.rotation));
    }
    store.move_to(made, origin + widen(pose.rotation * own.position));
    brood.list.emplace_back(made);
    store.set(id, Slot::waited, 0);
    store.set(id, Slot::spawned, spawned + 1);
    store.set(id, Slot::brood, std::move(brood));
    return true;
}

} // namespace

void run_spawners(ScriptContext& context) {
    for (const Id id : context.store.ids_with(Slot::spawner)) {
        try {
            constexpr int most_a_tick = 100;
            for (int left = context.store.find(id)->has(Slot::unscaled) ? 1 : context.whole_ticks_passing; left > 0;
                 --left) {
                for (int made = 0; made < most_a_tick && run_spawner(context, id, made == 0 ? 1 : 0);) {
                    ++made;
                }
            }
        } catch (const Error& error) {
            throw Error(context.scripts.guess_place("spawner"),
                        context.store.find(id)->description() + " cannot spawn: " + error.what(), error.hint());
        }
    }
}

void count_spawned(ScriptContext& context) {
    for (const Id id : context.store.ids_with(Slot::spawner)) {
        Table brood = living_brood(context.store, *context.store.find(id));
        context.store.set(id, Slot::alive, brood.list.size());
        context.store.set(id, Slot::brood, std::move(brood));
    }
}

} // namespace tickyard::objects
