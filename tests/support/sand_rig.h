#pragma once

#include "sand/world.h"
#include "support/lua_rig.h"

namespace tickyard::testing {

inline const std::string floor_of_metal = "fill: [{material: metal, rect: [0, 110, 200, 10]}]\n";

inline Folder sand_files(const std::string& body, const std::string& size = "200, 120") {
    return {{"game.yaml", "kind: sand\nsize: [" + size + "]\n" + body}};
}

/// With no sync test, for the long runs.
inline LuaRig sand_rig(const std::string& body, const std::string& script = "", const std::string& size = "200, 120",
                       const Setup& setup = {}) {
    return LuaRig(sand_files(body, size), script, setup, false);
}

inline const sand::World& world_of(LuaRig& rig) {
    return *sand::World::in(rig.run().game());
}

/// One of the table's, or air.
inline sand::Code random_code(const sand::Materials& materials, Random& random) {
    const int place = random.whole(-4, static_cast<int>(materials.all().size()) - 1);
    return place < 0 ? sand::air : materials.all()[static_cast<std::size_t>(place)].code;
}

} // namespace tickyard::testing
