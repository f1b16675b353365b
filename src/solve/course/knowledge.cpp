#include "course/world.h"
#include "solve/course/outing.h"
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
    return mixed(mixed(steps(point.x), steps(point.y)), steps(point.z));
}

} // namespace

Facts course_facts(const Game& game) {
    const course::World* world = course::World::in(game);
    if (world == nullptr || world->scripts() == nullptr) {
        return {};
    }
    Facts facts = facts_of(*world->scripts());
    if (world->scripted.checkpoint) {
        facts.push_back({hash_bytes("checkpoint", 2), cell_of(world->scripted.checkpoint->at)});
    }
    for (const auto& [key, value] : world->scripted.players.front().tweaks) {
        facts.push_back({hash_bytes(key, 2), hash_bytes(value)});
    }
    return facts;
}

Knowledge::Knowledge(const Quest& quest)
    : marks(marks_of(quest, *course::World::in(*quest.start))), closest(marks.size(), infinity),
      jump{"jump", {Input{}}}, drop{"drop", {Input{}}, true}, tricks(declared_techniques(quest)),
      plain_tricks(tricks.size()), sieve(course_facts(*quest.start)),
      atlas(*quest.start, course::World::in(*quest.start)->scripts() != nullptr ? most_scripted_clones : most_clones) {
    const course::World& world = *course::World::in(*quest.start);
    const course::Tuning& tuning = world.tuning(0);
    jump.ticks.front().buttons.set(tuning.jump_button);
    for (std::size_t first = 0; first < plain_tricks; ++first) {
        // At the top of the jump, and as he comes back to the height that he left.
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
    if (world.scripts() != nullptr) {
        const objects::Store& store = world.scripts()->store();
        const std::array anywhere{Vec3{}};
        for (const auto& solid : course::gather_solid_objects(store, anywhere, 4 * course::farthest_coordinate, {})) {
            solids_at_start[solid->collider.id] = solid->collider.shape.bounds();
        }
    }
}

Standing Knowledge::standing_of(const Pilot& pilot, const Standing& like) const {
    const course::World& world = pilot.world();
    Standing standing{.at = pilot.feet(), .hurt = pilot.player().body.health < course::full_health};
    if (Facts facts = world.scripts() != nullptr ? sieve.changes(course_facts(pilot.game())) : Facts();
        !facts.empty()) {
        standing.facts =
            like.facts && *like.facts == facts ? like.facts : std::make_shared<const Facts>(std::move(facts));
    }
    for (const auto& solid : world.solid_objects()) {
        const Bounds box = solid->collider.shape.bounds();
        if (length(level(max(box.low, min(box.high, standing.at)) - standing.at)) > object_reach) {
            continue;
        }
        standing.near_object = true;
        standing.on_object = standing.on_object || solid->mesh.blocks({standing.at + up * 0.2f, down, 0.5f});
        const auto was = solids_at_start.find(solid->collider.id);
        const Hash pose = mixed(rough(box.low), rough(box.high));
        if (was == solids_at_start.end() || pose != mixed(rough(was->second.low), rough(was->second.high))) {
            standing.phase = mixed(standing.phase, pose);
        }
    }
    // A thin wall may run through a cell, whose two sides are then two places.
    const Vec3 knee = standing.at + up * 0.6f;
    const Vec3 inwards = Vec3{std::floor(knee.x) + 0.5f, std::floor(knee.y) + 0.5f, knee.z} - knee;
    const bool walled_off =
        length(inwards) > 0.2f && world.solids().blocks({knee, normalised(inwards), length(inwards)});
    standing.key = mixed(mixed(cell_of(standing.at), standing.facts ? hash_of(*standing.facts) : 0),
                         standing.phase + (walled_off ? 1 : 0) + (standing.hurt ? 2 : 0));
    return standing;
}

} // namespace tickyard::solve
