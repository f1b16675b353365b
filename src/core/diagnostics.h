#pragma once

#include "tickyard/core/error.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickyard {

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    Place place;
    std::string message;
    /// What to do about it. May have several lines.
    std::string hint;
};

/// `FILE:LINE: error: message`, then the line quoted and the hint. Ends with a newline.
std::string describe(const Diagnostic& diagnostic);

/// `FILE:LINE: text`, for what a script prints.
std::string describe(const Place& place, std::string_view text);

/// Collects faults, so that one run reports them all.
class Diagnostics {
public:
    /// The limit for errors, and for warnings. Any more are only counted.
    static constexpr int most_kept = 200;

    void error(Place place, std::string message, std::string hint = {});
    /// Reports it at its own place or, if it has none, at `otherwise`.
    void error(const Error& thrown, const Place& otherwise);
    void warning(Place place, std::string message, std::string hint = {});

    void add(const Diagnostics& others);

    /// In the order they came.
    const std::vector<Diagnostic>& all() const { return all_; }

    int errors() const { return errors_; }
    int warnings() const { return warnings_; }

    /// Whether to stop reading, since no more errors would be shown and each hint takes a search.
    bool is_full() const { return errors_ > most_kept; }

    /// Nothing if there is none.
    std::optional<Error> first_error() const {
        const auto found = std::ranges::find(all_, Severity::error, &Diagnostic::severity);
        return found != all_.end() ? std::optional(Error(found->place, found->message, found->hint)) : std::nullopt;
    }

    /// Sorted by line within each file.
    std::vector<Diagnostic> sorted() const;

    std::string describe() const;

private:
    void keep(Diagnostic diagnostic);

    std::vector<Diagnostic> all_;
    int errors_ = 0;
    int warnings_ = 0;
};

} // namespace tickyard
