#include "box2d_step/step.h"

#include "box2d_step/impacts.h"

#include <dynamics/b2_island.h>

#include <numeric>
#include <utility>

namespace tickyard::box2d {
namespace {

/// Adds all that is joined to a body by contacts and joints, in the order of b2World::Solve. It stops at static bodies.
void gather(b2Island& island, b2Body* seed, std::vector<b2Body*>& stack) {
    const auto reach = [&](b2Body* body) {
        if ((body->m_flags & b2Body::e_islandFlag) == 0) {
            body->m_flags |= b2Body::e_islandFlag;
            stack.push_back(body);
        }
    };
    reach(seed);
    while (!stack.empty()) {
        b2Body* body = stack.back();
        stack.pop_back();
        island.Add(body);
        for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr && is_dynamic(*body); edge = edge->next) {
            if ((edge->contact->m_flags & b2Contact::e_islandFlag) == 0 && edge->contact->IsEnabled()) {
                edge->contact->m_flags |= b2Contact::e_islandFlag;
                island.Add(edge->contact);
                reach(edge->other);
            }
        }
        for (b2JointEdge* edge = body->GetJointList(); edge != nullptr && is_dynamic(*body); edge = edge->next) {
            if (!std::exchange(edge->joint->m_islandFlag, true)) {
                island.Add(edge->joint);
                reach(edge->other);
            }
        }
    }
}

/// Puts contacts that share no dynamic body next to each other, so that the processor can work on several at once.
/// Each body still meets its own contacts in the same order, so no result changes.
void interleave_contacts(b2Island& island) {
    // A contact's turn comes after those of all earlier contacts on its bodies.
    std::vector<int> next_turns(island.m_bodyCount);
    std::vector<std::pair<int, b2Contact*>> turns;
    std::vector<int> starts(island.m_contactCount + 1);
    turns.reserve(island.m_contactCount);
    for (b2Contact* contact : std::span(island.m_contacts, island.m_contactCount)) {
        const std::array bodies{contact->GetFixtureA()->GetBody(), contact->GetFixtureB()->GetBody()};
        const int turn = std::max(next_turns[bodies[0]->m_islandIndex], next_turns[bodies[1]->m_islandIndex]);
        for (const b2Body* body : bodies) {
            next_turns[body->m_islandIndex] = is_dynamic(*body) ? turn + 1 : 0;
        }
        turns.emplace_back(turn, contact);
        ++starts[turn + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const auto& [turn, contact] : turns) {
        island.m_contacts[starts[turn]++] = contact;
    }
}

/// The island has moved those that have a velocity, and the next must find them where this one did.
void put_back_static_bodies(b2Island& island) {
    for (b2Body* body : std::span(island.m_bodies, island.m_bodyCount)) {
        if (!is_dynamic(*body)) {
            body->m_sweep.c = body->m_sweep.c0;
            body->m_sweep.a = body->m_sweep.a0;
            body->SynchronizeTransform();
        }
    }
}

void solve_islands(b2World& world, const b2TimeStep& step) {
    b2Island island(world.GetBodyCount(), world.GetContactCount(), world.GetJointCount(), &world.m_stackAllocator,
                    nullptr);
    std::vector<b2Body*> stack;
    for (b2Body* seed = world.GetBodyList(); seed != nullptr; seed = seed->GetNext()) {
        if (!is_dynamic(*seed) || (seed->m_flags & b2Body::e_islandFlag) != 0) {
            continue;
        }
        island.Clear();
        gather(island, seed, stack);
        if (island.m_bodyCount > 2) {
            interleave_contacts(island);
        }
        b2Profile profile;
        island.Solve(&profile, step, world.GetGravity(), false);
        release_static_bodies(island);
        put_back_static_bodies(island);
    }
}

} // namespace

void step_once(b2World& world, float seconds, int velocity_iterations, int position_iterations, bool continuous,
               const std::function<void()>& warm_start) {
    Pairs pairs(world);
    warm_start();
    const float rate = 1 / seconds;
    const b2TimeStep step{seconds, rate, rate * seconds, velocity_iterations, position_iterations, true};
    solve_islands(world, step);
    if (continuous) {
        pairs.follow(pairs.movers());
        solve_impacts(world, pairs, step);
    }
}

} // namespace tickyard::box2d
