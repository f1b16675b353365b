// Where two shapes touch, in 3D.
#pragma once

#include "physics/world.h"

namespace tickyard::physics {

/// Shapes that are this close, in metres, touch. So a contact at rest does not come and go with each rounding.
inline constexpr float contact_margin = 0.01f;

/// Adds up to four contacts, with their points, normals and distances. Both shapes are in the world, and `b` is no
/// triangle.
void collide(const Shape& a, const Shape& b, std::vector<Contact>& contacts);

} // namespace tickyard::physics
