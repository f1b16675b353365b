#pragma once

#include "timeline/expectation.h"

namespace tickyard::review {

/// What an author asks of replays after they were recorded.
struct Questions {
    /// These are charted.
    std::vector<std::string> probes;
    /// Each moment at which one of these becomes true is marked.
    std::vector<Expectation> conditions;
};

} // namespace tickyard::review
