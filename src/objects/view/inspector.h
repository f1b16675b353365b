// Objects as the debug menu shows them.
#pragma once

#include "objects/rules.h"
#include "objects/state.h"

namespace tickyard::objects {

/// `Objects`, `Console` and `Variables`, and what they add to `Debug draw`. The pages borrow the rules.
void add_debug_pages(std::vector<DebugPage>& pages, const Rules& rules, const ObjectState& state);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const Rules& rules, const ObjectState& state);

std::vector<Thing> things_in(const Store& store);
std::optional<ThingDetails> details_of(const Rules& rules, const Store& store, Id id);

/// The first collider or mesh along a ray.
std::optional<Pick> pick_object(const Rules& rules, const Store& store, Vec3 origin, Vec3 direction);

} // namespace tickyard::objects
