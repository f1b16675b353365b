#include "course/debug/fight_layers.h"

#include "course/npc_list.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

constexpr Colour wind_up{1, 0.8f, 0.25f};
constexpr Colour hitting{1, 0.25f, 0.2f};
constexpr Colour chain{0.3f, 0.9f, 0.5f};
constexpr Colour recovery{0.55f, 0.6f, 0.7f};

/// Draws a sector on the ground, `half_angle` either side of a person's heading.
void draw_sector(Scene& scene, const Person& person, float radius, float half_angle, Colour colour) {
    constexpr int segments = 48;
    const Vec3 centre = person.body.visible_feet() + up * 0.05f;
    const auto rim = [&](int segment) {
        const float share = 2 * static_cast<float>(segment) / segments - 1;
        return centre + direction_of(person.body.heading + half_angle * share) * radius;
    };
    for (int segment = 0; segment < segments; ++segment) {
        scene.lines.push_back({rim(segment), rim(segment + 1), colour, 2, true});
    }
    if (half_angle < 180) {
        scene.lines.insert(scene.lines.end(),
                           {{centre, rim(0), colour, 2, true}, {centre, rim(segments), colour, 2, true}});
    }
}

void draw_timeline(ui::Column& column, const std::string& who, const Fight& fight, const World& world) {
    constexpr float width = 360;
    const ui::Painter row = column.add_row({width, 48});
    const float per_tick = world.tuning().dt() * frames_a_second;
    const float frame = static_cast<float>(fight.tick) * per_tick;
    const float length = static_cast<float>(fight.ticks) * per_tick;
    const float scale = width / std::max(length, 30.0f);
    const auto span = [&](float from, float to, Colour colour, float height = 12) {
        row.fill({{from * scale, 12 - height / 2}, {(to - from) * scale, height}}, colour);
    };
    const Move* move = world.course().moves().named(fight.move);
    const std::string what = move != nullptr ? move->name : std::string(name_of(fight.act));
    const std::string next = fight.queued ? fmt::format(", then {}", name_of(*fight.queued)) : "";
    row.text({0, -10},
             length > 0 ? fmt::format("{}: {}, frame {:.0f} of {:.0f}{}", who, what, frame, length, next)
                        : fmt::format("{}: {}", who, what),
             {15});
    span(0, width / scale, {1, 1, 1, 0.1f});
    span(0, length, recovery);
    if (move != nullptr) {
        span(0, move->hit, wind_up);
        span(move->chain.x, move->chain.y + (move->chain != Vec2{} ? 1.0f : 0.0f), chain);
        span(move->hit, move->hit + 1, hitting);
    }
    if (length > 0) {
        span(std::min(frame, length), std::min(frame, length) + 3 / scale, {}, 20);
    }
}

Overlay timelines(const World& world, const Player& watched) {
    ui::Column column({.plate = ui::backing(0.8f)});
    draw_timeline(column, "Player", watched.fight, world);
    if (const Person* other = find_person(world.state, watched.fight.target)) {
        draw_timeline(column, "Target", other->fight, world);
    }
    ui::Painter key = column.add_row({0, 26});
    for (const auto& [word, colour] :
         {std::pair("wind-up", wind_up), {"hit", hitting}, {"chain", chain}, {"recovery", recovery}}) {
        key.text({}, word, {14, colour});
        key = key.at({96, 0});
    }
    Overlay overlay;
    column.dock(overlay, {0.5f, 0}, {0, 66});
    return overlay;
}

} // namespace

void draw_fight_layers(Scene& scene, const Viewer& viewer, const World& world, const Player& watched) {
    const MoveTable& table = world.course().moves();
    if (viewer.shows(reach_layer)) {
        draw_sector(scene, watched, table.rules.reach, table.rules.cone, hitting);
        draw_sector(scene, watched, table.rules.close_reach, 180, wind_up);
        draw_sector(scene, watched, table.rules.grab_range, 180, chain);
        draw_sector(scene, watched, table.rules.tackle_range, 180, {0.35f, 0.65f, 1});
    }
    if (viewer.shows(move_layer)) {
        scene.overlays.push_back(timelines(world, watched));
    }
    for (const Npc& npc : viewer.shows(routes_layer) ? std::span(world.state.npcs.all) : std::span<const Npc>()) {
        const Brain& brain = npc.brain;
        const Person* foe = find_person(world.state, brain.foe);
        if (npc.origin.passive || !npc.is_alive() || length(npc.feet() - scene.camera.position) > 60) {
            continue;
        }
        if (foe == nullptr && !brain.goal) {
            draw_sector(scene, npc, table.fighters.engage, 180, recovery);
            continue;
        }
        Vec3 from = foe != nullptr ? foe->feet() : *brain.goal;
        std::vector<Vec3> points = brain.route;
        points.push_back(npc.feet());
        for (const Vec3 to : points) {
            scene.lines.push_back(
                {std::exchange(from, to) + up * 0.1f, to + up * 0.1f, brain.lost ? hitting : chain, 2.5f, true});
        }
    }
}

} // namespace tickyard::course
