#pragma once

#include "course/layout/shape_reader.h"

namespace tickyard::course {

/// Gathers what a layout's lines build, for the level or for the part that is being defined, within the limits.
class Assembly {
public:
    /// Reports at the statement if a limit is passed, and then takes nothing more.
    void add(const Building& building, Statement& statement);

    Prefab& level() { return level_; }
    /// The open part, or else the level.
    Prefab& target() { return part_ ? *part_ : level_; }

    bool has_open_part() const { return part_.has_value(); }
    void open_part() { part_.emplace(); }
    Prefab close_part();

    /// Gives each spawn, goal and object that came from a part or a file a name that no other has. A later one gets a
    /// number after its name.
    void finish();

private:
    bool has_room_for(const Building& building, Statement& statement);

    Prefab level_;
    std::optional<Prefab> part_;
    /// What has been placed in the level, and still needs its names.
    Prefab unnamed_;
    /// These count the parts too, so that no chain of them can outgrow the limits.
    std::uint64_t shapes_ = 0;
    std::uint64_t triangles_ = 0;
    std::uint64_t lamps_ = 0;
    std::uint64_t places_ = 0;
    std::uint64_t cut_tests_ = 0;
    std::uint64_t cuts_ = 0;
    bool full_ = false;
};

} // namespace tickyard::course
