#pragma once

#include "course/course.h"
#include "timeline/run.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickyard::testing {

inline const std::string ground = "box at=0,0,-1 size=400,400,1\n";
inline const std::string modern = "profile modern\n" + ground;
inline const std::string forward = "0 stick left 0 100\n";

/// Throws what it reports, if that has an error.
std::shared_ptr<const course::Course> load(const std::string& layout);

/// The same, as the loader would give it.
LoadedGame loaded(const std::string& layout);

/// Everything that `check` would say.
std::string complaints(const std::string& layout);

InputScript script_of(const std::string& text);

/// A layout played by a script, with the probes of every frame.
class Playtest {
public:
    Playtest(const std::string& layout, const std::string& script, int frames, const Setup& setup = {});

    /// After the last frame. Paths with no dot are player 1's.
    double operator[](const std::string& path) const { return numbers(path).back(); }

    std::vector<double> numbers(const std::string& path) const;
    std::vector<std::string> words(const std::string& path) const;
    double highest(const std::string& path) const { return std::ranges::max(numbers(path)); }
    double lowest(const std::string& path) const { return std::ranges::min(numbers(path)); }
    int frames_of(const std::string& traversal) const {
        return static_cast<int>(std::ranges::count(words("traversal"), traversal));
    }

    const Game& game() const { return *game_; }

private:
    const Value& find(const Value& probes, const std::string& path) const;

    std::vector<Value> frames_;
    std::unique_ptr<Game> game_;
};

} // namespace tickyard::testing
