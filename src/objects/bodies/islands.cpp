#include "objects/bodies/islands.h"

#include "core/hash_mixing.h"

namespace tickyard::objects {
namespace {

constexpr std::uint32_t no_island = ~std::uint32_t{0};

/// In metres. It is more than either solver's margin.
constexpr float touching_reach = 0.03f;

} // namespace

Islands::Islands(std::span<RigidBody> bodies, std::span<const BodyJoint> joints, const BodyForces& forces,
                 const Ground& ground, float seconds, bool flat)
    : bodies_(bodies), ground_(ground), fast_move_(touching_reach * metre_of(flat)),
      joint_hashes_(joints.empty() ? 0 : bodies.size()) {
    for (const BodyJoint& joint : joints) {
        joint_hashes_[joint.body] += joint.hash;
    }
    const std::vector<std::uint32_t> seeds = disturbed(forces);
    if (seeds.empty()) {
        return;
    }
    reaches_.reserve(bodies.size());
    for (const RigidBody& body : bodies) {
        const physics::Body& motion = body.motion;
        Bounds reach = body.bounds;
        reach.add({reach.low + motion.velocity * seconds, reach.high + motion.velocity * seconds});
        reaches_.push_back(
            reach.grown(touching_reach * metre_of(flat) + std::min(length(motion.spin) * seconds, 1.0f) * body.radius));
    }
    tree_.build(reaches_);
    spread(seeds, joints);
}

Hash Islands::hash_of(std::uint32_t body) const {
    return hash_combine(bodies_[body].hash,
                        ground_.hash_round(bodies_[body]) + (joint_hashes_.empty() ? 0 : joint_hashes_[body]));
}

/// Those that are awake, that a force or a solid acts on, or whose island's hash is no longer true.
std::vector<std::uint32_t> Islands::disturbed(const BodyForces& forces) const {
    std::vector<std::uint32_t> found;
    std::map<std::int64_t, Hash> sums;
    auto last = sums.end();
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        const std::int64_t island = bodies_[index].island;
        if (island == 0) {
            found.push_back(index);
        } else {
            last = last != sums.end() && last->first == island ? last : sums.try_emplace(island).first;
            last->second += hash_of(index);
        }
    }
    std::erase_if(sums, [](const auto& each) { return each.first == name_for(each.second); });
    for (std::uint32_t index = 0; index < bodies_.size() && !sums.empty(); ++index) {
        if (sums.contains(bodies_[index].island)) {
            found.push_back(index);
        }
    }
    // One that ends near a body changes its hash. One that is fast may have gone right past.
    for (const Trail& solid : ground_.moved()) {
        const Bounds swept = solid.bounds();
        const bool is_fast = length(swept.size() - solid.last().bounds().size()) > fast_move_;
        for (std::uint32_t index = 0; index < bodies_.size() && is_fast; ++index) {
            if (swept.overlaps(bodies_[index].bounds)) {
                found.push_back(index);
            }
        }
    }
    for (const auto& [body, load] : forces.loads()) {
        found.push_back(body);
    }
    return found;
}

void Islands::spread(std::span<const std::uint32_t> seeds, std::span<const BodyJoint> joints) {
    std::multimap<std::uint32_t, std::uint32_t> joined;
    for (const BodyJoint& joint : joints) {
        if (joint.other) {
            joined.insert({{joint.body, *joint.other}, {*joint.other, joint.body}});
        }
    }
    islands_.assign(bodies_.size(), no_island);
    std::vector<std::uint32_t> waiting;
    for (const std::uint32_t seed : seeds) {
        const auto join = [&](std::uint32_t body) {
            if (islands_[body] == no_island) {
                islands_[body] = seed;
                waiting.push_back(body);
            }
        };
        for (join(seed); !waiting.empty();) {
            const std::uint32_t body = waiting.back();
            waiting.pop_back();
            tree_.visit(reaches_[body], {}, [&](std::uint32_t other) {
                if (islands_[other] == no_island && reaches_[other].overlaps(reaches_[body])) {
                    join(other);
                }
            });
            for (auto [each, end] = joined.equal_range(body); each != end; ++each) {
                join(each->second);
            }
        }
    }
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        if (islands_[index] != no_island) {
            awake_.push_back(index);
        }
    }
}

} // namespace tickyard::objects
