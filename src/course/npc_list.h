// Making, finding and removing targets and fighters.
#pragma once

#include "core/function_ref.h"
#include "course/layout/layout.h"
#include "course/state.h"

namespace tickyard::course {

/// Null if there is none.
const Person* find_person(const CourseState& state, PersonId id);
Person* find_person(CourseState& state, PersonId id);
/// A fighter comes before a target of the same name.
const Npc* find_npc(const NpcList& npcs, std::string_view name);

/// Drops it onto the ground. One with no name is given one. Throws an Error if there are too many.
Npc& add_npc(NpcList& npcs, NpcSpawn origin, const Tuning& tuning, const Solids& solids);

/// Returns how many went.
std::size_t remove_npcs(NpcList& npcs, FunctionRef<bool(const Npc&)> goes);

/// Brings it into line with a layout: a new line's appears, an edited one's starts again, and a deleted one's goes.
void spawn_layout_npcs(const Layout& layout, NpcList& npcs, const Tuning& tuning, const Solids& solids);

/// Up to `count` free places to stand, nearest first, ahead of someone.
std::vector<Vec3> places_ahead(const Person& person, std::size_t count, const NpcList& npcs, const Tuning& tuning,
                               const Solids& solids);

/// One of `state_names`.
std::string_view state_name(const Person& person, const CourseState& state);

inline constexpr std::array<std::string_view, 11> state_names{
    "idle", "moving", "attacking", "reacting", "stunned", "held", "mounted", "mugged", "down", "rising", "dead"};

} // namespace tickyard::course
