#pragma once

#include "adventure/story/step.h"
#include "core/files.h"
#include "tickyard/core/error.h"
#include "tickyard/sim/scene.h"

#include <mutex>

namespace tickyard::adventure {

/// A story's pictures and sounds, by their paths. Each is read when it is first seen or heard, and let go when another
/// room comes into view. No tick depends on one. Any thread may ask.
class Gallery {
public:
    void add(const std::string& path, LazyFile file, Spot spot) { files_.emplace(path, Entry(std::move(file), spot)); }

    /// Null if there is no such file.
    const LazyFile* file(std::string_view path) const;

    /// Null if there is none, or it is damaged.
    std::shared_ptr<const Image> picture(std::string_view path) const;

    /// The same. A stock sound is found by its name.
    std::shared_ptr<const Clip> clip(std::string_view path) const;

    /// If it is another room than last time, lets go of all that nobody else holds.
    void turn_to(std::string_view room) const;

    /// Reads them all, one at a time, and says what is wrong with which.
    std::vector<std::pair<Spot, Error>> faults() const;

    std::size_t pictures_in_memory() const;

private:
    struct Entry {
        LazyFile file;
        Spot spot;
        mutable std::weak_ptr<const void> decoded;
        mutable bool damaged = false;

        Entry(LazyFile late, Spot named_at) : file(std::move(late)), spot(named_at) {}
    };

    std::shared_ptr<const void> fetch(std::string_view path) const;

    std::map<std::string, Entry, std::less<>> files_;
    mutable std::mutex mutex_;
    mutable std::string room_;
    mutable std::vector<std::shared_ptr<const void>> held_;
};

} // namespace tickyard::adventure
