#include "course/view/hud.h"

#include "core/text.h"
#include "course/view/people.h"
#include "sim/banner.h"
#include "sim/paint.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

constexpr Colour backing = backing_colour(0.62f);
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

void add_vitals(Overlay& hud, const World& world, const Player& player) {
    constexpr float row = 24;
    const Tuning& tuning = world.tuning_of(player);
    const CourseState& state = world.state;
    const bool fights = tuning.melee && state.players.size() + state.troupe.actors.size() > 1;
    const float height = 38 + (tuning.stamina ? row : 0) + (fights ? row : 0);
    const float title = state.players.size() > 1 || player.fight.money > 0 ? row : 0;
    hud.panels.push_back({{bottom_left, {20, -20 - height - title}}, {276, height + title}, backing, 10});
    bar(hud, -1 - height, "Health", player.body.health / full_health, {0.96f, 0.36f, 0.36f});
    if (tuning.stamina) {
        bar(hud, row - 1 - height, "Stamina", player.body.stamina / full_stamina, {0.36f, 0.86f, 0.62f});
    }
    if (fights) {
        bar(hud, -39, "Power", world.power_of(player) / std::max(world.course().moves().rules.power, 1.0f),
            {1, 0.78f, 0.3f});
    }
    const float top = -1 - height - row;
    if (state.players.size() > 1) {
        hud.panels.push_back(
            {{bottom_left, {34, top - 7}}, {14, 14}, player_colour(static_cast<std::size_t>(-1 - player.id)), 7});
        hud.texts.push_back({{bottom_left, {56, top}}, fmt::format("Player {}", -player.id), 17});
    }
    if (player.fight.money > 0) {
        hud.texts.push_back(
            {{bottom_left, {280, top}}, fmt::format("${}", player.fight.money), 17, {0.5f, 1, 0.6f}, Align::right});
    }
}

/// How near the stick is to the hidden angle, and how far along he is. It never shows which way to turn.
void add_mugging(Overlay& hud, const Mugging& mugging, const World& world) {
    constexpr Vec2 anchor{0.5f, 0.16f};
    constexpr float width = 200;
    const MeleeRules& rules = world.course().moves().rules;
    const bool good = mugging.miss <= rules.mug_angle;
    const float nearness = 1 - mugging.miss / 180;
    const float done =
        static_cast<float>(mugging.good_ticks) * world.tuning().dt() * frames_a_second / std::max(rules.mug, 1.0f);
    const auto meter = [&](float y, const char* label, float share, Colour colour) {
        hud.texts.push_back({{anchor, {-150, y}}, label, 15, quiet});
        hud.panels.push_back({{anchor, {-50, y - 6}}, {width, 12}, {1, 1, 1, 0.16f}, 6});
        hud.panels.push_back({{anchor, {-50, y - 6}}, {width * std::min(share, 1.0f), 12}, colour, 6});
    };
    hud.panels.push_back({{anchor, {-168, -46}}, {336, 96}, backing, 12});
    hud.texts.push_back(
        {{anchor, {0, -24}}, good ? "Hold it there" : "Turn the stick to find the pocket", 18, {}, Align::centre});
    meter(6, "Warmth", nearness, good ? Colour{0.4f, 1, 0.55f} : Colour{0.4f + 0.8f * nearness, 0.55f, 1 - nearness});
    hud.panels.push_back({{anchor, {-51 + width * (1 - rules.mug_angle / 180), -4}}, {2, 20}, {}});
    meter(30, "Mugging", done, {1, 0.85f, 0.3f});
}

std::string_view prompt_for(const Fight& fight) {
    if (fight.act == Act::caught) {
        return "Press attack buttons to break free";
    }
    if (fight.grip == Grip::mount) {
        return "Square (J) pounds  ·  L2 (Shift) lets go";
    }
    if (fight.grip == Grip::none || fight.mugging) {
        return "";
    }
    return "Square (J) strikes  ·  stick + Circle (L) throws\n"
           "R1 (E) spins  ·  Triangle (Space) mugs  ·  L2 (Shift) lets go";
}

} // namespace

Overlay player_hud(const World& world, const Player& player) {
    const Layout& layout = world.layout();
    const Tuning& tuning = world.tuning_of(player);
    const CourseState& state = world.state;
    const objects::Ending ending = world.ending();
    Overlay hud;
    add_vitals(hud, world, player);
    if (player.fight.mugging) {
        add_mugging(hud, *player.fight.mugging, world);
    } else if (const std::string_view prompt = prompt_for(player.fight); !prompt.empty()) {
        const std::vector<std::string_view> lines = split(prompt, '\n');
        const float height = 22 * static_cast<float>(lines.size()) + 12;
        hud.panels.push_back({{{0.5f, 1}, {-235, -150 - height}}, {470, height}, backing, 10});
        for (std::size_t line = 0; line < lines.size(); ++line) {
            hud.texts.push_back({{{0.5f, 1}, {0, -133 - height + 22 * static_cast<float>(line)}},
                                 std::string(lines[line]),
                                 15,
                                 {},
                                 Align::centre});
        }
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
