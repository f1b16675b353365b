#include "course/view/hud.h"

#include "course/view/people.h"
#include "ui/banner.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

constexpr Vec2 bottom_left{0, 1};
constexpr Vec2 from_the_corner{20, -20};
constexpr float label_width = 72;

/// Returns the bar's own painter, whose origin is the middle of its left end.
ui::Painter add_meter(ui::Column& column, std::string label, float share, Colour colour, Vec2 bar) {
    const ui::Painter row = column.add_row({label_width + bar.x, 24});
    row.text({}, std::move(label), {15, ui::quiet});
    row.bar({{label_width, -bar.y / 2}, bar}, share, colour);
    return row.at({label_width, 0});
}

void add_vitals(Overlay& hud, const World& world, const Player& player, float bar_width, float raised) {
    const Tuning& tuning = world.tuning_of(player);
    const CourseState& state = world.state;
    const auto shows = [&](const char* part) { return tuning.walks && world.scripted_of(player).shows(part); };
    const bool has_name = state.players.size() > 1 && world.scripted_of(player).shows("name");
    const bool has_money = player.fight.money > 0 && shows("money");
    const bool has_stamina = tuning.stamina && shows("stamina");
    const bool has_power = tuning.melee && state.players.size() + state.npcs.all.size() > 1 && shows("power");
    if (!(has_name || has_money || shows("health") || has_stamina || has_power)) {
        return;
    }
    const Vec2 bar{bar_width, 10};
    ui::Column column;
    const ui::Painter title = column.add_row({label_width + bar.x, has_name || has_money ? 24.0f : 0.0f});
    if (has_name) {
        title.fill({{0, -7}, {14, 14}}, player_colour(static_cast<std::size_t>(-1 - player.id)), 7);
        title.text({22, 0}, fmt::format("Player {}", -player.id), {17});
    }
    if (has_money) {
        title.text({label_width + bar.x, 0}, fmt::format("${}", player.fight.money),
                   {17, {0.5f, 1, 0.6f}, Align::right});
    }
    if (shows("health")) {
        add_meter(column, "Health", player.body.health / full_health, {0.96f, 0.36f, 0.36f}, bar);
    }
    if (has_stamina) {
        add_meter(column, "Stamina", player.body.stamina / full_stamina, {0.36f, 0.86f, 0.62f}, bar);
    }
    if (has_power) {
        add_meter(column, "Power", world.power_of(player) / std::max(world.course().moves().rules.power, 1.0f),
                  {1, 0.78f, 0.3f}, bar);
    }
    column.dock(hud, bottom_left, from_the_corner - Vec2{0, raised});
}

/// How near the stick is to the hidden angle, and how far the mugging has got. It never shows which way to turn.
void add_mugging(Overlay& hud, const Mugging& mugging, const World& world) {
    constexpr Vec2 bar{220, 12};
    const MeleeRules& rules = world.course().moves().rules;
    const bool good = mugging.miss <= rules.mug_angle;
    const float nearness = 1 - mugging.miss / 180;
    const float done =
        static_cast<float>(mugging.good_ticks) * world.tuning().dt() * frames_a_second / std::max(rules.mug, 1.0f);
    ui::Column column({.padding = {18, 10}, .least_width = 336});
    column.add_text(good ? "Hold it there" : "Turn the stick to find the pocket", {18, {}, Align::centre});
    add_meter(column, "Warmth", nearness,
              good ? Colour{0.4f, 1, 0.55f} : Colour{0.4f + 0.8f * nearness, 0.55f, 1 - nearness}, bar)
        .fill(centred({bar.x * (1 - rules.mug_angle / 180), 0}, {2, 20}), {});
    add_meter(column, "Mugging", done, {1, 0.85f, 0.3f}, bar);
    column.dock(hud, {0.5f, 0.12f});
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

Overlay player_hud(const World& world, const Player& player, Vec2 screen) {
    const Layout& layout = world.layout();
    const Tuning& tuning = world.tuning_of(player);
    const CourseState& state = world.state;
    const objects::Ending ending = world.ending();
    // On a narrow screen the clock goes under the vitals, and leaves the top to a script's own HUD.
    const bool narrow = screen.x < ui::narrow_screen;
    Overlay hud = ui::legible();
    add_vitals(hud, world, player, narrow ? 70 : 176, narrow && !layout.goals.empty() ? 44 : 0);
    const ScriptedPlayer& own = world.scripted_of(player);
    if (player.fight.mugging && own.shows("prompts")) {
        add_mugging(hud, *player.fight.mugging, world);
    } else if (const std::string_view prompt = prompt_for(player.fight); !prompt.empty() && own.shows("prompts")) {
        ui::Column column({.least_width = std::min(screen.x - 20, 470.0f), .most_width = screen.x - 20});
        column.add_text(prompt, {15, {}, Align::centre});
        column.dock(hud, {0.5f, 1}, {0, -150});
    }

    const Progress& progress = state.progress;
    const std::string time = clock_text(progress.ticks, tuning.rate);
    if (!layout.goals.empty() && (own.shows("clock") || own.shows("goals"))) {
        const auto reached =
            std::ranges::count_if(layout.goals, [&](const Goal& goal) { return progress.has_reached(goal.name); });
        ui::Column column;
        const float width = own.shows("clock") && own.shows("goals") ? 204 : 100;
        const ui::Painter row = column.add_row({width, 24});
        if (own.shows("clock")) {
            row.text({}, time, {22});
        }
        if (own.shows("goals")) {
            row.text({width, 0}, fmt::format("Goals {} / {}", reached, layout.goals.size()),
                     {16, ui::quiet, Align::right});
        }
        narrow ? column.dock(hud, bottom_left, from_the_corner) : column.dock(hud, {0.5f, 0}, {0, 18});
    }

    if (progress.finished) {
        if (ending.announced && own.shows("banners")) {
            finish_banner(hud, screen, ending.text, progress.ticks, tuning.rate);
        }
    } else if (player.dead_ticks > 0 && own.shows("banners")) {
        const int seconds_left = dead_seconds - player.dead_ticks / tuning.rate;
        banner(hud, screen, "Out of health", fmt::format("Another try in {}", seconds_left), ui::alarm);
    }
    return hud;
}

Overlay flying_hud(std::string_view view, const Camera& camera) {
    const Vec3 at = camera.position;
    ui::Column column({.least_width = 400});
    column.add_text(fmt::format("View: {}", view), {18});
    column.add_text(
        fmt::format("at={:.1f},{:.1f},{:.1f} yaw={:.0f} pitch={:.0f}", at.x, at.y, at.z, camera.heading, camera.pitch),
        {16, ui::quiet});
    Overlay hud;
    column.dock(hud, bottom_left, from_the_corner);
    return hud;
}

} // namespace tickyard::course
