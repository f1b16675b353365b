// The keyframes of an `animation`.
#pragma once

#include "objects/model/catalogue.h"

namespace tickyard::objects {

std::vector<std::string_view> ease_names();

/// From 0 at 0 to 1 at 1.
double eased_by(std::string_view ease, double share);

/// What a tween or a track changes: a property, or one axis of it.
struct Animated {
    Key key;
    std::optional<double Vector::*> axis;

    /// Out of the property's whole value.
    Data part_of(const Data& whole) const { return axis ? Data(whole.get<Vector>().**axis) : whole; }
    Data with_part(const Data& whole, const Data& part) const;
};

/// Takes `.x`, `.y` or `.z` off the end of `COMPONENT.PROPERTY.x`.
std::optional<double Vector::*> take_axis(std::string_view& path);

struct Track {
    struct Frame {
        double time = 0;
        Data value;
        /// Of the way to this one; empty for the animation's own.
        std::string ease;
    };

    std::string generic_name;
    Slot slot{};
    std::optional<double Vector::*> axis;
    /// In order of time, and never empty.
    std::vector<Frame> frames;

    Animated target() const { return {{slot, generic_name}, axis}; }

    /// Numbers, vectors and orientations glide, and anything else changes when its key comes.
    Data at(double time, std::string_view ease) const;
};

/// From `COMPONENT.PROPERTY`, with or without an axis. Throws an Error for one that cannot be animated.
Animated animated_at(std::string_view path, const Catalogue& catalogue);

/// In the form that is kept. Throws an Error if it will not do.
Data value_for(const Animated& target, const Data& value, const Catalogue& catalogue);

/// From `{ ["COMPONENT.PROPERTY"] = { { time, value, ease }, ... } }`. Throws an Error that says what is wrong.
std::vector<Track> tracks_of(const Data& keys, const Catalogue& catalogue);

/// `a + (c - b) * share`, or nothing if they cannot be added.
std::optional<Data> moved_along(const Data& a, const Data& b, const Data& c, double share);

} // namespace tickyard::objects
