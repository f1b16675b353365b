// A jump is a way from one floor to another that has no unbroken ground along it. All distances here are the solver's
// metres, which in a flat game are cells.
#include "review/jump_table.h"

namespace tickyard::review {
namespace {

/// Take-offs this near to each other are at the same jump, and so are landings.
constexpr float take_off_reach = 4;
constexpr float landing_reach = 6;

/// A landing this far below another is a fall.
constexpr float least_fall = 0.7f;

/// A try at a jump heads within 45 degrees of it.
constexpr float least_alignment = 0.7f;

constexpr std::size_t most_jumps = 500;
constexpr std::size_t most_examples = 30;

std::pair<bool, int> likelihood(const JumpRate& jump) {
    return {jump.window.has_value(), jump.landings};
}

} // namespace

/// A player can stand beyond an edge, and can jump from a little further out still.
Vec3 JumpTable::onto_floor(Vec3 point, Vec3 other_end) const {
    constexpr int most_steps = 6;
    const Vec3 away = level(point - other_end);
    const Vec3 step = away * (0.25f / std::max(length(away), 0.25f));
    for (int steps = 0; steps <= most_steps; ++steps) {
        if (const auto ground =
                level_.solids().cast({point + step * static_cast<float>(steps) + up * 0.45f, down, 0.9f})) {
            return ground->point;
        }
    }
    return point;
}

bool JumpTable::is_same_floor(Vec3 a, Vec3 b, float reach) const {
    return length(a - b) < reach && (level_.is_one_floor(a, b) || level_.is_one_floor(b, a));
}

JumpRate* JumpTable::find_or_add(Vec3 take_off, Vec3 landing) {
    const Vec3 from = onto_floor(take_off, landing);
    const Vec3 to = onto_floor(landing, take_off);
    const auto known = std::ranges::find_if(jumps_, [&](const JumpRate& jump) {
        return length(jump.to - to) < landing_reach && is_same_floor(jump.from, from, take_off_reach) &&
               is_same_floor(jump.to, to, landing_reach);
    });
    if (known != jumps_.end()) {
        return &*known;
    }
    constexpr float longest_jump = 100;
    const bool is_new =
        jumps_.size() < most_jumps && length(to - from) < longest_jump && !is_same_floor(from, to, longest_jump);
    return is_new ? &jumps_.emplace_back(JumpRate{from, to}) : nullptr;
}

void JumpTable::add_solver_jump(const solve::Jump& jump) {
    if (JumpRate* own = find_or_add(level_.projection.to_search(jump.at), level_.projection.to_search(jump.lands))) {
        own->window = std::max(own->window.value_or(0), jump.window);
    }
}

void JumpTable::discover(const Flight& flight) {
    if (flight.rose && !flight.lost) {
        if (JumpRate* jump = find_or_add(survey_.feet_at(flight.from), survey_.feet_at(flight.to))) {
            ++jump->landings;
        }
    }
}

bool JumpTable::is_miss(const JumpRate& jump, Vec3 from, Vec3 to, const Flight& flight) const {
    const Vec3 way = level(to - from);
    const Vec3 wanted = level(jump.to - from);
    const bool heads_there = length(way) > 0.05f && dot(way, wanted) > least_alignment * length(way) * length(wanted);
    if (flight.lost || to.z < std::min(from.z, jump.to.z) - least_fall) {
        return heads_there;
    }
    // It came down on its own floor again, against the ledge.
    const Vec3 onward = normalised(wanted);
    return flight.rose && jump.to.z > to.z + least_fall / 2 && (heads_there || length(way) <= 0.05f) &&
           length(wanted) > 0.1f && level_.solids().blocks({to + up * 0.3f, onward, 0.8f});
}

void JumpTable::count(const Flight& flight, std::size_t playthrough) {
    const Vec3 end = survey_.feet_at(flight.to);
    const Vec3 from = onto_floor(survey_.feet_at(flight.from), end);
    const Vec3 to = flight.lost ? end : onto_floor(end, from);
    JumpRate* made = nullptr;
    JumpRate* missed = nullptr;
    for (JumpRate& jump : jumps_) {
        if (!is_same_floor(jump.from, from, take_off_reach)) {
            continue;
        }
        // A miss could have been meant for several. It goes to the solver's, or else to the one that most testers make.
        if (!flight.lost && is_same_floor(jump.to, to, landing_reach)) {
            made = made == nullptr || length(jump.to - to) < length(made->to - to) ? &jump : made;
        } else if (is_miss(jump, from, to, flight) && (missed == nullptr || likelihood(jump) > likelihood(*missed))) {
            missed = &jump;
        }
    }
    // To land in the pit under a jump is to miss that jump, and not to make another.
    if (JumpRate* jump = missed != nullptr && (made == nullptr || !made->window) ? missed : made) {
        ++(jump == made ? jump->made : jump->missed);
        if (std::vector<Moment>& examples = jump == made ? jump->made_at : jump->missed_at;
            examples.size() < most_examples) {
            examples.push_back({playthrough, flight.tick});
        }
    }
}

std::vector<JumpRate> JumpTable::rates() const {
    std::vector<JumpRate> tried;
    std::ranges::copy_if(jumps_, std::back_inserter(tried), [](const JumpRate& jump) {
        return jump.missed > 0 || (jump.made > 0 && (jump.window || jump.to.z > jump.from.z - least_fall));
    });
    return tried;
}

} // namespace tickyard::review
