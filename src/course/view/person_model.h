// A player or a fighter who is drawn as a model. The pose follows from the state that a mannequin's does, so a model
// adds none, and changes nothing of how a course plays.
#pragma once

#include "course/world.h"

namespace tickyard::course {

/// Null for one who has no `model=`.
const Look* look_of(const Person& person, const Layout& layout);

/// Whether a model is still playing the clip that a script gave it.
bool is_acting(const Player& player, const World& world);

struct PosedPerson {
    ModelPose pose;
    Transform placed;
};

/// The look must have its model.
PosedPerson pose_person(const Person& person, const Look& look, const World& world);

} // namespace tickyard::course
