// The ways in which a script may write a blend mode, the borders of a nine-slice and a shader's uniforms.
#pragma once

#include "objects/model/types.h"
#include "tickyard/sim/scene.h"

namespace tickyard::objects {

/// In the order of `BlendMode`.
inline constexpr std::array<std::string_view, 4> blend_names{"normal", "add", "multiply", "screen"};

/// Anything else is normal.
BlendMode blend_named(std::string_view name);

/// From one number, two for across and down, or four from the left going clockwise. Nil gives zeros. This and the next
/// throw an Error if the value will not do.
std::array<float, 4> slice_from(const Data& value);

/// From a table of names, each with a number, a truth, a colour, a vector or up to four numbers.
std::vector<ShaderCall::Uniform> uniforms_from(const Data& table);

} // namespace tickyard::objects
