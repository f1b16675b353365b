// Targets and fighters.
#pragma once

#include "core/field_list.h"
#include "course/person.h"
#include "tickyard/core/random.h"

#include <vector>

namespace tickyard::course {

/// Written and spawned, of both kinds.
inline constexpr std::size_t most_npcs = 3000;

struct Brain {
    /// It takes on a player who comes near, or anyone who hits it.
    bool engages = true;
    PersonId foe = 0;
    /// A script chose the foe, so no distance is too far.
    bool ordered = false;
    /// Where a script has sent it.
    std::optional<Vec3> goal;

    /// The corners that it has yet to round, the next one last, and the ticks until it looks again.
    std::vector<Vec3> route;
    int replan = 0;
    /// Its last search found no way.
    bool lost = false;
    bool in_reach = false;

    /// The move that it is working towards, or `grab` or `tackle`.
    std::string plan;
    bool started = false;
    /// Ticks until it may press anything, and the share of the time between attacks that has yet to pass.
    int pause = 0;
    float rest = 0;

    TICKYARD_FIELDS(engages, foe, ordered, goal, route, replan, lost, in_reach, plan, started, pause, rest)
};

/// How one begins.
struct NpcSpawn {
    std::string name;
    /// A target, which has no brain.
    bool passive = false;
    /// It comes from a line of the layout.
    bool written = false;
    Vec3 at;
    float heading = 0;
    int health = 0;
    int money = 0;

    bool operator==(const NpcSpawn&) const = default;

    TICKYARD_FIELDS(name, passive, written, at, heading, health, money)
};

struct Npc : Person {
    NpcSpawn origin;
    Brain brain;
    Vec3 colour;
    /// As drawn, against a player.
    float size = 1;

    static void fields(auto& self, auto&& field) {
        Person::fields(self, field);
        field("casting", self.origin);
        field("brain", self.brain);
        field("colour", self.colour);
        field("size", self.size);
    }
};

struct NpcList {
    /// In order of creation, so their ids fall.
    std::vector<Npc> all;
    PersonId next_id = -most_players - 1;
    /// The layout's that have been removed in play, so that a load or an edit does not bring them back.
    std::vector<NpcSpawn> dismissed;
    /// The debug menu's switch, over every brain's own.
    bool engaging = true;
    std::uint64_t seed = 0;
    Random random;

    static void fields(auto& self, auto&& field) {
        field("actors", self.all);
        field("next_id", self.next_id);
        field("dismissed", self.dismissed);
        field("engaging", self.engaging);
        field("seed", self.seed);
        field("random", self.random);
    }
};

} // namespace tickyard::course
