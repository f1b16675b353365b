#pragma once

#include "course/course.h"
#include "course/state.h"

namespace tickyard::course {

std::unique_ptr<Game> start_playing(std::shared_ptr<const Course> course, const Home& home, int players);

/// `old` must have come from one of these two functions.
std::unique_ptr<Game> resume_playing(std::shared_ptr<const Course> course, const Game& old);

std::vector<Control> playing_controls(const Tuning& tuning);

} // namespace tickyard::course
