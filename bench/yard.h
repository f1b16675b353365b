#pragma once

#include "course/course.h"
#include "geometry/solids.h"
#include "tickyard/core/random.h"

namespace tickyard::bench {

/// From the text of a layout and of its move table.
std::shared_ptr<const course::Course> course_from(const std::string& layout, const std::string& moves = "");

/// The course that the cases share: 120 m square, with about 430 boxes, ramps and steps, from a fixed seed. It is
/// written as a layout and loaded as any other.
class Yard {
public:
    static constexpr float half_width = 60;

    Yard();

    const std::string& text() const { return text_; }
    const course::Layout& layout() const { return course_->layout(); }
    const CollisionMesh& mesh() const { return course_->mesh(); }
    Solids solids() const { return Solids(meshes_); }

    /// A point with nothing within `room` of it, between two heights.
    Vec3 free_point(Random& random, float low, float high, float room) const;

private:
    std::string text_;
    std::shared_ptr<const course::Course> course_;
    std::array<const CollisionMesh*, 1> meshes_;
};

} // namespace tickyard::bench
