// The two solvers, and what they share.
#pragma once

#include "core/hash_mixing.h"
#include "physics/world.h"

namespace tickyard::physics {

/// In the body that a wheel is joined to, in 3D. A wheel that turns about it rolls towards +y.
inline constexpr Vec3 axle{-1, 0, 0};

/// Where in `Joint::impulses` both solvers keep a motor's.
inline constexpr std::size_t motor_slot = 0;

/// These move only the dynamic bodies.
void step_2d(World& world, float seconds, ContactFilter filter);
void step_3d(World& world, float seconds, ContactFilter filter);

/// The rounds that a solver takes. Each passes a load on by about one body, so tall stacks and long chains need many. A
/// few bodies can afford those, and a great many get `least`.
int iterations_for(const World& world, int least);

/// From two shapes' keys.
constexpr Hash key_of(Hash a, Hash b) {
    return mix_bits(mix_bits(a) + b);
}

/// Makes a manifold of the contacts from `first` on, which need only their keys, points, normals and distances.
void add_manifold(World& world, std::uint32_t a, std::uint32_t b, std::size_t first);

/// Gives the world's contacts the impulses of the `last` ones, and decides which manifolds hold.
void prepare_contacts(World& world, std::span<const Contact> last, float seconds, ContactFilter filter);

float friction_between(const Shape& a, const Shape& b);

/// The closing speed below which two bodies do not bounce. It is more than their gravity adds in a step.
float bounce_threshold(const World& world, const Manifold& manifold, float seconds);

} // namespace tickyard::physics
