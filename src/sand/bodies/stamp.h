// What a rigid body and the grid do to each other.
#pragma once

#include "geometry/collider_set.h"
#include "sand/atoms/particles.h"
#include "sand/bodies/rigid_body.h"

namespace tickyard::sand {

/// The grid, and what goes with it in one tick.
struct GridContext {
    Atoms& atoms;
    Particles& particles;
    const Materials& materials;
    Noise noise;
    /// The rigid bodies of scripts' objects, which are not in the grid.
    std::span<const Collider> obstacles;
};

/// Takes a body's stamp out of the grid, and returns the cells that the stamp had.
Footprint unstamp(Footprint footprint, Atoms& atoms);

/// Puts a body into the grid. What was there goes round it into the `vacated` cells, or splashes.
void stamp(const RigidBody& body, const Footprint& vacated, const GridContext& context);

/// Liquid does not rise by itself, so floating bodies would dam a pool. This passes some of it under one, from where
/// the surface is higher to where it is lower. Returns whether there was any to pass.
bool equalise_liquid(const RigidBody& body, const GridContext& context);

/// A tick's buoyancy and drag, and the weight of the powder on it. One that is deep in the ground is held there.
void apply_atom_forces(RigidBody& body, const Footprint& footprint, const Atoms& atoms, const Materials& materials);

/// A hash of where there is ground and liquid round the body.
Hash surroundings_of(const RigidBody& body, const Atoms& atoms);

/// How far beyond the body's bounds `surroundings_of` looks, in cells.
inline constexpr int surroundings_reach = 2;

} // namespace tickyard::sand
