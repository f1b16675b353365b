#pragma once

#include "course/world.h"
#include "edit/course/layout_draft.h"

namespace tickyard::edit {

/// What the objects of a layout's lines look like in the game's picture, so that one is picked by what is seen of it.
class ObjectLooks {
public:
    /// Learns which object each line made.
    void follow(const Game& game);

    /// Notes their draws, and takes those that are hidden out of the scene.
    void take_from(Scene& scene, const LayoutDraft& draft);

    bool is_seen(std::size_t line) const;

    /// The first along a ray.
    std::optional<LayoutDraft::Hit> cast(Vec3 origin, Vec3 direction) const;

private:
    /// By id, for each such object and all that hang from it.
    std::map<objects::Id, std::string> names_;
    /// With their lines.
    std::vector<std::pair<std::size_t, Draw>> draws_;
};

} // namespace tickyard::edit
