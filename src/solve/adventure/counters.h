#pragma once

#include "adventure/story/story.h"
#include "solve/solve.h"

namespace tickyard::solve {

/// An integer that only grows acts the same at every value past the greatest that it is compared with, and so does one
/// that only shrinks. Counting those as one keeps a search finite.
class Counters {
public:
    Counters(const adventure::Story& story, const Options& options);

    /// The value that stands for all that act as this one does. Any other element's is itself.
    std::int64_t canonical_value(std::size_t element, std::int64_t value) const;

    /// The integers that go both up and down, and so may take endlessly many values.
    std::vector<std::size_t> unbounded() const;

private:
    struct Use {
        bool grows = false;
        bool shrinks = false;
        /// The range of its first value and of the numbers that it is compared with.
        std::int64_t least = 0;
        std::int64_t most = 0;
        /// A script may compare it with anything.
        bool is_scripted = false;
    };

    void compare(std::string_view id, std::int64_t number);
    void note(const adventure::Conditions& conditions);
    void note(const adventure::Step& step);
    void note(const std::vector<adventure::DialogLine>& lines);
    void note(const adventure::Element& element);

    const adventure::Story& story_;
    /// For each of the story's elements.
    std::vector<Use> uses_;
};

} // namespace tickyard::solve
