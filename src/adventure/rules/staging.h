// What takes time: walking, speaking, animations and the camera.
#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

int ticks_in(float seconds);

/// Puts the player at an origin, or else at the room's default place. The caller starts the origin's action.
void enter(World& world, const Room& room, const Element* origin);

/// One who is in another room is there at once.
void walk(World& world, const Element& character, Vec2 to, std::optional<float> then_faces = {});

/// Turns a character now, or at the end of the walk if it is walking.
void face(Person& person, float x);

/// Turns a character towards the place where the player will stand to speak. It does nothing to other elements.
void turn_to_player(World& world, const Element& element);

/// Replaces whatever the speaker is saying.
void say(World& world, const std::string& who, const std::string& text);

void fade(CameraState& camera, float to, int ticks);

/// Whether anything is going on that a `wait` waits for. What loops is not, and nor is a sound.
bool is_staging(const World& world);

/// Moves all of it on by a tick.
void advance_staging(World& world);

} // namespace tickyard::adventure
