// How each collider got from where it was at the start of a tick to where it is now.
//
// Locomotion, animations and tweens are motion, at any speed. A script's write of a position could be motion or a jump,
// as when something wraps round the screen. It is taken for motion if it is short, or much like the last tick's.
//
// It keeps a copy of the store from the start of the tick, and a record only of the objects that did more than go
// straight from there. So what stands still costs nothing.
#pragma once

#include "geometry/trail.h"
#include "objects/state.h"

namespace tickyard::objects {

class Trails {
public:
    /// A place on a mover's way through a tick, from its start.
    struct Waypoint {
        float time = 0;
        Vec3 offset;
    };

    Trails(const Store& store, bool flat) : store_(store), flat_(flat) {}

    /// Before anything has moved. In a game's first tick, all that there is has just `appeared`.
    void begin(bool appeared);

    /// Once the scripts have run: takes in what they have made, and decides which of their writes were jumps. One that
    /// is longer than `longest_step` is, unless it goes on from one of the `long_moves`, which this brings up to date.
    void note_scripts(float longest_step, std::vector<LongMove>& long_moves);

    /// It has been put where it is now, and has passed through nothing on the way.
    void note_jump(Id id);

    /// Its own move had these corners, the last of which is its end.
    void note_path(Id id, std::vector<Waypoint> path);

    /// For a player, whom the kind of game moves.
    void add(Trail trail) { others_.push_back(std::move(trail)); }
    std::span<const Trail> added() const { return others_; }

    /// Of all the objects that have moved or jumped so far and are in any of these layers, in order of id.
    std::vector<Trail> so_far(std::uint64_t layers) const;

    /// Before any jump. Nothing if it was not there.
    std::optional<Convex> shape_at_start(Id id) const;

private:
    struct LocalPose {
        Vector position;
        Angles angles;

        bool operator==(const LocalPose&) const = default;
    };

    struct Origin {
        Id parent = 0;
        /// At the start of the tick, and after its last jump.
        LocalPose start;
        LocalPose from;
        bool appeared = false;
        std::span<const Waypoint> path;
    };

    static LocalPose pose_in(const Store& store, const Object& object);
    LocalPose pose_of(const Object& object) const { return pose_in(store_, object); }

    /// Nothing unless it had a collider or children at the start of the tick, or once the scripts had run.
    std::optional<Origin> origin_of(Id id) const;
    /// The same, to be changed. Null for nothing.
    Origin* record_for(Id id);

    /// The objects that may differ from the start of the tick, in order.
    std::vector<Id> changed_ids() const;

    bool has_moved(const Object& object) const;
    Pose pose_at(const Object& object, float time) const;
    Pose pose_at_start(const Object& object) const;
    Convex shape_at(const Object& object, Pose pose) const;
    Trail trail_of(const Object& object, const Collider& now) const;

    const Store& store_;
    bool flat_;
    /// Nothing outside a tick.
    std::optional<Store> start_;
    bool all_appeared_ = false;
    std::map<Id, Origin> records_;
    std::vector<std::vector<Waypoint>> paths_;
    std::vector<Trail> others_;
};

} // namespace tickyard::objects
