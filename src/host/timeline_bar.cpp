#include "host/timeline_bar.h"

#include "core/text.h"
#include "host/key_names.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr Vec2 anchor{0.5f, 1};
constexpr Vec2 widest_panel{630, 84};
constexpr float panel_top = -104;
constexpr float track_y = -60;

constexpr Colour backing = ui::backing(0.97f);
constexpr Colour quiet{0.72f, 0.77f, 0.85f};
constexpr Colour accent{1, 0.8f, 0.3f};

Vec2 panel_size_on(Vec2 screen) {
    return {std::min(widest_panel.x, screen.x - 12), widest_panel.y};
}

float track_width_on(Vec2 screen) {
    return panel_size_on(screen).x - 36;
}

/// From the anchor.
Vec2 offset_of(Vec2 point, Vec2 screen) {
    return point - Vec2{screen.x / 2, screen.y};
}

std::string state_of(const Session& session) {
    const Playback& playback = session.playback();
    const std::string state = playback.rewinding()
                                  ? "Rewinding"
                                  : (playback.paused() ? (session.run().replaying() ? "Replay paused" : "Paused")
                                                       : (session.run().replaying() ? "Replaying" : "Playing"));
    return playback.speed() == 1 ? state : fmt::format("{}  {}x", state, short_number(playback.speed()));
}

std::string ending_of(const PathComparison& comparison, bool flat) {
    if (comparison.as_edited.empty()) {
        return "there is no player now";
    }
    const float apart = length(comparison.as_edited.back() - comparison.as_played.back());
    if (apart < 0.005f) {
        return "they end together";
    }
    return flat ? fmt::format("they end {:.1f} px apart", apart) : fmt::format("they end {:.2f} m apart", apart);
}

} // namespace

Overlay timeline_bar(const Session& session, const KeyMap& keys, Vec2 screen) {
    const Vec2 panel_size = panel_size_on(screen);
    const float track_width = track_width_on(screen);
    const bool narrow = panel_size.x < widest_panel.x;
    const Timeline& timeline = session.timeline();
    const auto seconds = [&](int moment) { return static_cast<double>(moment) / session.run().game().rate(); };
    const float done = timeline.last() > timeline.first()
                           ? progress(static_cast<float>(timeline.cursor()), static_cast<float>(timeline.first()),
                                      static_cast<float>(timeline.last()))
                           : 1;
    const float left = -track_width / 2;
    Overlay overlay = ui::legible();
    const ui::Painter bar(overlay, {anchor});
    bar.fill({{-panel_size.x / 2, panel_top}, panel_size}, backing, 10);
    bar.bar({{left, track_y - 3}, {track_width, 6}}, done, accent);
    bar.fill(centred({left + track_width * done, track_y}, {16, 16}), {}, 8);
    bar.text({left, -85}, state_of(session), {17, accent});
    bar.text({-left, -85},
             fmt::format("{}{:.2f} of {:.2f} s", narrow ? "" : fmt::format("tick {}    ", timeline.cursor()),
                         seconds(timeline.cursor()), seconds(timeline.last())),
             {15, {}, Align::right});
    // A paused game leaves the window its keys.
    const std::string hint =
        narrow ? "drag to scrub"
               : "{P} play or pause     {R} rewind     {,} {.} step     {[} {]} speed     drag to scrub";
    bar.text({0, -36}, with_key_names(session.playback().paused() ? hint : keys.with_window_keys(hint)),
             {13, quiet, Align::centre});
    return overlay;
}

bool is_on_timeline_bar(Vec2 point, Vec2 screen) {
    const Vec2 panel_size = panel_size_on(screen);
    const Vec2 offset = offset_of(point, screen);
    return std::abs(offset.x) <= panel_size.x / 2 && offset.y >= panel_top && offset.y <= panel_top + panel_size.y;
}

int moment_on_timeline_bar(Vec2 point, Vec2 screen, const Timeline& timeline) {
    const float half = track_width_on(screen) / 2;
    const float share = progress(offset_of(point, screen).x, -half, half);
    return timeline.first() +
           static_cast<int>(std::lround(share * static_cast<float>(timeline.last() - timeline.first())));
}

void draw_path(Scene& scene, std::span<const Vec3> path, Colour colour, float width) {
    constexpr float longest_tick = 4;
    const Vec3 lift = up * 0.03f;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (length(path[i] - path[i - 1]) < longest_tick) {
            scene.lines.push_back({path[i - 1] + lift, path[i] + lift, colour, width, true});
        }
    }
}

void draw_comparison(Scene& scene, const PathComparison& comparison, bool flat) {
    if (comparison.as_played.size() < 2) {
        return;
    }
    constexpr Colour played{1, 0.3f, 0.3f};
    constexpr Colour edited{0.3f, 1, 0.5f};
    draw_path(scene, comparison.as_played, played, 8);
    draw_path(scene, comparison.as_edited, edited, 4);

    const ui::Painter key = ui::over(scene, {anchor, {0, panel_top - 25}});
    scene.overlays.back().least_screen = widest_panel;
    key.fill(centred({}, {widest_panel.x, 34}), backing, 10);
    key.fill({{-297, -3}, {26, 6}}, played, 3);
    key.text({-262, 0}, "as played", {15});
    key.fill({{-162, -3}, {26, 6}}, edited, 3);
    key.text({-127, 0}, "the same input, as edited", {15});
    key.text({297, 0}, ending_of(comparison, flat), {15, quiet, Align::right});
}

} // namespace tickyard
