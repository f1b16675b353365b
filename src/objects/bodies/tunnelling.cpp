#include "objects/bodies/tunnelling.h"

namespace tickyard::objects {
namespace {

/// How far a body may sink into what it hits, as a share of its inner radius. Too little, and one that rolls is held
/// back at every crease. Holding back one that has joints jolts all of them, so that may sink further.
constexpr float loose_sinking = 0.25f;
constexpr float joined_sinking = 0.7f;

class Clamp {
public:
    Clamp(const ScriptContext& context, std::span<const RigidBody> bodies, std::span<const BodyMove> moves,
          const Islands& islands, const Ground& ground, const JoinedPairs& joined)
        : stops(bodies.size()), context_(context), flat_(context.scripts.is_flat()), bodies_(bodies), moves_(moves),
          islands_(islands), ground_(ground), joined_(joined) {}

    Vec3 move_of(std::uint32_t index) const {
        return moves_[index].end != nullptr ? moves_[index].end->pose.position - bodies_[index].motion.pose.position
                                            : Vec3{};
    }

    void sweep(std::uint32_t index, float sinking) {
        const RigidBody& body = bodies_[index];
        const Vec3 move = move_of(index);
        const Pose start{body.motion.pose.position, moves_[index].end->pose.rotation};
        for (std::size_t part = 0; part < body.shapes.size(); ++part) {
            const physics::Shape& shape = body.shapes[part];
            Convex core = inner_sphere(shape, flat_);
            const float depth = sinking * core.radius;
            if (!(length(move) > depth && length(move) < 1e6f) || depth == 0) {
                continue;
            }
            core = sphere_at(start * core.centre, core.radius - depth);
            sweep(index, part, core, physics::placed(start, shape.frame));
            // One that touches something may be tumbling over it, and only its sphere is sure to clear that.
            const bool is_plain = shape.kind == physics::Shape::Kind::box || shape.frame.is_round();
            if (!moves_[index].touches && is_plain && shape.frame.half != Vec3{}) {
                const Convex whole = physics::placed(start, shape.frame);
                core = whole;
                core.is_round() ? void(core.radius -= depth) : void(core.half -= Vec3{depth, depth, flat_ ? 0 : depth});
                sweep(index, part, core, whole);
            }
        }
    }

    /// Returns whether that is earlier than the body's stop so far.
    bool stop(std::uint32_t index, Ground::Stop at) {
        const bool is_earlier = at.share < stops[index].share;
        stops[index] = is_earlier ? at : stops[index];
        return is_earlier;
    }

    std::vector<Ground::Stop> stops;

private:
    void sweep(std::uint32_t index, std::size_t part, const Convex& core, const Convex& whole) {
        const RigidBody& body = bodies_[index];
        const Vec3 move = move_of(index);
        std::vector<Id> exclude;
        for (auto each = joined_.lower_bound({body.id, 0}); each != joined_.end() && each->first == body.id; ++each) {
            exclude.push_back(each->second);
        }
        stop(index, ground_.sweep(core, move, body.mask, exclude));
        const auto is_fast = [&](Vec3 way) { return length(way) > whole.reach(normalised(way)); };
        if (!is_fast(move)) {
            return;
        }
        Bounds box = core.bounds();
        box.add(core.moved(move).bounds());
        islands_.tree().visit(box, {}, [&](std::uint32_t other) {
            const RigidBody& target = bodies_[other];
            const Vec3 closing = move - move_of(other);
            if (!islands_.reaches()[other].overlaps(box) || !is_fast(closing) ||
                (target.mask & body.layers[part]) == 0 || std::ranges::count(exclude, target.id) > 0) {
                return;
            }
            for (std::size_t piece = 0; piece < target.shapes.size(); ++piece) {
                const Object& owner = *context_.store.find(target.shapes[piece].owner);
                const auto collider =
                    (body.mask & target.layers[piece]) != 0 ? collider_of(context_.store, owner, flat_) : std::nullopt;
                if (const auto hit = collider ? tickyard::sweep(core, closing, collider->shape) : std::nullopt;
                    hit && hit->at > 0) {
                    stop(index, {hit->at});
                    stop(other, {hit->at});
                }
            }
        });
    }

    const ScriptContext& context_;
    bool flat_;
    std::span<const RigidBody> bodies_;
    std::span<const BodyMove> moves_;
    const Islands& islands_;
    const Ground& ground_;
    const JoinedPairs& joined_;
};

} // namespace

void prevent_tunnelling(const ScriptContext& context, std::span<const RigidBody> bodies,
                        std::span<const BodyMove> moves, const Islands& islands, const Ground& ground,
                        std::span<const BodyJoint> joints, const JoinedPairs& joined) {
    Clamp clamp(context, bodies, moves, islands, ground, joined);
    std::vector<bool> has_joint(bodies.size());
    for (const BodyJoint& joint : joints) {
        has_joint[joint.body] = has_joint[joint.other.value_or(joint.body)] = true;
    }
    for (const std::uint32_t index : islands.awake()) {
        clamp.sweep(index, has_joint[index] ? joined_sinking : loose_sinking);
    }
    // Bodies that are joined are held back together.
    for (bool changed = true; std::exchange(changed, false);) {
        for (const BodyJoint& joint : joints) {
            const std::uint32_t other = joint.other.value_or(joint.body);
            changed =
                clamp.stop(joint.body, clamp.stops[other]) || clamp.stop(other, clamp.stops[joint.body]) || changed;
        }
    }
    for (const std::uint32_t index : islands.awake()) {
        if (const auto [share, carried] = clamp.stops[index]; share < 1) {
            moves[index].end->pose.position =
                bodies[index].motion.pose.position + clamp.move_of(index) * share + carried;
        }
    }
}

} // namespace tickyard::objects
