#include "adventure/rules/triggers.h"

#include "adventure/rules/staging.h"

namespace tickyard::adventure {
namespace {

/// Pixels. A fast walker is looked for this often along a tick's way, so as not to step over a thin region.
constexpr float region_step = 8;

bool is_under_way(const State& state, const std::string& source) {
    return std::ranges::count(state.tasks, source, &RunningAction::source) > 0;
}

void add_thread(State& state, const std::string& source, const Steps& steps) {
    state.tasks.push_back({.steps = steps, .source = source, .thread = source});
}

} // namespace

void start_behind(World& world, const std::string& source, const Steps& steps) {
    if (!is_under_way(world.state, source)) {
        add_thread(world.state, source, steps);
    }
}

void run_timers(World& world) {
    for (const std::size_t index : world.story->timers) {
        const Element& timer = world.story->elements[index];
        if (world.values[index] != 0 || !(timer.everywhere || world.is_in_room(timer)) ||
            !world.holds(timer.conditions)) {
            continue;
        }
        std::vector<RunningTimer>& timers = world.state.timers;
        const auto found = std::ranges::find(timers, timer.id, &RunningTimer::id);
        std::int32_t& ticks = (found != timers.end() ? *found : timers.emplace_back(RunningTimer{timer.id})).ticks;
        if (++ticks >= ticks_in(timer.every)) {
            ticks = 0;
            start_behind(world, timer.id, timer.effect);
            if (timer.once) {
                world.set_state(timer, 1);
            }
        }
    }
}

std::vector<std::string> regions_at(const World& world, Vec2 point) {
    std::vector<std::string> ids;
    for (const std::size_t index : world.room().regions) {
        if (const Element& region = world.story->elements[index];
            encloses(region.polygon, point.x, point.y) && world.holds(region.conditions)) {
            ids.push_back(region.id);
        }
    }
    return ids;
}

void notice_regions(World& world, Vec2 from) {
    State& state = world.state;
    const Vec2 to = state.player.at;
    const int steps =
        world.room().regions.empty() ? 0 : 1 + static_cast<int>(std::min(length(to - from) / region_step, 32.0f));
    for (int step = 1; step <= steps; ++step) {
        const std::vector<std::string> now =
            regions_at(world, step < steps ? mix(from, to, static_cast<float>(step) / static_cast<float>(steps)) : to);
        const std::vector<std::string> before = std::exchange(state.regions, now);
        // The newest action goes first, so what is left is added last.
        for (const std::string& id : now) {
            if (std::ranges::count(before, id) == 0) {
                add_thread(state, id, world.element(id)->effect);
            }
        }
        for (const std::string& id : before) {
            if (std::ranges::count(now, id) == 0) {
                add_thread(state, id, world.element(id)->other_effect);
            }
        }
    }
}

} // namespace tickyard::adventure
