#include "objects/map/map_view.h"

#include "sim/flat.h"

namespace tickyard::objects {

void draw_map(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, MapSide side) {
    if (const MapLevel* map = scripts.maps.find(state.map)) {
        std::ranges::copy_if(side == MapSide::behind ? map->behind : map->in_front, std::back_inserter(scene.sprites),
                             [&](const Panel& tile) { return in_sight(tile, scene.camera); });
    }
}

} // namespace tickyard::objects
