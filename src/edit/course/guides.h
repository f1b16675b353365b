// What a shape means to the player: its sizes, the gap to its neighbour, and whether a jump or a climb gets there.
#pragma once

#include "edit/course/jump_arc.h"
#include "edit/course/layout_draft.h"
#include "sim/lens.h"

namespace tickyard::edit {

/// From the top of one shape to the top of another, where they are nearest as seen from above.
struct Gap {
    Vec3 from;
    Vec3 to;

    float width() const { return length(level(to - from)); }
    float rise() const { return to.z - from.z; }
};

/// Whether it is solid, and the top of its shape is what the player would stand on.
bool has_level_top(const LayoutItem& piece);

/// From the solid shape, of those that do not touch it, that is nearest in distance and in height.
std::optional<Gap> gap_to(const course::Shape& shape, const LayoutDraft& draft);

class Guides {
public:
    explicit Guides(const course::Tuning& tuning) : tuning_(tuning), run_(tuning, false), sprint_(tuning, true) {}

    /// The shape is one of those that are selected.
    void draw(Scene& scene, const Lens& lens, const course::Shape& shape, bool is_stood_on, const LayoutDraft& draft,
              const LayoutDraft::Selection& selection) const;

private:
    void draw_gap(Scene& scene, const Gap& gap) const;
    void draw_heights(Scene& scene, Vec3 foot, float height, bool climbable, Vec3 right) const;

    course::Tuning tuning_;
    JumpArc run_;
    JumpArc sprint_;
};

} // namespace tickyard::edit
