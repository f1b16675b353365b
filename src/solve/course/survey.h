// What can be seen of a course without playing it. It only decides what is tried first, and what the plan shows.
#pragma once

#include "course/world.h"
#include "solve/search_context.h"

#include <unordered_map>

namespace tickyard::solve {

/// Places are told apart to a metre on the level and half a metre in height. A block is 3 x 3 x 1 m.
Hash cell_of(Vec3 point);
Hash block_of(Vec3 point);

/// Something worth making straight for.
struct Landmark {
    enum class Kind : std::uint8_t { goal, forbid, object, ledge };

    Kind kind = Kind::goal;
    /// A level rectangle about `at`, turned by `yaw`.
    Vec3 at;
    Vec2 half_size;
    float yaw = 0;
    /// For a goal or a forbid, its index among the objectives. For an object, its `presence_of`.
    Hash which = 0;

    Vec3 nearest_to(Vec3 point) const;
};

class Survey {
public:
    explicit Survey(const course::World& world);

    /// The middle of each square of floor that has room to stand on it.
    const std::vector<Vec3>& floor() const { return floor_; }
    float spacing() const { return spacing_; }

    /// The heights of the floors over and under a point.
    std::span<const float> floors_at(Vec2 point) const;

    const std::vector<Landmark>& landmarks() const { return landmarks_; }

    /// The indices in `landmarks` of all within 16 m horizontally, and of some more.
    std::span<const std::uint32_t> landmarks_near(Vec3 point) const;

private:
    void add_floor(const course::World& world, const Triangle& triangle);
    void add(const Landmark& landmark);

    float spacing_ = 1;
    std::vector<Vec3> floor_;
    std::unordered_map<Hash, std::vector<float>> columns_;
    std::vector<Landmark> landmarks_;
    std::unordered_map<Hash, std::vector<std::uint32_t>> neighbourhoods_;
};

} // namespace tickyard::solve
