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
#include <vector>

namespace tickyard::box2d {

/// `warm_start` is called once the contacts are found, to give their points the impulses of an earlier step. It may
/// also disable some.
///
/// The world has no sensors, filters, chains, bullets or kinematic bodies, and nothing in it sleeps. A static body with
/// a velocity pushes as a kinematic one would, but stays where it is. It does not have both edges and circles.
///
/// With `continuous` collision, it has no joints and no such body. Its shapes are then static edges, which were made
/// first, and polygons with no corner under 30 degrees.
void step_once(b2World& world, float seconds, int velocity_iterations, int position_iterations, bool continuous,
               const std::function<void()>& warm_start);

/// Where a joint keeps the impulses that it starts a step from. A motor's is the first.
std::vector<float*> impulses_of(b2Joint& joint);

} // namespace tickyard::box2d
