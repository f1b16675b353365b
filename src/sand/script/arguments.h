// What the parts of the sand API share: between a script's values and the level's.
#pragma once

#include "objects/lua/lua_vm.h"
#include "sand/script/sand_api.h"
#include "sand/script/sand_environment.h"

namespace tickyard::sand {

using objects::Arguments;
using objects::Class;
using objects::Data;
using objects::Field;
using objects::Id;
using objects::Member;
using objects::required;
using objects::ScriptContext;
using objects::Type;
using objects::When;
using objects::within;

inline World& world_of(ScriptContext& context) {
    return dynamic_cast<SandEnvironment&>(context.terrain).world();
}

inline Vec2 point_of(const Data& vector) {
    const Vec3 point = vector.get<objects::Vector>().narrow();
    return {point.x, point.y};
}

inline Data data_of(Vec2 point) {
    return Vec3{point.x, point.y, 0};
}

inline Code code_of(ScriptContext& context, const Data& name) {
    return world_of(context).materials().named(name.text());
}

inline Data name_of(ScriptContext& context, Code code) {
    return code == air ? Data() : Data(code == wall ? "edge" : world_of(context).materials()[code].name);
}

/// Work on cells counts against the script's budget, so that no loop of it can hang a tick.
inline Area charged(ScriptContext& context, Area area) {
    const Area part = area.within(world_of(context).state.atoms.area());
    context.vm.charge(part.empty() ? 0 : std::int64_t{part.size().x} * part.size().y / 4);
    return part;
}

inline Field place(std::string name, std::string help = {}) {
    return within(required(std::move(name), Type::vector, std::move(help)), -1e5, 1e5);
}

} // namespace tickyard::sand
