#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace tickyard {

/// A fault in what the user gave us, as opposed to a bug of ours. The message stands on its own.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::string hint = {})
        : std::runtime_error(message), hint_(std::move(hint)) {}

    /// What to do about it; may be empty.
    const std::string& hint() const { return hint_; }

private:
    std::string hint_;
};

} // namespace tickyard
