#include "geometry/walker.h"

#include "core/assert.h"
#include "geometry/support.h"

namespace tickyard {
namespace {

/// A ledge of exactly `step` is climbed, whatever the rounding.
constexpr float step_tolerance = 0.002f;

/// Two normals closer than this dot product belong to one surface.
constexpr float same_surface = 0.9995f;

/// The capsule that really collides, which is `walker_slop` thinner than the body.
Capsule core_of(Vec3 feet, const WalkerShape& shape) {
    return {feet + up * shape.radius, feet + up * (shape.height - shape.radius), shape.radius - walker_slop};
}

bool on_face(const Hit& hit) {
    return std::abs(dot(hit.normal, hit.triangle->normal)) > 1 - 1e-6f;
}

/// One substep, at most about a radius long on the level.
class Substep {
public:
    Substep(Motion& motion, Vec3 move, const WalkerShape& shape, const Solids& solids)
        : motion_(motion), move_(move), shape_(shape), solids_(solids),
          climb_(shape.step + step_tolerance + steepest_rise(move, shape)), near_(solids, reach()) {
        constexpr int most_pushes = 4;
        for (int push = 0; push < most_pushes && push_out(); ++push) {
            near_.gather(solids, reach());
        }
    }

    void run() {
        TICKYARD_ASSERT(!motion_.grounded || move_.z == 0);
        const float start_z = motion_.position.z;
        slide(level(move_));
        if (motion_.grounded) {
            snap_to_floor(start_z);
        } else if (move_.z > 0) {
            rise(move_.z);
        } else {
            fall(-move_.z);
        }
        motion_.peak = motion_.grounded ? motion_.position.z : std::max(motion_.peak, motion_.position.z);
    }

private:
    /// How far the steepest floor rises along a move.
    static float steepest_rise(Vec3 move, const WalkerShape& shape) {
        return length(level(move)) * std::sqrt(1 - shape.floor_z * shape.floor_z) / shape.floor_z;
    }

    Bounds reach() const {
        // A fall that glances off something goes sideways, but never by more than half its length.
        const float sideways = length(level(move_)) + std::abs(move_.z) / 2 + 0.02f;
        const Vec3 margin{sideways, sideways, climb_ + std::abs(move_.z) + 0.02f};
        const Bounds body = core_of(motion_.position, shape_).bounds();
        return {body.low - margin, body.high + margin};
    }

    /// Moves until the body touches something, and returns that.
    std::optional<Hit> advance(Vec3 move) {
        if (move == Vec3{}) {
            return std::nullopt;
        }
        const Capsule core = core_of(motion_.position, shape_);
        std::optional<Hit> first;
        float first_rank = infinity;
        for (const Triangle* triangle : near_) {
            const std::optional<Hit> hit = sweep(core, move, *triangle, std::min(first_rank, 1.0f));
            if (!hit) {
                continue;
            }
            // At a seam, a face and its neighbour's edge are touched together. The face has the true normal.
            const float rank = on_face(*hit) ? hit->at : hit->at + (walker_slop / 16) / -dot(move, hit->normal);
            if (rank < first_rank) {
                first = hit;
                first_rank = rank;
            }
        }
        if (first) {
            first->at = std::max(0.0f, first->at + walker_slop / std::min(dot(move, first->normal), -1e-12f));
        }
        TICKYARD_ASSERT(!first || (first->at >= 0 && first->at <= 1));
        motion_.position += move * (first ? first->at : 1);
        return first;
    }

    /// Leaves the deepest overlap, which a spawn or an edit can cause, but never through anything else.
    bool push_out() {
        const Capsule core = core_of(motion_.position, shape_);
        Overlap deepest{.depth = walker_slop / 8};
        for (const Triangle* triangle : near_) {
            const std::optional<Overlap> each = overlap(core, *triangle);
            if (each && each->depth > deepest.depth) {
                deepest = *each;
            }
        }
        if (deepest.triangle == nullptr) {
            return false;
        }
        const Vec3 before = motion_.position;
        advance(deepest.normal * std::min(deepest.depth + walker_slop / 2, length(level(move_)) + 0.02f));
        return motion_.position != before;
    }

    /// A floor's face, or an edge of it met no more steeply than its face would be.
    bool is_floor(const Hit& hit) const {
        const float face_z = std::abs(hit.triangle->normal.z);
        return face_z >= shape_.floor_z && hit.normal.z >= face_z - 1e-4f;
    }

    bool step_up(const Hit& hit, Vec3 start) {
        float highest = 0;
        if (motion_.grounded) {
            const float uphill = -dot(level(hit.point - start), motion_.ground_normal) / motion_.ground_normal.z;
            highest = motion_.ground_z + std::max(uphill, 0.0f) + shape_.step;
        } else {
            // A ledge that the feet have only just dropped past is forgiven.
            highest = std::min(motion_.peak, motion_.position.z + shape_.radius / 3);
        }
        const std::optional<float> ledge = find_ledge(solids_, shape_, motion_.position, hit, highest + step_tolerance);
        if (!ledge) {
            return false;
        }
        const Vec3 before = motion_.position;
        if (!advance(up * (*ledge - before.z))) {
            return true;
        }
        motion_.position = before;
        return false;
    }

    void slide(Vec3 wish) {
        constexpr int most_passes = 10;
        const Vec3 start = motion_.position;
        Vec3 slope = motion_.grounded ? motion_.ground_normal : up;
        bool may_rise = true;
        Vec3 move = wish;
        Vec3 last_wall;
        for (int pass = 0; pass < most_passes; ++pass) {
            const float lift = std::max(0.0f, -dot(move, slope) / slope.z);
            const std::optional<Hit> hit = advance(move + up * lift);
            if (!hit) {
                return;
            }
            wish *= 1 - hit->at;
            move *= 1 - hit->at;

            if (lift > 0 && hit->normal.z < -0.01f) {
                // A ceiling over the slope: from here on the slope is a wall.
                may_rise = false;
                slope = up;
            } else if (may_rise && is_floor(*hit) && dot(hit->normal, slope) < 1 - 1e-7f) {
                slope = hit->normal;
            } else if (!may_rise || !step_up(*hit, start)) {
                const Vec3 wall = normalised(level(hit->normal));
                move = clipped(wish, wall);
                const bool cornered = dot(wall, last_wall) < same_surface && dot(move, last_wall) < -1e-7f;
                if (cornered || wall == Vec3{}) {
                    break;
                }
                // Leaning out a hair keeps rounding from meeting the same wall again.
                move += wall * (length(move) * 2e-4f * static_cast<float>(pass));
                motion_.velocity = clipped(motion_.velocity, wall);
                last_wall = wall;
            }
        }
        motion_.velocity = up * motion_.velocity.z;
    }

    /// Floors this little above the feet were sunk into, not run into.
    float sunk() const { return walker_slop / shape_.floor_z + 0.001f; }

    void stand(Vec3 normal, float ground_z) {
        TICKYARD_ASSERT(normal.z >= shape_.floor_z);
        motion_.grounded = true;
        motion_.ground_normal = normal;
        motion_.ground_z = ground_z;
    }

    /// Takes the feet to `z` exactly, unless something is in the way.
    std::optional<Hit> put_feet_at(float z) {
        const std::optional<Hit> hit = advance(down * (motion_.position.z - z));
        if (!hit) {
            motion_.position.z = z;
        }
        return hit;
    }

    /// Keeps a grounded walker on the floor after its level move.
    void snap_to_floor(float start_z) {
        const Vec3 feet = motion_.position;
        const float lowest = std::min(start_z, motion_.ground_z) - climb_;
        if (const std::optional<Support> support = find_support(near_, shape_, feet, lowest, feet.z + sunk())) {
            put_feet_at(support->z);
            stand(support->normal, support->ground_z);
            return;
        }
        const bool wedged = !slide_down(0.02f);
        motion_.position = feet;
        motion_.grounded = wedged;
        if (wedged) {
            stand(up, motion_.position.z);
        }
    }

    void rise(float height) {
        const std::optional<Hit> hit = advance(up * height);
        if (!hit) {
            return;
        }
        // A slight overhang, or the lip of one, deflects the walker and does not stop it.
        const bool glancing = hit->normal.z > -0.5f;
        if (!glancing || advance(clipped(up * (height * (1 - hit->at)), hit->normal))) {
            motion_.velocity.z = 0;
        }
    }

    void fall(float depth) {
        const Vec3 feet = motion_.position;
        if (const std::optional<Support> support = find_support(near_, shape_, feet, feet.z - depth, feet.z + sunk())) {
            if (!put_feet_at(support->z) || motion_.position.z < support->z + 2 * sunk()) {
                stand(support->normal, support->ground_z);
                return;
            }
            motion_.position = feet;
        }
        if (!slide_down(depth)) {
            stand(up, motion_.position.z);
        }
    }

    /// Drops, sliding off whatever is too steep to stand on. False if the walker came to rest: on a floor, or wedged
    /// between steep faces, from where it must be able to jump.
    bool slide_down(float depth) {
        constexpr int most_passes = 4;
        Vec3 wish = down * depth;
        Vec3 move = wish;
        Vec3 last_face;
        for (int pass = 0; pass < most_passes; ++pass) {
            const std::optional<Hit> hit = advance(move);
            if (!hit) {
                return true;
            }
            if (is_floor(*hit)) {
                return false;
            }
            wish *= 1 - hit->at;
            move = clipped(wish, hit->normal);
            if (dot(hit->normal, last_face) < same_surface && dot(move, last_face) < 0) {
                const Vec3 crease = normalised(cross(hit->normal, last_face));
                // A groove that is no steeper than a floor holds the walker as a floor would.
                if (length(level(crease)) >= shape_.floor_z) {
                    return false;
                }
                move = crease * dot(wish, crease);
            }
            if (length_squared(move) < 1e-4f * length_squared(wish)) {
                return false;
            }
            move += hit->normal * (length(move) * 2e-4f * static_cast<float>(pass));
            // An edge only deflects the walker. If it took speed away too, the walker would hang on it.
            if (!motion_.grounded && on_face(*hit)) {
                const Vec3 velocity = clipped(motion_.velocity, hit->normal);
                motion_.velocity = level(velocity) + up * std::min(velocity.z, 0.0f);
            }
            last_face = hit->normal;
        }
        return false;
    }

    Motion& motion_;
    const Vec3 move_;
    const WalkerShape& shape_;
    const Solids& solids_;
    /// How far up or down the floor can take the walker in this substep.
    const float climb_;
    NearbyTriangles near_;
};

} // namespace

Vec3 carry_rounding(Motion& motion, Vec3 move) {
    constexpr float most_rounding = 0.01f;
    for (float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const float from = motion.position.*axis;
        float& rest = motion.rounding.value.*axis;
        if (std::abs(from) < rounding_matters_from || std::abs(rest) > most_rounding) {
            rest = 0;
        } else if (move.*axis != 0) {
            const float wanted = move.*axis + rest;
            move.*axis = (from + wanted) - from;
            rest = wanted - move.*axis;
        }
    }
    return move;
}

void walk(Motion& motion, Vec3 move, const WalkerShape& shape, const Solids& solids) {
    move = carry_rounding(motion, motion.grounded ? level(move) : move);
    // Sweeps are continuous, so long substeps cannot tunnel; they would only skip stairs and small holes.
    constexpr float most_substeps = 64;
    const float substeps = std::clamp(std::ceil(length(level(move)) / shape.radius), 1.0f, most_substeps);
    for (int substep = 0; substep < static_cast<int>(substeps); ++substep) {
        if (motion.grounded) {
            move.z = 0;
        }
        Substep(motion, move / substeps, shape, solids).run();
    }
}

bool fits(Vec3 feet, const WalkerShape& shape, const Solids& solids) {
    const Capsule core = core_of(feet, shape);
    const NearbyTriangles near(solids, core.bounds());
    return !solids.contains(core.a) &&
           std::ranges::none_of(near, [&](const Triangle* triangle) { return overlap(core, *triangle).has_value(); });
}

} // namespace tickyard
