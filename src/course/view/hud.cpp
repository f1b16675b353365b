#include "course/view/hud.h"

#include "sim/banner.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

constexpr Colour backing{0.06f, 0.07f, 0.1f, 0.62f};
constexpr Colour quiet{0.8f, 0.84f, 0.9f};
constexpr Vec2 bottom_left{0, 1};
constexpr Vec2 top_centre{0.5f, 0};

void bar(Overlay& hud, float y, std::string label, float share, Colour colour) {
    constexpr float left = 104;
    constexpr Vec2 size{176, 10};
    hud.texts.push_back({{bottom_left, {34, y}}, std::move(label), 15, quiet});
    hud.panels.push_back({{bottom_left, {left, y - size.y / 2}}, size, {1, 1, 1, 0.16f}, size.y / 2});
    if (share > 0) {
        hud.panels.push_back({{bottom_left, {left, y - size.y / 2}}, {size.x * share, size.y}, colour, size.y / 2});
    }
}

} // namespace

Overlay player_hud(const Layout& layout, const Tuning& tuning, const CourseState& state, const Player& player,
                   const objects::Ending& ending) {
    Overlay hud;
    const float height = tuning.stamina ? 62 : 38;
    hud.panels.push_back({{bottom_left, {20, -20 - height}}, {276, height}, backing, 10});
    bar(hud, -1 - height, "Health", player.body.health / full_health, {0.96f, 0.36f, 0.36f});
    if (tuning.stamina) {
        bar(hud, -39, "Stamina", player.body.stamina / full_stamina, {0.36f, 0.86f, 0.62f});
    }

    const Progress& progress = state.progress;
    const std::string time = clock_text(progress.ticks, tuning.rate);
    if (!layout.goals.empty()) {
        const auto reached =
            std::ranges::count_if(layout.goals, [&](const Goal& goal) { return progress.has_reached(goal.name); });
        hud.panels.push_back({{top_centre, {-116, 18}}, {232, 38}, backing, 10});
        hud.texts.push_back({{top_centre, {-100, 37}}, time, 22});
        hud.texts.push_back({{top_centre, {100, 37}},
                             fmt::format("Goals {} / {}", reached, layout.goals.size()),
                             16,
                             quiet,
                             Align::right});
    }

    if (progress.finished) {
        if (ending.announced) {
            finish_banner(hud, ending.text, progress.ticks, tuning.rate);
        }
    } else if (player.dead_ticks > 0) {
        const int seconds_left = dead_seconds - player.dead_ticks / tuning.rate;
        banner(hud, "Out of health", fmt::format("Another try in {}", seconds_left), {1, 0.55f, 0.5f});
    }
    return hud;
}

Overlay flying_hud(std::string_view view, const Camera& camera) {
    Overlay hud;
    hud.panels.push_back({{bottom_left, {20, -82}}, {400, 62}, backing, 10});
    hud.texts.push_back({{bottom_left, {34, -64}}, fmt::format("View: {}", view), 18});
    const Vec3 at = camera.position;
    hud.texts.push_back(
        {{bottom_left, {34, -38}},
         fmt::format("at={:.1f},{:.1f},{:.1f} yaw={:.0f} pitch={:.0f}", at.x, at.y, at.z, camera.heading, camera.pitch),
         16,
         quiet});
    return hud;
}

} // namespace tickyard::course
