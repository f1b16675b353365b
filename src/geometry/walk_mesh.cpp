#include "geometry/walk_mesh.h"

#include "core/binary.h"
#include "core/field_list.h"
#include "geometry/ray.h"
#include "tickyard/core/fields.h"

namespace tickyard {
namespace {

/// Metres between the points at which the ground is felt. It is less than any stair's tread.
constexpr float longest_stride = 0.125f;
/// Metres that reported feet may be above a floor and still be on it, as a round body's are on a slope.
constexpr float height_slack = 0.15f;
/// Seconds after leaving an edge in which a player may still jump.
constexpr float late_jump = 0.12f;
constexpr float an_instant = 1e-4f;

struct StoredMesh {
    WalkRules rules;
    std::vector<Vec3> spawns;
    /// For each, nine floats, its shape in 32 bits and its flags in 16.
    std::string triangles;

    TICKYARD_FIELDS(rules, spawns, triangles)
};

Vec3 raised(Vec2 point, float z) {
    return {point.x, point.y, z};
}

bool is_within_reach(Vec3 point) {
    return std::ranges::all_of(std::array{point.x, point.y, point.z},
                               [](float metres) { return std::abs(metres) <= WalkMesh::farthest; });
}

std::span<const Triangle> checked(const WalkRules& rules, std::span<const Triangle> triangles) {
    const auto is_within = [](float least, std::initializer_list<float> numbers) {
        return std::ranges::all_of(numbers,
                                   [&](float number) { return number >= least && number <= WalkMesh::farthest; });
    };
    const bool sensible =
        is_within(1e-4f, {rules.radius, rules.height, rules.floor_z, rules.gravity, rules.top_speed}) &&
        is_within(0, {rules.step, rules.sole, rules.snap, rules.jump}) &&
        is_within(-WalkMesh::farthest, {rules.kill_z});
    if (!sensible || !std::ranges::all_of(triangles, [](const Triangle& triangle) {
            return is_within_reach(triangle.a) && is_within_reach(triangle.b) && is_within_reach(triangle.c);
        })) {
        throw Error("the grid's mesh makes no sense");
    }
    return triangles;
}

} // namespace

WalkMesh::WalkMesh(const WalkRules& rules, std::span<const Triangle> triangles, std::vector<Vec3> spawns)
    : rules_(rules), mesh_(checked(rules, triangles)), spawns_(std::move(spawns)) {}

std::shared_ptr<const WalkMesh> WalkMesh::from_block(const Value& block) {
    auto stored = from_value<StoredMesh>(block);
    std::vector<Triangle> triangles;
    for (ByteReader reader(stored.triangles); !reader.rest().empty();) {
        const auto corners = reader.number<std::array<Vec3, 3>>();
        const auto shape = reader.number<std::uint32_t>();
        triangles.push_back(make_triangle(corners[0], corners[1], corners[2], shape, reader.number<std::uint16_t>()));
    }
    return std::make_shared<WalkMesh>(stored.rules, triangles, std::move(stored.spawns));
}

Value WalkMesh::block() const {
    StoredMesh stored{rules_, spawns_};
    for (const Triangle& triangle : triangles()) {
        append_number(stored.triangles, std::array{triangle.a, triangle.b, triangle.c});
        append_number(stored.triangles, triangle.shape);
        append_number(stored.triangles, triangle.flags);
    }
    return to_value(stored);
}

Bounds WalkMesh::column_over(Vec2 from, Vec2 to) const {
    const Vec3 margin{rules_.reach(), rules_.reach(), farthest};
    return {min(raised(from, 0), raised(to, 0)) - margin, max(raised(from, 0), raised(to, 0)) + margin};
}

GridWalker WalkMesh::place(Vec2 point, std::optional<float> z) const {
    const auto distance = [&](Vec3 spawn) { return length(level(spawn) - raised(point, 0)); };
    if (const auto spawn = std::ranges::min_element(spawns_, {}, distance);
        !z && spawn != spawns_.end() && distance(*spawn) <= PassabilityGrid::spawn_radius) {
        z = spawn->z;
    }
    const Solids solids(meshes_);
    const Ray from_the_sky{raised(point, farthest), down};
    std::vector<float> floors;
    for (const Triangle* floor : NearbyTriangles(solids, column_over(point, point))) {
        if (floor->normal.z > 0 && intersect(from_the_sky, *floor)) {
            const Vec3 knee = raised(point, floor->z_at(raised(point, 0)) + 2 * walker_slop);
            if (knee.z > rules_.kill_z && !solids.contains(knee) && !solids.blocks({knee, up, rules_.height - 0.1f})) {
                floors.push_back(knee.z - 2 * walker_slop);
            }
        }
    }
    std::ranges::sort(floors);
    const auto above = z ? std::ranges::upper_bound(floors, *z + rules_.step) : floors.begin();
    const float floor = floors.empty() ? rules_.kill_z : (above == floors.begin() ? floors.front() : *std::prev(above));
    const float feet = std::clamp(z.value_or(floor), floor, std::max(floor, farthest));
    const bool stands = !floors.empty() && feet <= floor + height_slack;
    return stands ? GridWalker{point, floor, floor, 0} : GridWalker{point, feet, feet, an_instant};
}

bool WalkMesh::stays_down(const GridWalker& walker, std::optional<float> z) {
    return walker.seconds_in_air == 0 && z.value_or(walker.z) <= walker.z + height_slack;
}

bool WalkMesh::agrees(const GridWalker& walker, float z) const {
    return std::abs(std::max(z, rules_.kill_z) - walker.z) <=
           std::max(rules_.height / 2, rules_.step + 3 * height_slack);
}

/// The highest that is at most `rise` above the feet, or minus infinity. A floor that only the real body's rim is over
/// holds the feet up, but never lifts them.
float WalkMesh::floor_under(const NearbyTriangles& near, Vec3 feet, float rise, bool may_overhang) const {
    float floor = -infinity;
    const auto stand = [&](float radius, float lowest, float highest) {
        if (const auto support =
                find_support(near, {.radius = radius, .floor_z = rules_.floor_z}, feet, lowest, highest)) {
            floor = std::max(floor, support->z);
        }
    };
    stand(std::max(rules_.sole / 2, 1.5f * walker_slop), rules_.kill_z, feet.z + rise);
    if (may_overhang && rules_.sole > 0) {
        stand(rules_.sole, feet.z - rules_.step, feet.z + walker_slop / 4);
    }
    // Ground that is too steep to climb is still not fallen through.
    const Ray drop{feet + up * rise, down, feet.z + rise - rules_.kill_z};
    for (const Triangle* slope : near) {
        if (slope->normal.z > 0 && slope->normal.z < rules_.floor_z) {
            floor = std::max(floor, std::min(feet.z, drop.origin.z - intersect(drop, *slope).value_or(infinity)));
        }
    }
    return floor;
}

void WalkMesh::let_down(GridWalker& walker) const {
    const NearbyTriangles near(Solids(meshes_), column_over(walker.at, walker.at));
    const float floor = floor_under(near, raised(walker.at, walker.z), walker_slop, false);
    walker.z = std::max({walker.z - rules_.height, floor, rules_.kill_z});
    if (walker.z == floor) {
        walker = {walker.at, floor, floor, 0};
    }
}

/// Where the feet would be if there were no floor.
float WalkMesh::height_in_air(const GridWalker& walker, std::optional<float> z) const {
    const auto drop_in = [&](float seconds) { return seconds > 0 ? rules_.gravity * seconds * seconds / 2 : 0; };
    if (!z) {
        return walker.takeoff_z - drop_in(walker.seconds_in_air);
    }
    // The top is a step lower than the real feet get, since the body clears whatever is within a step above its own.
    const float top = walker.takeoff_z + std::max(rules_.jump - rules_.step + height_slack, 0.0f);
    return std::min(*z, top - drop_in(walker.seconds_in_air - late_jump - std::sqrt(2 * rules_.jump / rules_.gravity)));
}

bool WalkMesh::stride(const NearbyTriangles& near, GridWalker& walker, Vec2 to, std::optional<float> z) const {
    const float wanted = height_in_air(walker, z);
    const Vec3 from = raised(walker.at, walker.z);
    const Vec3 feet = raised(to, stays_down(walker, wanted) ? walker.z : std::max(walker.z, wanted));
    const float radius = rules_.radius / 2;
    const float knee = rules_.step + walker_slop + radius;
    const Capsule body{from + up * knee, from + up * std::max(knee, rules_.height - radius - height_slack), radius};
    float rise = rules_.step + 2 * walker_slop;
    for (const Triangle* triangle : near) {
        const bool faces_it =
            triangle->two_sided() || dot(triangle->normal, feet - from) < -least_approach * length(feet - from);
        if (faces_it && (triangle->flags & no_wall_flag) == 0 && sweep(body, feet - from, *triangle)) {
            if (triangle->normal.z < rules_.floor_z) {
                return false;
            }
            // A slope that gains more than a step in one stride.
            rise = knee + (longest_stride + radius) / rules_.floor_z;
        }
    }
    const float floor = floor_under(near, feet, rise, z.value_or(feet.z) >= feet.z - rules_.step);
    if (wanted <= floor + height_slack + (z ? 0 : rules_.snap)) {
        walker = {to, floor, floor, 0};
        return true;
    }
    // One who has fallen off the world could otherwise go anywhere beneath it.
    const Ray from_below{.origin = raised(to, rules_.kill_z), .direction = up, .hit_backs = true};
    if (wanted <= rules_.kill_z && std::ranges::any_of(near, [&](const Triangle* ceiling) {
            return intersect(from_below, *ceiling).has_value();
        })) {
        return false;
    }
    walker = {to, std::max(wanted, rules_.kill_z), walker.takeoff_z,
              walker.seconds_in_air + length(to - walker.at) / rules_.top_speed + an_instant};
    return true;
}

bool WalkMesh::walk(GridWalker& walker, Vec2 to, std::optional<float> z) const {
    const GridWalker start = walker;
    const NearbyTriangles near(Solids(meshes_), column_over(start.at, to));
    if (stays_down(walker, z) && std::ranges::all_of(near, [](const Triangle* each) { return is_level(*each); })) {
        walker.at = to;
        return true;
    }
    const int strides = static_cast<int>(length(to - start.at) / longest_stride) + 1;
    for (int done = 1; done < strides; ++done) {
        const float share = static_cast<float>(done) / static_cast<float>(strides);
        if (!stride(near, walker, mix(start.at, to, share), z ? std::optional(mix(start.z, *z, share)) : z)) {
            return false;
        }
    }
    return stride(near, walker, to, z);
}

} // namespace tickyard
