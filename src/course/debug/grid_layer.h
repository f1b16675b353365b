// Debug drawing: what a referee sees.
#pragma once

#include "course/course.h"

namespace tickyard::course {

/// The name of the layer that shows an encoding.
std::string grid_layer(GridEncoding encoding);

/// The cells near the scene's camera and their closed links, for each encoding that the viewer has asked for.
void draw_grid_layers(Scene& scene, const Viewer& viewer, const Course& course);

} // namespace tickyard::course
