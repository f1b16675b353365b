#include "solve/routes/level.h"

#include "objects/space/collider.h"
#include "sim/flat.h"
#include "solve/routes/mesh_ledges.h"
#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

/// Metres. Solid objects this near count towards a place, by where they are to within `object_step`. In a fine search,
/// so do other objects within `hazard_reach`.
constexpr float object_reach = 7;
constexpr float hazard_reach = 4;
constexpr float foe_reach = 1.5f;
constexpr float object_step = 0.75f;

constexpr std::size_t most_paired_tricks = 3;
constexpr std::size_t most_signs = 60;

/// Past every shape of a layout.
constexpr std::uint32_t first_block = 1U << 24;

/// Seen from the side, everything is in the middle of one row of cells.
constexpr float side_y = 0.5f;

Hash rough(const Bounds& box) {
    Hash hash = 0;
    for (const float metres : {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z}) {
        hash = hash_combine(hash, static_cast<Hash>(std::llround(metres / object_step)));
    }
    return hash;
}

bool is_of_player(const objects::Object& object, const objects::ObjectState& state) {
    const objects::Object* player = object_of_player(state, 0);
    return player != nullptr && (object.id == player->id || object.parent == player->id);
}

} // namespace

Hash family_of(const objects::Object& object) {
    const std::string_view kind = object.prototype->template_name();
    return kind.empty() ? ChangeFinder::path_of(object) : hash_bytes(kind);
}

std::vector<const objects::Object*> touched_by_player(const Game& game) {
    const objects::Simulation* simulation = simulation_of(game);
    const objects::Object* player = simulation != nullptr ? object_of_player(simulation->state(), 0) : nullptr;
    std::vector<const objects::Object*> touched;
    for (const auto& [self, other] :
         player != nullptr ? simulation->state().touch_pairs : std::span<const objects::TouchPair>()) {
        if (const objects::Object* object = self == player->id ? simulation->store().find(other) : nullptr;
            object != nullptr && !may_block(simulation->store(), *object)) {
            touched.push_back(object);
        }
    }
    return touched;
}

Vec3 Projection::to_search(Vec3 point) const {
    point = point * (1 / unit);
    return view == Plan::View::space
               ? point
               : (view == Plan::View::side ? Vec3{point.x, side_y, -point.y} : Vec3{point.x, -point.y, 0});
}

Vec3 Projection::to_world(Vec3 point) const {
    return view == Plan::View::space ? point : Vec3{point.x, view == Plan::View::side ? -point.z : -point.y, 0} * unit;
}

Convex Projection::to_search(Convex shape) const {
    if (view == Plan::View::space) {
        return shape;
    }
    for (Vec3& axis : shape.axes) {
        axis = view == Plan::View::side ? Vec3{axis.x, axis.z, -axis.y} : Vec3{axis.x, -axis.y, -axis.z};
    }
    const Vec3 half = shape.half * (1 / unit);
    const float thickness = view == Plan::View::side ? 0.6f : 2;
    return {to_search(shape.centre), shape.axes, shape.is_round() ? half : level(half) + up * thickness,
            shape.radius / unit};
}

void Moves::add_combinations(const Gait& gait) {
    go_further = plain_tricks > 0;
    for (std::size_t first = 0; first < plain_tricks && jump; ++first) {
        // At the top of the jump, and on coming back to the height of the take-off.
        tricks.push_back(chained(*jump, tricks[first], gait.ticks(0.33f)));
        tricks.push_back(chained(*jump, tricks[first], gait.ticks(0.62f)));
        const Technique late = tricks.back();
        for (std::size_t second = 0; second < plain_tricks && plain_tricks <= most_paired_tricks; ++second) {
            if (second != first) {
                tricks.push_back(
                    chained(late, tricks[second], static_cast<int>(late.ticks.size()) + gait.ticks(0.45f)));
            }
        }
    }
}

Level::Level(const Game& start, const Options& options, std::string its_name, Projection its_projection, Gait its_gait,
             bool fine)
    : name(std::move(its_name)), projection(its_projection), gait(its_gait), is_fine(fine),
      facts(start, options, {.is_fine = fine, .step = object_step * projection.unit}), start_(start.clone()),
      plan_{name, projection.view}, salt_(hash_bytes(name)) {}

void Level::add_objects(std::vector<Convex>& blocks, std::vector<Convex>& props) {
    const objects::Simulation& simulation = *simulation_;
    const objects::Store& store = simulation.store();
    store.for_each([&](const objects::Object& object) {
        const std::optional<Collider> collider = collider_of(store, object, projection.view != Plan::View::space);
        if ((!collider && object.prototype->placed.empty()) || is_of_player(object, simulation.state())) {
            return;
        }
        const Vec3 at = store.world_pose(object).position;
        const bool blocks_way = collider && may_block(store, object);
        if (collider) {
            boxes_[object.id] = projection.to_search(collider->shape).bounds();
        }
        // A solid that no script can be seen to touch is as good as a part of the level.
        if (blocks_way && !facts.is_scripted(object)) {
            blocks.push_back(collider->shape);
            return;
        }
        if (blocks_way) {
            props_.push_back(object.id);
            props.push_back(collider->shape);
        }
        survey.add({.kind = Landmark::Kind::object,
                    .at = projection.to_search(at),
                    .which = ChangeFinder::path_of(object),
                    .family = family_of(object)});
        if (plan_.signs.size() < most_signs && (collider || projection.view == Plan::View::space)) {
            plan_.signs.emplace_back(object.name().empty() ? object.prototype->template_name() : object.name(), at);
        }
    });
}

void Level::take_in(Solids fixed, std::vector<Convex> blocks, float least_floor, float lowest) {
    std::vector<Convex> props;
    if (has_scripts()) {
        add_objects(blocks, props);
    }
    const std::size_t fixed_blocks = blocks.size();
    blocks.insert(blocks.end(), props.begin(), props.end());
    std::vector<Triangle> triangles;
    std::size_t fixed_triangles = 0;
    for (std::uint32_t index = 0; index < blocks.size(); ++index) {
        const Convex& block = blocks[index];
        add_triangles(projection.to_search(block), first_block + index, 0, triangles);
        fixed_triangles = index < fixed_blocks ? triangles.size() : fixed_triangles;
        const Vec2 size = block.is_round() ? flat(block.bounds().size()) : flat(block.half) * 2;
        if (projection.view != Plan::View::space || (block.half.z >= 0.5f && std::min(size.x, size.y) < 1)) {
            const float yaw = block.is_round() ? 0 : heading_of(block.axes[1]);
            plan_.walls.push_back(
                {block.centre - up * (projection.view == Plan::View::space ? block.half.z : 0), size, yaw});
        }
    }
    block_mesh_ = CollisionMesh(std::span(triangles).first(fixed_triangles));
    prop_mesh_ = CollisionMesh(std::span(triangles).subspan(fixed_triangles));
    meshes_.assign(fixed.meshes().begin(), fixed.meshes().end());
    meshes_.insert(meshes_.end(), {&block_mesh_, &prop_mesh_});
    if (projection.view == Plan::View::above) {
        survey.add_open_floor(solids());
        return;
    }
    survey.add_floors(solids(), least_floor, lowest);
    // The top of one tile may be under the next.
    std::erase_if(triangles, [&](const Triangle& each) {
        return each.normal.z < least_floor || solids().contains((each.a + each.b + each.c) / 3 + up * 0.05f);
    });
    survey.add_ledges(mesh_ledges(triangles), solids(), projection.view == Plan::View::side ? 1 : 0.7f);
}

void Level::learn_facts(std::int64_t& ticks) {
    if (!has_scripts()) {
        return;
    }
    ticks += facts.watch_idle(*start_);
    constexpr std::size_t legs = 6;
    const auto watch = [&](std::size_t count, int ticks_a_leg, const auto& input_of) {
        const std::unique_ptr<Game> game = start_->clone();
        std::vector<Facts> seen;
        try {
            for (int tick = 0; tick < static_cast<int>(count) * ticks_a_leg && holds(*game); ++tick, ++ticks) {
                step_alone(*game, input_of(*game, tick / ticks_a_leg));
                seen.push_back(facts.read(*game).facts);
            }
        } catch (const Error&) {
            return; // the search reports it, if it meets it too
        }
        facts.watch_stick(seen, count);
    };
    for (const Vec2 axis : {Vec2{100, 0}, {0, 100}}) {
        watch(legs, gait.ticks(0.15f),
              [&](const Game& game, int leg) { return steer(game, axis * (leg % 2 == 0 ? 1.0f : -1.0f), false); });
    }
    std::vector<Technique> presses(moves.tricks.begin(),
                                   moves.tricks.begin() + static_cast<std::ptrdiff_t>(moves.plain_tricks));
    if (moves.jump) {
        presses.push_back(*moves.jump);
    }
    for (const Technique& press : presses) {
        watch(2, gait.ticks(0.6f),
              [&](const Game& /*game*/, int leg) { return leg == 1 ? press.ticks.front() : Input{}; });
    }
}

bool Level::has_moving_solid_near(Vec3 point, float reach) const {
    return std::ranges::any_of(props_, [&](objects::Id id) {
        return boxes_.at(id).grown(reach).overlaps({point, point}) &&
               facts.moves_by_itself(*simulation_->store().find(id));
    });
}

bool Level::is_one_floor(Vec3 from, Vec3 to) const {
    constexpr float probe_spacing = 0.25f;
    // A player can stand with its middle this far beyond an edge.
    constexpr float overhang = 0.9f;
    Vec3 point = from;
    while (length(level(point - to)) > probe_spacing) {
        const Vec3 ahead = approach(point, level(to) + up * point.z, probe_spacing);
        const std::optional<Hit> ground = solids().cast({ahead + up * 0.4f, down, 0.8f});
        if (!ground && length(level(ahead - from)) > overhang / 2) {
            break;
        }
        point = ground ? ground->point : ahead;
    }
    return length(level(point - to)) < overhang && std::abs(point.z - to.z) < 0.5f;
}

void Level::note_objects_near(const objects::Simulation& now, LocationInfo& info) const {
    const auto distance_to = [&](const Bounds& box) {
        return length(projection.across(max(box.low, min(box.high, info.at)) - info.at));
    };
    const auto note = [&](const Bounds& box, bool solid) {
        const Vec3 off = max(box.low, min(box.high, info.at)) - info.at;
        info.near_object = true;
        info.on_object =
            info.on_object || (solid && length(level(off)) < 0.3f && std::abs(info.at.z - box.high.z) < 0.3f);
    };
    const objects::Store& store = now.store();
    const std::vector<objects::Id> changed = store.differences_from(simulation_->store());
    for (const objects::Id id : props_) {
        if (!std::ranges::binary_search(changed, id) && distance_to(boxes_.at(id)) <= object_reach) {
            note(boxes_.at(id), true);
        }
    }
    for (const objects::Id id : changed) {
        const objects::Object* object = store.find(id);
        const bool solid = object != nullptr && may_block(store, *object);
        if (object == nullptr || is_of_player(*object, now.state())) {
            continue;
        }
        if (!solid && object->has(objects::Slot::locomotion) && object->has(objects::Slot::collider)) {
            info.hurt =
                info.hurt || length(projection.to_search(store.world_pose(*object).position) - info.at) < foe_reach;
        }
        if (!solid && !is_fine) {
            continue;
        }
        const std::optional<Collider> collider = collider_of(store, *object, projection.view != Plan::View::space);
        const Bounds box = collider ? projection.to_search(collider->shape).bounds() : Bounds{};
        if (collider && distance_to(box) <= (solid ? object_reach : hazard_reach)) {
            note(box, solid);
            // Less than half a step is a pickup that bobs.
            const auto was = boxes_.find(id);
            if (was == boxes_.end() ||
                length(box.low - was->second.low) + length(box.high - was->second.high) > object_step) {
                info.phase += mix_bits(rough(box));
            }
        }
    }
}

LocationInfo Level::locate(const Game& game, const Footing& footing, const FactReader::Reading& reading,
                           const LocationInfo& like) const {
    Facts changed = reading.facts;
    LocationInfo info{.level = this, .at = footing.feet, .hurt = footing.hurt, .progress = reading.progress};
    if (!footing.standing && footing.rise < 0 &&
        footing.feet.z < std::max(survey.bounds().low.z, like.at.z - 100) - 20) {
        info.in_the_void = true;
        info.key = salt_;
        return info;
    }
    add_own_facts(game, changed);
    if (!changed.empty()) {
        std::ranges::sort(changed);
        info.facts = like.facts;
        if (!like.facts || *like.facts != changed) {
            info.facts = std::make_shared<const Facts>(std::move(changed));
        }
    }
    if (has_scripts()) {
        note_objects_near(*simulation_of(game), info);
    }
    // A thin wall may run through a cell, whose two sides are then two places.
    const Vec3 knee = info.at + up * 0.6f;
    const Vec3 inwards = Vec3{std::floor(knee.x) + 0.5f, std::floor(knee.y) + 0.5f, knee.z} - knee;
    const bool walled_off = length(inwards) > 0.2f && solids().blocks({knee, normalised(inwards), length(inwards)});
    info.key = hash_combine(hash_combine(fine_cell(info.at), info.facts ? hash_of(*info.facts) : 0),
                            info.phase + (walled_off ? 1 : 0) + (info.hurt ? 2 : 0));
    return info;
}

} // namespace tickyard::solve
