#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace tickyard {

/// Where in a user's file something is.
struct Place {
    std::string file;
    /// From 1; 0 means the file as a whole.
    int line = 0;
    /// What the line says.
    std::string text;
};

/// A fault in what the user gave us, as opposed to a bug of ours. The message stands on its own.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::string hint = {})
        : std::runtime_error(message), hint_(std::move(hint)) {}

    Error(Place place, const std::string& message, std::string hint = {})
        : std::runtime_error(message), place_(std::move(place)), hint_(std::move(hint)) {}

    /// Its file is empty if it has none.
    const Place& place() const { return place_; }

    /// What to do about it; may be empty.
    const std::string& hint() const { return hint_; }

private:
    Place place_;
    std::string hint_;
};

} // namespace tickyard
