// What the state holds of particles. None of them is in it: the view works out where each one is from a seed and an
// age, so a tick costs the same however many there are.
#pragma once

#include "core/field_list.h"
#include "objects/components/components.h"
#include "objects/model/data_value.h"

namespace tickyard::objects {

/// Particles that are born at an even pace along a straight line. A burst takes no time. An emitter starts another
/// emission as it moves or changes, which is how it leaves a trail and how its particles outlive it.
struct Emission {
    /// The emitter; 0 for a burst.
    Id source = 0;
    std::uint64_t seed = 0;
    /// A table of the properties of `particles` that are not at their defaults.
    SavedData look;
    Vec3 from;
    Vec3 to;
    /// Whether its times are by the real clock, or by the game's.
    bool unscaled = false;
    double start = 0;
    double seconds = 0;
    /// The longest that one of them lasts.
    double life = 0;
    /// Its particles are the whole numbers from `first`, up to but not including `first + count`.
    double first = 0;
    double count = 0;

    TICKYARD_FIELDS(source, seed, look, from, to, unscaled, start, seconds, life, first, count)
};

struct Emissions {
    /// Beyond this many that have ended, the oldest are dropped.
    static constexpr std::size_t most = 10'000;

    /// One for each emitter that is on, in order of id.
    std::vector<Emission> running;
    /// Those whose particles are still to be seen, from the oldest.
    std::vector<Emission> ended;

    TICKYARD_FIELDS(running, ended)
};

/// The properties of `particles` that make up a look.
std::span<const Property> particle_look_properties();

/// One property out of an emission's `look`, or its default.
Data look_value(const Data& look, Slot slot);

} // namespace tickyard::objects
