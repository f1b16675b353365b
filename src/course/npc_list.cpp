#include "course/npc_list.h"

#include "course/movement/mover.h"
#include "tickyard/core/error.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <map>

namespace tickyard::course {
namespace {

constexpr Vec3 target_colour{0.86f, 0.74f, 0.42f};

/// None is a player's. The first is for those in a layout.
constexpr std::array<Vec3, 8> fighter_colours{{{0.85f, 0.2f, 0.2f},
                                               {0.55f, 0.12f, 0.3f},
                                               {0.45f, 0.3f, 0.75f},
                                               {0.1f, 0.5f, 0.48f},
                                               {0.5f, 0.52f, 0.16f},
                                               {0.55f, 0.34f, 0.18f},
                                               {0.95f, 0.55f, 0.6f},
                                               {0.3f, 0.33f, 0.42f}}};

auto identity(const NpcSpawn& origin) {
    return std::pair(origin.passive, origin.name);
}

} // namespace

const Person* find_person(const CourseState& state, PersonId id) {
    if (id < 0 && id >= -std::ssize(state.players)) {
        return &state.players[static_cast<std::size_t>(-1 - id)];
    }
    const auto found = std::ranges::lower_bound(state.npcs.all, id, std::greater(), &Npc::id);
    return found != state.npcs.all.end() && found->id == id ? &*found : nullptr;
}

Person* find_person(CourseState& state, PersonId id) {
    return const_cast<Person*>(find_person(std::as_const(state), id));
}

const Npc* find_npc(const NpcList& npcs, std::string_view name) {
    const Npc* found = nullptr;
    for (const Npc& npc : npcs.all) {
        if (npc.origin.name == name && (found == nullptr || !npc.origin.passive)) {
            found = &npc;
        }
    }
    return found;
}

Npc& add_npc(NpcList& npcs, NpcSpawn origin, const Tuning& tuning, const Solids& solids) {
    if (!origin.written && npcs.all.size() >= most_npcs) {
        throw Error(fmt::format("there are {} targets and fighters already", most_npcs));
    }
    Npc& npc = npcs.all.emplace_back();
    npc.id = npcs.next_id--;
    if (origin.name.empty()) {
        origin.name = fmt::format("{}_{}", origin.passive ? "target" : "fighter", -npc.id - most_players);
    }
    npc.body = spawn_body(origin.at, origin.heading, tuning, solids);
    npc.body.health = static_cast<float>(origin.health);
    npc.fight.money = origin.money;
    npc.colour = origin.passive ? target_colour : fighter_colours.front();
    if (!origin.written && !origin.passive) {
        npc.colour = fighter_colours[npcs.random.next() % fighter_colours.size()];
        npc.size = npcs.random.between(0.9f, 1.1f);
    }
    npc.origin = std::move(origin);
    return npc;
}

std::size_t remove_npcs(NpcList& npcs, FunctionRef<bool(const Npc&)> goes) {
    for (const Npc& npc : npcs.all) {
        if (npc.origin.written && goes(npc)) {
            npcs.dismissed.push_back(npc.origin);
        }
    }
    return std::erase_if(npcs.all, goes);
}

void spawn_layout_npcs(const Layout& layout, NpcList& npcs, const Tuning& tuning, const Solids& solids) {
    std::vector<NpcSpawn> lines;
    std::map<std::pair<bool, std::string>, NpcSpawn> missing;
    for (const bool passive : {true, false}) {
        for (const Marker& line : passive ? layout.targets : layout.fighters) {
            lines.push_back({line.name, passive, true, line.at, line.heading, line.health, line.money});
            missing.emplace(identity(lines.back()), lines.back());
        }
    }
    const auto is_outdated = [&](const NpcSpawn& origin) {
        const auto line = missing.find(identity(origin));
        if (line == missing.end() || line->second != origin) {
            return origin.written;
        }
        missing.erase(line);
        return false;
    };
    std::erase_if(npcs.dismissed, is_outdated);
    std::erase_if(npcs.all, [&](const Npc& npc) { return is_outdated(npc.origin); });
    for (const NpcSpawn& line : lines) {
        if (missing.contains(identity(line))) {
            add_npc(npcs, line, tuning, solids);
        }
    }
}

std::vector<Vec3> places_ahead(const Person& person, std::size_t count, const NpcList& npcs, const Tuning& tuning,
                               const Solids& solids) {
    constexpr int most_rows = 60;
    const float gap = 2 * tuning.radius + 0.5f;
    const Vec3 eye = person.body.visible_feet() + up * 1.5f;
    std::vector<Vec3> places;
    for (int row = 0; row < most_rows && places.size() < count; ++row) {
        const float distance = 3 + gap * static_cast<float>(row);
        const float turn = atan2_degrees(gap, distance);
        // From straight ahead outwards, left and right by turns.
        for (int seat = 0; static_cast<float>(seat) * turn < 150 && places.size() < count; ++seat) {
            const int aside = seat % 2 == 0 ? seat / 2 : -(seat + 1) / 2;
            const Vec3 way = direction_of(person.body.heading + turn * static_cast<float>(aside));
            const std::optional<Hit> floor = solids.cast({eye + way * distance, down, 4});
            const auto is_there = [&](const Npc& other) { return length(other.feet() - floor->point) < 0.7f * gap; };
            if (floor && floor->normal.z > tuning.floor_z() && !solids.blocks({eye, way, distance + tuning.radius}) &&
                std::ranges::none_of(npcs.all, is_there)) {
                places.push_back(floor->point);
            }
        }
    }
    return places;
}

std::string_view state_name(const Person& person, const CourseState& state) {
    if (!person.is_alive()) {
        return "dead";
    }
    const Person* partner = find_person(state, person.fight.partner);
    switch (person.fight.act) {
    case Act::free:
        return partner != nullptr ? "attacking" : (person.body.speed() > 0.05f ? "moving" : "idle");
    case Act::react:
        return "reacting";
    case Act::stun:
        return "stunned";
    case Act::down:
        return "down";
    case Act::rise:
        return "rising";
    case Act::caught:
        if (partner != nullptr && partner->fight.grip == Grip::mount && partner->fight.act != Act::tackle) {
            return "mounted";
        }
        return partner != nullptr && partner->fight.mugging ? "mugged" : "held";
    default:
        return "attacking";
    }
}

} // namespace tickyard::course
