#pragma once

#include "timeline/timeline.h"

namespace tickyard::menu {

/// Something worked out from the game at each moment of the last few seconds, for a plot or a path. It follows the
/// timeline wherever that goes, and samples only the moments that it lacks.
template <class Sample>
class Recent {
public:
    static constexpr int seconds = 6;

    template <class Take>
    const std::vector<Sample>& samples(const Timeline& timeline, const Take& take) {
        const int now = timeline.cursor();
        const int from = std::max(timeline.first(), now - seconds * timeline.run().game().rate());
        if (revision_ != timeline.revision() || next_ > now + 1 || next_ < from) {
            samples_.clear();
            next_ = from;
            revision_ = timeline.revision();
        }
        if (next_ <= now) {
            timeline.history().visit(next_, now, timeline.run().jobs(),
                                     [&](const Game& game) { samples_.push_back(take(game)); });
        }
        next_ = now + 1;
        samples_.erase(samples_.begin(), samples_.end() - std::min<std::ptrdiff_t>(std::ssize(samples_), next_ - from));
        return samples_;
    }

private:
    std::vector<Sample> samples_;
    /// The moment after the last sample.
    int next_ = 0;
    int revision_ = -1;
};

} // namespace tickyard::menu
