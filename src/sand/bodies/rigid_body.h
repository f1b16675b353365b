// A rigid body keeps its own atoms, since a turned bitmap does not fit the grid one to one. Between ticks it is also
// stamped into the grid, where sand lands on it and fire finds it.
#pragma once

#include "core/function_ref.h"
#include "sand/bodies/shape.h"
#include "tickyard/core/maths.h"

namespace tickyard::sand {

/// A shape as a field of the state. After a load it has only its bitmap, until the world builds the rest.
struct SharedShape {
    std::shared_ptr<const Shape> shape;
    Bitmap loaded;

    const Shape* operator->() const { return shape.get(); }
    const Bitmap& bitmap() const { return shape ? shape->bitmap : loaded; }

    Value to_value() const;
    void read(const Value& value);
    void hash_into(Hasher& hasher) const { hasher.add(shape->hash); }
};

struct RigidBody {
    std::uint32_t id = 0;
    std::string name;
    /// A hash of the level's line that made it, or 0.
    Hash source = 0;
    SharedShape shape;
    /// Where its bitmap's corner was, if it used to be terrain. It keeps the colours of the tiles there.
    std::optional<Cell> terrain_origin;

    /// The position of its centre of mass, in cells.
    Vec2 position;
    /// Radians, clockwise as y runs down.
    float angle = 0;
    /// In cells a tick, and radians a tick.
    Vec2 velocity;
    float spin = 0;

    /// It has stayed near this place and angle for so many ticks.
    Vec2 rest_position;
    float rest_angle = 0;
    std::int32_t rest_ticks = 0;
    /// While it sleeps, a hash of what is round it.
    std::optional<Hash> asleep_in;

    bool is_awake() const { return !asleep_in; }

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("source", self.source);
        field("shape", self.shape);
        field("quarried_at", self.terrain_origin);
        field("position", self.position);
        field("angle", self.angle);
        field("velocity", self.velocity);
        field("spin", self.spin);
        field("rest_position", self.rest_position);
        field("rest_angle", self.rest_angle);
        field("rest_ticks", self.rest_ticks);
        field("asleep_in", self.asleep_in);
    }
};

/// Converts between a body's bitmap and the world, as the body lies now.
class BodyFrame {
public:
    explicit BodyFrame(const RigidBody& body);

    Vec2 to_world(Vec2 point) const { return position_ + turn(point - shape_.centre_of_mass, sin_); }
    Cell to_bitmap(Cell cell) const { return cell_at(turn(cell.centre() - position_, -sin_) + shape_.centre_of_mass); }

    /// The bounds of the world's cells that it may cover.
    Area bounds() const;

    /// Each cell of the world that it covers, in rows, with the cell of its bitmap that lies there.
    void for_each_cell(FunctionRef<void(Cell, Cell)> visit) const;

private:
    Vec2 turn(Vec2 arm, float sin) const { return {arm.x * cos_ - arm.y * sin, arm.x * sin + arm.y * cos_}; }

    const Shape& shape_;
    Vec2 position_;
    float sin_;
    float cos_;
};

/// The velocity of the body at a point, in cells a tick.
inline Vec2 velocity_at(const RigidBody& body, Vec2 point) {
    const Vec2 arm = point - body.position;
    return body.velocity + Vec2{-arm.y, arm.x} * body.spin;
}

/// An impulse is a mass times cells a tick. It wakes the body.
void push(RigidBody& body, Vec2 point, Vec2 impulse);

} // namespace tickyard::sand
