// A world into a save and out again, and into another version of its layout.
#include "core/state_ranges.h"
#include "course/npc_list.h"
#include "course/world.h"
#include "tickyard/core/fields.h"

namespace tickyard::course {
namespace {

bool is_sound(const NpcList& npcs) {
    PersonId last = -most_players;
    for (const Npc& npc : npcs.all) {
        if (npc.id >= std::exchange(last, npc.id) || npc.origin.health < 1) {
            return false;
        }
    }
    return npcs.next_id < last && npcs.next_id > -(PersonId{1} << 40);
}

bool has_sound_camera(const Player& player) {
    return player.camera.sprint >= 0 && player.camera.sprint <= 1;
}

std::string value_in(const Tuning& tuning, std::string_view key) {
    const auto tunable = std::ranges::find(tunables(), key, &Tunable::name);
    return tunable != tunables().end() ? tunable_text(*tunable, tuning) : "";
}

/// Clears what only the other profile uses, in case the save was made with that one.
void adapt_to_profile(Body& body, const Tuning& tuning) {
    if (tuning.profile == Profile::modern) {
        if (body.classic.crossed) {
            body.motion.position = body.visible_feet();
        }
        body.classic = {};
    } else {
        body.modern = {};
        if (!body.motion.grounded && !body.climb && body.classic.air_speed == 0) {
            body.classic.air_speed = body.speed();
        }
    }
}

} // namespace

Value::Map World::save_own() const {
    Value::Map saved = *to_value(state).as<Value::Map>();
    if (simulation() != nullptr) {
        saved.emplace_back("scripted", to_value(scripted));
    }
    set_aside.save_into(saved);
    return saved;
}

void World::hash_own(Hasher& hasher) const {
    hash_into(hasher, state);
    if (simulation() != nullptr) {
        hash_into(hasher, scripted);
    }
}

std::optional<std::size_t> World::own_unshared_bytes(const objects::World* /*earlier*/) const {
    return sizeof(World) + state.players.size() * sizeof(Player) + state.npcs.all.size() * sizeof(Npc);
}

World World::loaded(std::shared_ptr<const Course> course, const Value& saved) {
    CourseState played;
    read_state(played, saved);
    if (played.players.empty() || std::ssize(played.players) > most_players || played.props.size() > most_props ||
        !is_sound(played.npcs) || !std::ranges::all_of(played.players, has_sound_camera)) {
        throw Error("this is not the state of a course being played");
    }
    ScriptedState played_scripts;
    if (const Value* value = saved.child("scripted")) {
        read_state(played_scripts, *value);
    }
    World world(std::move(course), std::move(played), std::move(played_scripts));
    world.set_aside = SetAside(saved);
    world.restore_scripts(saved, world.set_aside, world.scripted.seed, {world.layout().source.name()});
    world.gather_solids();
    spawn_layout_npcs(world.layout(), world.state.npcs, world.tuning(), world.solids());
    return world;
}

World World::carried_into(std::shared_ptr<const Course> course) const {
    CourseState played = state;
    const Layout& edited = course->layout();
    ScriptedState played_scripts = scripted;
    for (SpawnPoint* home : {&played.home, played_scripts.checkpoint ? &*played_scripts.checkpoint : &played.home}) {
        if (const auto spawn = std::ranges::find(edited.spawns, home->name, &Marker::name);
            spawn != edited.spawns.end()) {
            *home = {spawn->name, spawn->at, spawn->heading};
        }
    }
    // What has just been typed into the file wins over what was tried in the menu.
    std::erase_if(played.tweaks, [&](const Tweak& each) {
        return value_in(edited.tuning, each.key) != value_in(layout().tuning, each.key);
    });

    for (Player& player : played.players) {
        player.noclip = player.noclip && tuning_.walks;
    }

    World world(std::move(course), std::move(played), std::move(played_scripts));
    world.set_aside = set_aside;
    world.warnings = warnings;
    if ((simulation() == nullptr) != (world.simulation() == nullptr)) {
        world.restore_scripts(save(), world.set_aside, world.scripted.seed, {edited.source.name()});
    }
    world.carry_scripts(simulation() != nullptr ? *this : world);
    world.gather_solids();
    world.keep_time(tuning_.rate);
    for (Player& player : world.state.players) {
        adapt_to_profile(player.body, world.tuning());
        player.camera.sprint = world.tuning().profile == Profile::modern ? 0 : player.camera.sprint;
        const Vec3 before = player.body.motion.position;
        if (!player.noclip) {
            dig_out(player.body, world.tuning(), world.solids());
        }
        carry(player.camera, player.body.motion.position - before);
    }
    spawn_layout_npcs(edited, world.state.npcs, world.tuning(), world.solids());
    for (Npc& npc : world.state.npcs.all) {
        adapt_to_profile(npc.body, world.tuning());
        dig_out(npc.body, world.tuning(), world.solids());
    }
    return world;
}

} // namespace tickyard::course
