// The keyframes of an `animation`.
#pragma once

#include "objects/model/catalogue.h"

namespace tickyard::objects {

std::vector<std::string_view> ease_names();

/// From 0 at 0 to 1 at 1.
double eased_by(std::string_view ease, double share);

struct Track {
    struct Frame {
        double time = 0;
        Data value;
        /// Of the way to this one; empty for the animation's own.
        std::string ease;
    };

    std::string generic_name;
    Slot slot{};
    /// In order of time, and never empty.
    RecycledVector<Frame> frames;

    Key key() const { return {slot, generic_name}; }

    /// Numbers, vectors and orientations glide, and anything else changes when its key comes.
    Data at(double time, std::string_view ease) const;
};

/// From `COMPONENT.PROPERTY`. Throws an Error for one that cannot be animated.
Key animated_key(std::string_view path, const Catalogue& catalogue);

/// From `{ ["COMPONENT.PROPERTY"] = { { time, value, ease }, ... } }`. Throws an Error that says what is wrong.
RecycledVector<Track> tracks_of(const Data& keys, const Catalogue& catalogue);

/// `a + (c - b) * share`, or nothing if they cannot be added.
std::optional<Data> moved_along(const Data& a, const Data& b, const Data& c, double share);

} // namespace tickyard::objects
