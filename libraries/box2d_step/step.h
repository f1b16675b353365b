// One step of a Box2D world that has just been built and will then be thrown away.
//
// b2World::Step keeps a contact for every two fixtures whose fattened boxes meet, since later steps will need it. In a
// heap of broken bodies few of those touch, and walking the rest is nearly all of the work. This step makes a contact
// only for fixtures that touch. It uses Box2D's own collision and solver, on the same contacts in the same order, so
// its result is that of b2World::Step bit for bit.
#pragma once

#include <box2d_maths.h>

#include <box2d/box2d.h>

#include <functional>

namespace tickyard::box2d {

/// `warm_start` is called once the contacts are found, to give their points the impulses of an earlier step.
///
/// The world has no joints, sensors, filters, bullets or kinematic bodies. Nothing in it sleeps, and no static body has
/// a velocity. Its shapes are static edges, which were made first, and polygons with no corner under 30 degrees.
void step_once(b2World& world, float seconds, int velocity_iterations, int position_iterations,
               const std::function<void()>& warm_start);

} // namespace tickyard::box2d
