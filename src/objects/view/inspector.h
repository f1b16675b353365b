// Objects as the debug menu shows them.
#pragma once

#include "objects/loaded_scripts.h"
#include "objects/space/terrain.h"
#include "objects/state.h"

namespace tickyard::objects {

/// `Objects`, `Console` and `Variables`, and what they add to `Debug draw`. The pages borrow the rules.
void add_debug_pages(std::vector<DebugPage>& pages, const LoadedScripts& scripts, const ObjectState& state);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const LoadedScripts& scripts, const ObjectState& state,
                       const Terrain& terrain);

std::vector<InspectorEntry> things_in(const Store& store);
std::optional<InspectorDetails> details_of(const LoadedScripts& scripts, const Store& store, Id id);

/// The first collider or mesh along a ray.
std::optional<Pick> pick_object(const LoadedScripts& scripts, const Store& store, Vec3 origin, Vec3 direction);

} // namespace tickyard::objects
