#include "box2d_step/impacts.h"

#include <box2d/b2_time_of_impact.h>
#include <dynamics/b2_island.h>

#include <algorithm>
#include <queue>

namespace tickyard::box2d {
namespace {

/// Both are Box2D's own.
constexpr float last_impact = 1 - 10 * b2_epsilon;
constexpr int impact_position_iterations = 20;

struct Impact {
    Mover* mover = nullptr;
    Pair* pair = nullptr;
};

/// Of two impacts at the same time, Box2D takes the newer contact first.
bool is_later(const Pair& one, const Pair& other) {
    return one.impact != other.impact ? one.impact > other.impact : one.birth < other.birth;
}

float time_of_impact(const Pair& pair, float now) {
    b2TOIInput input;
    input.proxyA.Set(pair.a->fixture->GetShape(), 0);
    input.proxyB.Set(pair.b->fixture->GetShape(), 0);
    input.sweepA = pair.a->fixture->GetBody()->m_sweep;
    input.sweepB = pair.b->fixture->GetBody()->m_sweep;
    input.tMax = 1;
    b2TOIOutput output;
    b2TimeOfImpact(&output, &input);
    return output.state == b2TOIOutput::e_touching ? b2Min(now + (1 - now) * output.t, 1.0f) : 1;
}

class ImpactSolver {
public:
    ImpactSolver(b2World& world, Pairs& pairs, const b2TimeStep& step)
        : pairs_(pairs), step_(step),
          island_(2 * b2_maxTOIContacts, b2_maxTOIContacts, 0, &world.m_stackAllocator, nullptr) {}

    void run() {
        for (Mover& mover : pairs_.movers()) {
            find_times(mover);
            enqueue(mover);
        }
        while (!queue_.empty()) {
            const auto [mover, pair] = queue_.top();
            queue_.pop();
            if (solve(*mover, *pair)) {
                pairs_.follow({mover, 1});
                find_times(*mover);
            }
            enqueue(*mover);
        }
    }

private:
    struct Later {
        bool operator()(const Impact& one, const Impact& other) const { return is_later(*one.pair, *other.pair); }
    };

    static void find_times(Mover& mover) {
        const float bulge = mover.bulge();
        for (Pair& pair : mover.pairs) {
            // Shapes meet at an impact well inside their skins, which their boxes include.
            const bool may_meet = pair.enabled && pair.impact_count <= b2_maxSubSteps && pair.is_within(bulge);
            pair.impact = may_meet ? time_of_impact(pair, mover.body->m_sweep.alpha0) : 1;
        }
    }

    void enqueue(Mover& mover) {
        const auto first = std::ranges::max_element(mover.pairs, is_later);
        if (first != mover.pairs.end() && first->impact <= last_impact) {
            queue_.push({&mover, &*first});
        }
    }

    /// Takes the body back to the impact and solves the rest of its step again. False if they turn out not to touch.
    bool solve(Mover& mover, Pair& struck) {
        b2Body& body = *mover.body;
        const float bulge = mover.bulge();
        const b2Sweep whole_move = body.m_sweep;
        body.Advance(struck.impact);
        ++struck.impact_count;
        if (!pairs_.update(struck, bulge)) {
            struck.enabled = false;
            struck.impact = 1;
            body.m_sweep = whole_move;
            body.SynchronizeTransform();
            return false;
        }

        island_.Clear();
        body.m_flags &= ~b2Body::e_islandFlag;
        add_to_island(struck);
        for (auto pair = mover.pairs.rbegin();
             pair != mover.pairs.rend() && island_.m_contactCount < island_.m_contactCapacity; ++pair) {
            if (&*pair != &struck && pairs_.update(*pair, bulge)) {
                add_to_island(*pair);
            }
        }
        const float seconds = (1 - struck.impact) * step_.dt;
        island_.SolveTOI({seconds, 1 / seconds, 1, step_.velocityIterations, impact_position_iterations, false}, 0, 1);
        release_static_bodies(island_);
        return true;
    }

    void add_to_island(const Pair& pair) {
        island_.Add(pair.contact);
        for (b2Body* body : {pair.a->fixture->GetBody(), pair.b->fixture->GetBody()}) {
            if ((body->m_flags & b2Body::e_islandFlag) == 0) {
                body->m_flags |= b2Body::e_islandFlag;
                island_.Add(body);
            }
        }
    }

    Pairs& pairs_;
    const b2TimeStep& step_;
    b2Island island_;
    /// A body is in it at most once, and its pairs do not change while it waits.
    std::priority_queue<Impact, std::vector<Impact>, Later> queue_;
};

} // namespace

void solve_impacts(b2World& world, Pairs& pairs, const b2TimeStep& step) {
    ImpactSolver(world, pairs, step).run();
}

void release_static_bodies(b2Island& island) {
    for (b2Body* body : std::span(island.m_bodies, island.m_bodyCount)) {
        if (!is_dynamic(*body)) {
            body->m_flags &= ~b2Body::e_islandFlag;
        }
    }
}

} // namespace tickyard::box2d
