// What the state holds of particles. None of them is in it: the view works out where each one is from a seed and an
// age, so a tick costs the same however many there are.
#pragma once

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

    static void fields(auto& self, auto&& field) {
        field("source", self.source);
        field("seed", self.seed);
        field("look", self.look);
        field("from", self.from);
        field("to", self.to);
        field("unscaled", self.unscaled);
        field("start", self.start);
        field("seconds", self.seconds);
        field("life", self.life);
        field("first", self.first);
        field("count", self.count);
    }
};

struct Emissions {
    /// Beyond this many that have ended, the oldest are dropped.
    static constexpr std::size_t most = 10'000;

    /// One for each emitter that is on, in order of id.
    std::vector<Emission> running;
    /// Those whose particles are still to be seen, from the oldest.
    std::vector<Emission> ended;

    static void fields(auto& self, auto&& field) {
        field("running", self.running);
        field("ended", self.ended);
    }
};

/// The properties of `particles` that make up a look.
std::span<const Property> particle_look_properties();

/// One property out of an emission's `look`, or its default.
Data look_value(const Data& look, Slot slot);

} // namespace tickyard::objects
