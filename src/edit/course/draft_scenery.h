#pragma once

#include "course/course.h"
#include "edit/course/layout_draft.h"

namespace tickyard::edit {

/// A draft's shapes with no shadows. They are kept in small lots, and a change makes again only its own lot, so it
/// shows in the same frame however large the layout is.
class DraftScenery {
public:
    /// What is selected has lots of its own, since that is what will change.
    void update(const LayoutDraft& draft, const LayoutDraft::Selection& selection, const Atmosphere& atmosphere);

    /// In place of the course's own, whose pictures it uses.
    void draw(Scene& scene, const course::Course& course) const;

private:
    /// By the hash of what is in each.
    std::map<Hash, std::vector<course::Batch>> lots_;
    std::vector<Light> lamps_;
};

} // namespace tickyard::edit
