#pragma once

#include "assets/asset_cache.h"
#include "objects/model/effect_values.h"

namespace tickyard::objects {

/// What a sprite's properties or a canvas's options ask for, beyond a plain picture.
struct EffectsLook {
    Data blend;
    Data glow;
    Data flash;
    Data flash_colour;
    Data slice;
    Data shader;
    Data uniforms;
};

/// Null if it asks for nothing. `scale` is the sprite's, and `clock` is the game's.
std::shared_ptr<const Effects> effects_of(const EffectsLook& look, Vec2 scale, const AssetCache& assets, double clock);

/// It has no source if the file is missing. The clock is the uniform `time`, unless that is given.
ShaderCall shader_call(const std::string& file, const Data& uniforms, const AssetCache& assets, double clock);

} // namespace tickyard::objects
