#include "course/world.h"
#include "solve/course/rollout.h"
#include "solve/course/survey.h"

namespace tickyard::solve {
namespace {

/// Metres. Solid objects this near count towards a place, by where they are to within `object_step`.
constexpr float object_reach = 7;
constexpr float object_step = 0.75f;

/// A clone takes about 2 kB, or with scripts ten times that.
constexpr std::size_t most_clones = 60'000;
constexpr std::size_t most_scripted_clones = 12'000;

constexpr std::size_t most_paired_tricks = 3;

Hash rough(Vec3 point) {
    const auto steps = [](float metres) { return static_cast<Hash>(std::llround(metres / object_step)); };
    return hash_combine(hash_combine(steps(point.x), steps(point.y)), steps(point.z));
}

} // namespace

Facts course_facts(const Game& game) {
    const course::World* world = course::World::in(game);
    if (world == nullptr || world->simulation() == nullptr) {
        return {};
    }
    Facts facts = facts_of(*world->simulation());
    if (world->scripted.checkpoint) {
        facts.push_back({hash_bytes("checkpoint", 2), cell_of(world->scripted.checkpoint->at)});
    }
    for (const auto& [key, value] : world->scripted.players.front().tweaks) {
        facts.push_back({hash_bytes(key, 2), hash_bytes(value)});
    }
    return facts;
}

SearchState::SearchState(const SearchContext& context)
    : objectives(objectives_of(context, *course::World::in(*context.start))), closest(objectives.size(), infinity),
      jump{"jump", {Input{}}}, drop{"drop", {Input{}}, true}, tricks(declared_techniques(context)),
      plain_tricks(tricks.size()), counter_filter(course_facts(*context.start)),
      graph(*context.start,
            course::World::in(*context.start)->simulation() != nullptr ? most_scripted_clones : most_clones) {
    const course::World& world = *course::World::in(*context.start);
    const course::Tuning& tuning = world.tuning(0);
    jump.ticks.front().buttons.set(tuning.jump_button);
    for (std::size_t first = 0; first < plain_tricks; ++first) {
        // At the top of the jump, and on coming back to the height of the take-off.
        tricks.push_back(chained(jump, tricks[first], tuning.ticks(0.33f)));
        tricks.push_back(chained(jump, tricks[first], tuning.ticks(0.62f)));
        const Technique late = tricks.back();
        for (std::size_t second = 0; second < plain_tricks && plain_tricks <= most_paired_tricks; ++second) {
            if (second != first) {
                tricks.push_back(
                    chained(late, tricks[second], static_cast<int>(late.ticks.size()) + tuning.ticks(0.45f)));
            }
        }
    }
    if (world.simulation() != nullptr) {
        const objects::Store& store = world.simulation()->store();
        const std::array anywhere{Vec3{}};
        for (const auto& solid : course::gather_solid_objects(store, anywhere, 4 * course::farthest_coordinate, {})) {
            solids_at_start[solid->collider.id] = solid->collider.shape.bounds();
        }
    }
}

LocationInfo SearchState::info_of(const Bot& bot, const LocationInfo& like) const {
    const course::World& world = bot.world();
    LocationInfo info{.at = bot.feet(), .hurt = bot.player().body.health < course::full_health};
    if (Facts facts = world.simulation() != nullptr ? counter_filter.changes(course_facts(bot.game())) : Facts();
        !facts.empty()) {
        info.facts = like.facts && *like.facts == facts ? like.facts : std::make_shared<const Facts>(std::move(facts));
    }
    for (const auto& solid : world.solid_objects()) {
        const Bounds box = solid->collider.shape.bounds();
        if (length(level(max(box.low, min(box.high, info.at)) - info.at)) > object_reach) {
            continue;
        }
        info.near_object = true;
        info.on_object = info.on_object || solid->mesh.blocks({info.at + up * 0.2f, down, 0.5f});
        const auto was = solids_at_start.find(solid->collider.id);
        const Hash pose = hash_combine(rough(box.low), rough(box.high));
        if (was == solids_at_start.end() || pose != hash_combine(rough(was->second.low), rough(was->second.high))) {
            info.phase = hash_combine(info.phase, pose);
        }
    }
    // A thin wall may run through a cell, whose two sides are then two places.
    const Vec3 knee = info.at + up * 0.6f;
    const Vec3 inwards = Vec3{std::floor(knee.x) + 0.5f, std::floor(knee.y) + 0.5f, knee.z} - knee;
    const bool walled_off =
        length(inwards) > 0.2f && world.solids().blocks({knee, normalised(inwards), length(inwards)});
    info.key = hash_combine(hash_combine(cell_of(info.at), info.facts ? hash_of(*info.facts) : 0),
                            info.phase + (walled_off ? 1 : 0) + (info.hurt ? 2 : 0));
    return info;
}

} // namespace tickyard::solve
