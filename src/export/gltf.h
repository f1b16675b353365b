#pragma once

#include "course/course.h"

namespace tickyard {

/// The bytes of a .glb: a node for each shape with its light baked in and its collision under it, and one for each
/// spawn, goal and object. As glTF has it, y is up and heading 0 faces -z.
std::string gltf_of(const course::Course& course, JobPool& jobs);

} // namespace tickyard
