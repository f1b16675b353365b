#include "wander.h"

#include "course/movement/mover.h"
#include "tickyard/core/maths.h"

namespace tickyard::bench {

std::vector<Wander> make_wanders(const Yard& yard, std::size_t count, std::size_t seconds) {
    Random random{4};
    std::vector<Wander> wanders(count);
    for (Wander& wander : wanders) {
        wander.start = level(yard.free_point(random, 0.7f, 0.7f, 0.69f));
        for (std::size_t second = 0; second < seconds; ++second) {
            wander.directions.push_back(direction_of(random.between(0, 360)));
        }
    }
    return wanders;
}

Vec3 walk_ours(const Yard& yard, const Wander& wander) {
    const course::Tuning& tuning = yard.layout().tuning;
    course::Body body = course::spawn_body(wander.start, 0, tuning, yard.solids());
    for (const Vec3 direction : wander.directions) {
        for (int tick = 0; tick < tuning.rate; ++tick) {
            course::move_body(body, {direction, 1}, tuning, yard.solids());
        }
    }
    return body.motion.position;
}

double steps_in(const Yard& yard, const std::vector<Wander>& wanders) {
    return static_cast<double>(wanders.size() * wanders.front().directions.size()) * yard.layout().tuning.rate;
}

} // namespace tickyard::bench
