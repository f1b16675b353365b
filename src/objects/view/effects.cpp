#include "objects/view/effects.h"

#include "objects/view/models.h"

namespace tickyard::objects {

std::shared_ptr<const Effects> effects_of(const EffectsLook& look, Vec2 scale, const AssetCache& assets, double clock) {
    const BlendMode blend = look.blend.is_nil() ? BlendMode::normal : blend_named(look.blend.text());
    if (blend == BlendMode::normal && !look.glow.is_true() && look.flash.number() <= 0 && look.slice.is_nil() &&
        look.shader.is_nil()) {
        return nullptr;
    }
    return std::make_shared<Effects>(
        Effects{.blend = blend,
                .flash = colour_of(look.flash_colour.is_nil() ? Vector{1, 1, 1} : look.flash_colour.get<Vector>(),
                                   look.flash.narrow()),
                .glow = look.glow.is_true(),
                .slice = slice_from(look.slice),
                .slice_scale = {std::abs(scale.x), std::abs(scale.y)},
                .shader = look.shader.is_nil() ? ShaderCall()
                                               : shader_call(look.shader.string(), look.uniforms, assets, clock)});
}

ShaderCall shader_call(const std::string& file, const Data& uniforms, const AssetCache& assets, double clock) {
    ShaderCall call{file, assets.text(file), uniforms_from(uniforms)};
    call.uniforms.push_back({"time", {static_cast<float>(clock)}});
    return call;
}

} // namespace tickyard::objects
