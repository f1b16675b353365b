#include "objects/model/tracks.h"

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
    std::vector<std::string_view> names(eases.size());
    std::ranges::transform(eases, names.begin(), &Ease::name);
    return names;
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

Key animated_key(std::string_view path, const Catalogue& catalogue) {
    const Key key = catalogue.key(path);
    if (key.slot == Slot::parent || catalogue[key.slot].component == Slot::animation) {
        throw Error(fmt::format("{} cannot be animated", path));
    }
    return key;
}

RecycledVector<Track> tracks_of(const Data& keys, const Catalogue& catalogue) {
    constexpr const char* form =
        R"(write keys = { ["posori.position"] = { { 0, { 0, 0, 0 } }, { 2, { 0, 0, 5 }, "smooth" } } })";
    static const Field ease = Field{"ease", Type::text}.one_of(ease_names());
    if (!keys.get<Table>().list.empty()) {
        throw Error("an animation's keys go under the names of properties", form);
    }
    RecycledVector<Track> tracks;
    for (const auto& [path, frames] : keys.get<Table>().rest) {
        const std::string name = text_of(path);
        const Key key = animated_key(name, catalogue);
        Track& track = tracks.emplace_back(Track{std::string(key.name), key.slot, {}});
        for (const Data& frame : frames.get<Table>().list) {
            const RecycledVector<Data>& parts = frame.get<Table>().list;
            if (parts.size() < 2 || parts.size() > 3 || !parts[0].is_number() ||
                !(parts[0].number() >= (track.frames.empty() ? 0 : track.frames.back().time)) ||
                parts[0].number() > largest_number) {
                throw Error(fmt::format("each key of {} is {{ seconds, value }}, in order of time", name), form);
            }
            RecycledVector<Setting> settings;
            catalogue.add_settings(key, parts[1], settings);
            track.frames.push_back({parts[0].number(), settings.back().value,
                                    conform(ease, parts.size() == 3 ? parts[2] : Data(), "a key's ").string()});
        }
        if (track.frames.empty()) {
            throw Error(fmt::format("{} has no keys", name), form);
        }
    }
    return tracks;
}

} // namespace tickyard::objects
