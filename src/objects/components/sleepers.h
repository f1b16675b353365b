// Lets a mover that is at rest skip its move.
//
// A move depends on the mover's own values, on the level and on what could block it nearby. If it changed nothing in
// one tick, and those are the same in the next, it would change nothing again. So sleep here is only a cache, and no
// part of the state: a mover wakes on exactly the tick that its move would have had an effect.
#pragma once

#include "objects/components/mover.h"

namespace tickyard::objects {

/// All that its last move depended on.
struct Sleeper {
    Id id = 0;
    Hash own = 0;
    const Prototype* prototype = nullptr;
    double dt = 0;
    /// Empty if it has no collider, and so depends on nothing else.
    Bounds reach;
    Hash level = 0;
    Hash neighbours = 0;
    /// The revision of the blocking index at which `neighbours` was last true.
    std::uint64_t revision = 0;
};

/// One tick's pass over the movers, in order of id.
class Sleepers {
public:
    /// The list is the last pass's, and becomes this one's.
    Sleepers(ScriptContext& context, std::vector<Sleeper>& list);

    bool stays_asleep(Id id);

    /// Its move, which was to be this long, has met no wall and has changed nothing.
    void put_to_sleep(const Mover& mover, float wanted);

private:
    Hash level();
    Hash neighbours_in(const Bounds& reach) const;

    ScriptContext& context_;
    std::vector<Sleeper>& now_;
    std::vector<Sleeper> earlier_;
    std::size_t next_ = 0;
    std::optional<Hash> level_;
};

} // namespace tickyard::objects
