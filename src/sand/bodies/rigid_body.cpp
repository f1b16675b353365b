#include "sand/bodies/rigid_body.h"

#include "sand/atoms/particles.h"
#include "tickyard/core/fields.h"

namespace tickyard::sand {
namespace {

struct SavedBitmap {
    Cell size;
    std::string codes;

    static void fields(auto& self, auto&& field) {
        field("size", self.size);
        field("codes", self.codes);
    }
};

} // namespace

Value SharedShape::to_value() const {
    return tickyard::to_value(SavedBitmap{bitmap().size, {bitmap().codes.begin(), bitmap().codes.end()}});
}

void SharedShape::read(const Value& value) {
    SavedBitmap saved;
    detail::read(value, saved);
    if (saved.size.x < 1 || std::int64_t{saved.size.x} * saved.size.y != std::ssize(saved.codes)) {
        throw Error(".codes do not fit its size");
    }
    loaded = {saved.size, {saved.codes.begin(), saved.codes.end()}};
}

BodyFrame::BodyFrame(const RigidBody& body)
    : shape_(*body.shape.shape), position_(body.position), sin_(static_cast<float>(portable::sin(body.angle))),
      cos_(static_cast<float>(portable::cos(body.angle))) {}

Area BodyFrame::bounds() const {
    const Vec2 half = shape_.bitmap.size.corner() * 0.5f;
    const Vec2 reach{std::abs(cos_) * half.x + std::abs(sin_) * half.y,
                     std::abs(sin_) * half.x + std::abs(cos_) * half.y};
    return {cell_at(to_world(half) - reach), cell_at(to_world(half) + reach) + Cell{1, 1}};
}

void BodyFrame::for_each_cell(FunctionRef<void(Cell, Cell)> visit) const {
    bounds().for_each([&](Cell cell) {
        if (const Cell own = to_bitmap(cell); shape_.bitmap.at(own) != air) {
            visit(cell, own);
        }
    });
}

void push(RigidBody& body, Vec2 point, Vec2 impulse) {
    // Radians a tick.
    constexpr float fastest_spin = 0.5f;
    const Vec2 arm = point - body.position;
    body.velocity = within_top_speed(body.velocity + impulse * (1 / body.shape->mass));
    body.spin = std::clamp(body.spin + (arm.x * impulse.y - arm.y * impulse.x) / body.shape->inertia, -fastest_spin,
                           fastest_spin);
    body.asleep_in.reset();
}

} // namespace tickyard::sand
