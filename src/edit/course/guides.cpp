#include "edit/course/guides.h"

#include "core/text.h"
#include "course/movement/climb.h"
#include "edit/course/operations.h"
#include "edit/paint.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

using course::Shape;

constexpr Colour good_colour{0.45f, 1, 0.55f};
constexpr Colour hard_colour{1, 0.7f, 0.25f};
constexpr Colour bad_colour{1, 0.45f, 0.4f};
constexpr Colour faint_colour{0.8f, 0.85f, 0.95f};

/// Beyond these, m, a shape is no neighbour.
constexpr float widest_gap = 20;

std::string metres(float length) {
    return short_number(std::round(length * 100) / 100) + " m";
}

/// The point of a shape's top that is nearest to another, as seen from above.
Vec3 top_nearest(const Shape& shape, Vec3 point) {
    const Vec3 half = shape.size / 2;
    const Vec3 own = turned(level(point - shape.at), sin_cos(-shape.yaw));
    const bool round = is_round(shape.kind);
    Vec3 inside = round ? approach({}, own, half.x) : level(max(min(own, half), -half));
    const bool slopes = shape.kind == course::ShapeKind::ramp || shape.kind == course::ShapeKind::stairs;
    inside.z = shape.size.z * (slopes ? inside.y / shape.size.y + 0.5f : 1);
    return shape.at + turned(inside, sin_cos(shape.yaw));
}

/// Both are convex, so going back and forth between them ends at their nearest points.
Gap gap_between(const Shape& from, const Shape& to) {
    Gap gap{.to = to.at};
    for (int round = 0; round < 32; ++round) {
        const Vec3 last = gap.to;
        gap.from = top_nearest(from, gap.to);
        gap.to = top_nearest(to, gap.from);
        if (length(gap.to - last) < 1e-4f) {
            break;
        }
    }
    return gap;
}

/// One more line at the top of the screen, where nothing covers it however small the shape looks.
void note(Scene& scene, std::string words, Colour colour) {
    Overlay& notes = scene.overlays.back();
    const float y = 28 + 30 * static_cast<float>(notes.texts.size());
    ui::Painter(notes, {{0.6f, 0}}).chip({0, y}, std::move(words), {16, colour});
}

void draw_sizes(Scene& scene, const Lens& lens, const Shape& shape, Vec3 corner) {
    // A share of the screen.
    constexpr float shortest_labelled = 0.08f;
    note(scene,
         fmt::format("{} wide, {} deep, {} high", metres(shape.size.x), metres(shape.size.y), metres(shape.size.z)),
         chosen_colour);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 way = normal_of(shape, 2 * axis);
        const Vec3 along = way * (dot(shape.centre() - corner, way) > 0 ? shape.size[axis] : -shape.size[axis]);
        if (const auto from = lens.project(corner), to = lens.project(corner + along);
            from && to && length(*to - *from) > shortest_labelled) {
            draw_tag(scene, corner + along / 2, metres(shape.size[axis]), chosen_colour);
        }
    }
}

} // namespace

bool has_level_top(const LayoutItem& piece) {
    return piece.is_shape() && piece.shape.solid && !piece.shape.frame().is_tilted() && piece.keyword != "room" &&
           piece.keyword != "map" && piece.keyword != "terrain";
}

std::optional<Gap> gap_to(const Shape& shape, const LayoutDraft& draft) {
    constexpr float touching = 0.02f;
    std::optional<Gap> easiest;
    float least = widest_gap;
    for (std::size_t index = 0; index < draft.size(); ++index) {
        const std::optional<LayoutItem>& piece = draft.line(index).piece;
        for (int copy = 0; piece && has_level_top(*piece) && copy < piece->copies; ++copy) {
            const Vec3 at = piece->building.row.copy(copy).at;
            if (length(level(at - shape.at)) - length(level(shape.size)) / 2 - piece->reach > least) {
                continue;
            }
            const Gap gap = gap_between(piece->copy(copy), shape);
            const float effort = gap.width() + std::max(2 * gap.rise(), -gap.rise() / 2);
            if (gap.width() > touching && effort < least && std::abs(gap.rise()) < greatest_rise) {
                easiest = gap;
                least = effort;
            }
        }
    }
    return easiest;
}

void Guides::draw_gap(Scene& scene, const Gap& gap) const {
    const float run = run_.reach_at(gap.rise());
    const float sprint = sprint_.reach_at(gap.rise());
    const Colour colour = gap.width() <= run ? good_colour : (gap.width() <= sprint ? hard_colour : bad_colour);
    const Vec3 out = normalised(level(gap.to - gap.from));
    const Vec3 corner = gap.from + out * gap.width();
    scene.lines.push_back({gap.from, corner, colour, 3, true});
    scene.lines.push_back({corner, gap.to, colour, 1.5f, true});
    for (const auto& [arc, tint] : {std::pair(&run_, good_colour), {&sprint_, hard_colour}}) {
        const std::vector<Vec2>& points = arc->points();
        const auto place = [&](std::size_t index) { return gap.from + out * points[index].x + up * points[index].y; };
        for (std::size_t index = 1; index < points.size() && points[index].y > std::min(gap.rise(), 0.0f) - 0.5f;
             ++index) {
            scene.lines.push_back({place(index - 1), place(index), tint, 2, true});
        }
    }
    const std::string rise = std::abs(gap.rise()) < 0.01f
                                 ? ""
                                 : fmt::format(", {} {}", metres(std::abs(gap.rise())), gap.rise() > 0 ? "up" : "down");
    draw_tag(scene, mix(gap.from, corner, 0.5f), metres(gap.width()), colour, -16);
    note(scene,
         fmt::format("gap {}{}: {}", metres(gap.width()), rise,
                     sprint > 0 ? fmt::format("a run clears {}, a sprint {}", metres(run), metres(sprint))
                                : "too high to jump"),
         colour);
}

void Guides::draw_heights(Scene& scene, Vec3 foot, float height, bool climbable, Vec3 right) const {
    std::vector<std::pair<const char*, float>> limits{{"step", tuning_.step}, {"jump", run_.apex()}};
    if (tuning_.climb) {
        limits.insert(limits.end(), {{"low climb", course::highest_short_climb}, {"climb", course::highest_climb}});
    }
    std::ranges::sort(limits, {}, [](const auto& limit) { return limit.second; });
    scene.lines.push_back({foot, foot + up * limits.back().second, faint_colour, 2, true});
    bool named = false;
    for (const auto& [name, limit] : limits) {
        const bool needs_flag = !climbable && std::string_view(name).ends_with("climb");
        const Colour colour = height > limit + 0.002f ? bad_colour : (needs_flag ? hard_colour : good_colour);
        scene.lines.push_back({foot + up * limit, foot + up * limit + right * 0.4f, colour, 3, true});
        // The limit that decides it.
        if (!named && (height <= limit + 0.002f || limit == limits.back().second)) {
            named = true;
            std::string words = fmt::format("{} above the ground: {} a {} of {}{}", metres(height),
                                            height > limit + 0.002f ? "over" : "within", name, metres(limit),
                                            needs_flag && height <= limit ? ", if it is made climbable" : "");
            note(scene, std::move(words), colour);
        }
    }
}

void Guides::draw(Scene& scene, const Lens& lens, const Shape& shape, bool is_stood_on, const LayoutDraft& draft,
                  const LayoutDraft::Selection& selection) const {
    scene.overlays.emplace_back();
    const std::array<Vec3, 8> corners = corners_of(shape);
    const auto by_right = [&](Vec3 corner) { return dot(corner, lens.right - lens.forward * 0.3f); };
    draw_sizes(scene, lens, shape, std::ranges::min(std::span(corners).last(4), {}, by_right));
    if (!is_stood_on) {
        return;
    }
    if (const std::optional<Gap> gap = gap_to(shape, draft)) {
        draw_gap(scene, *gap);
    }
    const Vec3 corner = std::ranges::max(std::span(corners).last(4), {}, by_right);
    const Vec3 top = top_nearest(shape, corner);
    const Vec3 beside = top + normalised(level(corner - shape.at)) * 0.05f;
    if (const std::optional<LayoutDraft::Hit> ground = draft.cast_at_solids(beside + up * 0.01f, down, selection);
        ground && top.z - ground->point.z > 0.01f && top.z - ground->point.z < greatest_rise) {
        draw_heights(scene, ground->point, top.z - ground->point.z, is_climbable(shape), lens.right);
    }
}

} // namespace tickyard::edit
