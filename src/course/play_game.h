#pragma once

#include "course/course.h"
#include "course/state.h"

namespace tickyard::course {

std::unique_ptr<Game> start_playing(std::shared_ptr<const Course> course, const Home& home, const Setup& setup);

std::unique_ptr<Game> restore_playing(std::shared_ptr<const Course> course, const Value& state);

/// `old` must have come from one of these three functions.
std::unique_ptr<Game> resume_playing(std::shared_ptr<const Course> course, const Game& old, int players);

class World;

/// Each is null if the game is not a course being played.
const World* world_of(const Game& game);
const Course* course_of(const Game& game);

std::vector<Control> playing_controls(const Tuning& tuning, bool has_company);

} // namespace tickyard::course
