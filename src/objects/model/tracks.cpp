#include "objects/model/tracks.h"

#include "core/transformed.h"
#include "tickyard/core/error.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

struct Ease {
    std::string_view name;
    double (*curve)(double);
};

constexpr std::array<Ease, 8> eases{{
    {"linear", [](double t) { return t; }},
    {"smooth", [](double t) { return t * t * (3 - 2 * t); }},
    {"in", [](double t) { return t * t; }},
    {"out", [](double t) { return t * (2 - t); }},
    {"step", [](double t) { return t < 1 ? 0.0 : 1.0; }},
    {"back", [](double t) { return 1 + (t - 1) * (t - 1) * (2.7 * t - 1); }},
    {"elastic", [](double t) { return 1 - (1 - t) * (1 - t) * (1 - t) * portable::cos(18 * t); }},
    {"bounce", [](double t) { return 1 - (1 - t) * (1 - t) * std::abs(portable::cos(11 * t * t)); }},
}};

} // namespace

std::vector<std::string_view> ease_names() {
    return transformed(eases, &Ease::name);
}

double eased_by(std::string_view ease, double share) {
    const auto found = std::ranges::find(eases, ease, &Ease::name);
    return (found != eases.end() ? *found : eases.front()).curve(std::clamp(share, 0.0, 1.0));
}

std::optional<Data> moved_along(const Data& a, const Data& b, const Data& c, double share) {
    if (a.is_number() && b.is_number() && c.is_number()) {
        return a.number() + (c.number() - b.number()) * share;
    }
    const auto three = [](const Data& data) {
        const auto angles = data.get<Angles>();
        return data.as<Angles>() != nullptr ? std::optional(Vector{angles.yaw, angles.pitch, angles.roll})
                                            : vector_from(data);
    };
    if (!three(a) || !three(b) || !three(c)) {
        return std::nullopt;
    }
    const Vector sum = *three(a) + (*three(c) - *three(b)) * share;
    return a.as<Angles>() != nullptr ? Data(Angles{sum.x, sum.y, sum.z}) : Data(sum);
}

Data Track::at(double time, std::string_view ease) const {
    const auto next = std::ranges::upper_bound(frames, time, {}, &Frame::time);
    if (next == frames.begin() || next == frames.end()) {
        return next == frames.begin() ? frames.front().value : frames.back().value;
    }
    const Frame& last = next[-1];
    const double share =
        eased_by(next->ease.empty() ? ease : next->ease, (time - last.time) / (next->time - last.time));
    return moved_along(last.value, last.value, next->value, share).value_or(last.value);
}

Data Animated::with_part(const Data& whole, const Data& part) const {
    if (!axis) {
        return part;
    }
    auto vector = whole.get<Vector>();
    vector.** axis = part.number();
    return vector;
}

std::optional<double Vector::*> take_axis(std::string_view& path) {
    constexpr std::array<std::pair<std::string_view, double Vector::*>, 3> axes{
        {{".x", &Vector::x}, {".y", &Vector::y}, {".z", &Vector::z}}};
    for (const auto& [ending, axis] : axes) {
        if (path.ends_with(ending) && std::ranges::count(path, '.') == 2) {
            path.remove_suffix(ending.size());
            return axis;
        }
    }
    return std::nullopt;
}

Animated animated_at(std::string_view path, const Catalogue& catalogue) {
    const std::optional<double Vector::*> axis = take_axis(path);
    const Key key = catalogue.key(path);
    const Type type = catalogue[key.slot].type;
    if (key.slot == Slot::parent || catalogue[key.slot].component == Slot::animation) {
        throw Error(fmt::format("{} cannot be animated", path));
    }
    if (axis && key.name.empty() && type != Type::vector && type != Type::size && type != Type::any) {
        throw Error(fmt::format("{} is no vector, so it has no axes", path));
    }
    return {key, axis};
}

Data value_for(const Animated& target, const Data& value, const Catalogue& catalogue) {
    if (target.axis) {
        return conform(required("value", Type::number), value, "an axis's ");
    }
    std::vector<Setting> settings;
    catalogue.add_settings(target.key, value, settings);
    return settings.back().value;
}

std::vector<Track> tracks_of(const Data& keys, const Catalogue& catalogue) {
    constexpr const char* form =
        R"(write keys = { ["posori.position"] = { { 0, { 0, 0, 0 } }, { 2, { 0, 0, 5 }, "smooth" } } })";
    static const Field ease = Field{"ease", Type::text}.one_of(ease_names());
    if (!keys.get<Table>().list.empty()) {
        throw Error("an animation's keys go under the names of properties", form);
    }
    std::vector<Track> tracks;
    for (const auto& [path, frames] : keys.get<Table>().rest) {
        const std::string name = text_of(path);
        const Animated target = animated_at(name, catalogue);
        Track& track = tracks.emplace_back(Track{std::string(target.key.name), target.key.slot, target.axis, {}});
        for (const Data& frame : frames.get<Table>().list) {
            const std::vector<Data>& parts = frame.get<Table>().list;
            if (parts.size() < 2 || parts.size() > 3 || !parts[0].is_number() ||
                !(parts[0].number() >= (track.frames.empty() ? 0 : track.frames.back().time)) ||
                parts[0].number() > largest_number) {
                throw Error(fmt::format("each key of {} is {{ seconds, value }}, in order of time", name), form);
            }
            track.frames.push_back({parts[0].number(), value_for(target, parts[1], catalogue),
                                    conform(ease, parts.size() == 3 ? parts[2] : Data(), "a key's ").string()});
        }
        if (track.frames.empty()) {
            throw Error(fmt::format("{} has no keys", name), form);
        }
    }
    return tracks;
}

} // namespace tickyard::objects
