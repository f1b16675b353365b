#pragma once

#include "objects/script_context.h"

namespace tickyard::objects {

/// What has touched what in one tick: at its end, or at any moment on the way there.
class TouchTracker {
public:
    /// `trails` has one for each collider that has moved.
    TouchTracker(ScriptContext& context, std::vector<Trail> trails);

    /// Of the objects with a component, with colliders in any of `layers`. What was met on the way comes first, in the
    /// order that it was met, and has no depth if the two have parted again.
    std::vector<ColliderContact> touches_of(Slot component, std::uint64_t layers) const;

private:
    struct Passage {
        float time = 0;
        ColliderContact contact;
    };

    const Trail* trail_of(Id id) const;
    bool is_stopped_by(const Trail& mover, const Trail& other) const;
    void add_passage(const Trail& a, const Trail& b, std::vector<Passage>& tracker) const;
    std::vector<Passage> passages_of(std::span<const ContactOwner> listeners, std::uint64_t layers) const;

    ScriptContext& context_;
    /// In order of id.
    std::vector<Trail> trails_;
    /// Of all that each of those has swept through.
    BoxTree swept_;
};

} // namespace tickyard::objects
