#include "sand/bodies/rigid_bodies.h"

#include "sand/bodies/islands.h"
#include "tickyard/core/error.h"

#include <map>

namespace tickyard::sand {
namespace {

/// A piece with fewer atoms falls as particles.
constexpr int smallest_body = 10;

/// A body sleeps once no part of it has strayed this many cells for this many ticks. Going by place and not by speed
/// lets one that bobs on the steps of the grid sleep too.
constexpr float resting_reach = 1.2f;
constexpr int resting_ticks = 50;

/// A body that has been still for less than this wakes those that it comes near.
constexpr int restless_ticks = 8;

float radius_of(const RigidBody& body) {
    return length(body.shape->bitmap.size.corner()) / 2;
}

/// All that it could touch in the next tick.
Area reach_of(const RigidBody& body) {
    return BodyFrame(body).bounds().grown(
        3 + static_cast<int>(length(body.velocity) + std::abs(body.spin) * radius_of(body)));
}

/// A body whose bitmap's frame is the world's own.
RigidBody world_frame(const Materials& materials) {
    RigidBody frame{.shape = {std::make_shared<const Shape>(Bitmap::filled({1, 1}, wall), materials)},
                    .terrain_origin = Cell{}};
    frame.position = frame.shape->centre_of_mass;
    return frame;
}

void note_rest(RigidBody& body) {
    if (length(body.position - body.rest_position) + std::abs(body.angle - body.rest_angle) * radius_of(body) >
        resting_reach) {
        body.rest_position = body.position;
        body.rest_angle = body.angle;
        body.rest_ticks = 0;
    }
    body.rest_ticks = std::min(body.rest_ticks, resting_ticks - 1) + 1;
}

void wake(RigidBody& body) {
    body.asleep_in.reset();
    // If it then has no reason to move, it is not taken for one that is moving.
    body.rest_ticks = std::min(body.rest_ticks, resting_ticks / 2);
}

} // namespace

RigidBody* RigidBodies::add(Area area, Code code, const GridContext& context) {
    if (bodies_.size() >= most) {
        area.within(context.atoms.area()).for_each([&](Cell cell) {
            context.particles.push_back({cell.centre(), {}, {code, 0}});
        });
        return nullptr;
    }
    RigidBody& body = bodies_.emplace_back(
        RigidBody{.id = next_id_++,
                  .shape = {std::make_shared<const Shape>(Bitmap::filled(area.size(), code), context.materials)},
                  .position = area.centre()});
    stamp(body, {}, context);
    return &body;
}

void RigidBodies::remove(FunctionRef<bool(const RigidBody&)> test, Atoms& atoms) {
    for (const RigidBody& body : bodies_) {
        if (test(body)) {
            unstamp(BodyFrame(body).footprint(), atoms);
        }
    }
    std::erase_if(bodies_, test);
}

RigidBody* RigidBodies::at(Cell cell) {
    const auto found = std::ranges::find_if(bodies_, [&](const RigidBody& body) {
        const Vec2 away = cell.centre() - body.position;
        const Vec2 diagonal = body.shape->bitmap.size.corner();
        return dot(away, away) <= dot(diagonal, diagonal) &&
               body.shape->bitmap.at(BodyFrame(body).to_bitmap(cell)) != air;
    });
    return found != bodies_.end() ? &*found : nullptr;
}

void RigidBodies::add_piece(Piece piece, const RigidBody& like, bool keeps_identity, const GridContext& context) {
    const BodyFrame frame(like);
    if (piece.atom_count < smallest_body || bodies_.size() >= most) {
        piece.bitmap.area().for_each([&](Cell cell) {
            if (const Code code = piece.bitmap.at(cell); code != air) {
                const Vec2 point = frame.to_world((piece.corner + cell).centre());
                context.particles.push_back({point, within_top_speed(velocity_at(like, point)), {code, 0}});
            }
        });
        return;
    }
    RigidBody body = keeps_identity ? like : RigidBody{.id = next_id_++, .source = like.source};
    body.shape = {std::make_shared<const Shape>(std::move(piece.bitmap), context.materials)};
    body.terrain_origin = like.terrain_origin ? std::optional(*like.terrain_origin + piece.corner) : std::nullopt;
    body.position = frame.to_world(piece.corner.corner() + body.shape->centre_of_mass);
    body.angle = like.angle;
    body.velocity = within_top_speed(velocity_at(like, body.position));
    body.spin = like.spin;
    wake(body);
    stamp(body, {}, context);
    bodies_.insert(std::ranges::lower_bound(bodies_, body.id, {}, &RigidBody::id), std::move(body));
}

void RigidBodies::reshape(std::uint32_t id, const Bitmap& bitmap, const GridContext& context) {
    const auto found = std::ranges::find(bodies_, id, &RigidBody::id);
    const RigidBody old = std::move(*found);
    bodies_.erase(found);
    unstamp(BodyFrame(old).footprint(), context.atoms);
    bool keeps_identity = true;
    for (Piece& piece : pieces_of(bitmap)) {
        add_piece(std::move(piece), old, std::exchange(keeps_identity, false), context);
    }
}

void RigidBodies::take_removals(const GridContext& context) {
    std::vector<RemovedAtom> removals = context.atoms.take_removals();
    std::map<std::uint32_t, Bitmap> changed;
    for (const auto& [cell, atom, flung_at] : removals) {
        const RigidBody* body = atom.is_in_body() ? at(cell) : nullptr;
        if (body == nullptr) {
            continue;
        }
        // What it has turned into stays part of the body if that is fixed too, as an ember is.
        const Code now = context.atoms.code(cell);
        Bitmap& bitmap = changed.try_emplace(body->id, body->shape->bitmap).first->second;
        const Cell own = BodyFrame(*body).to_bitmap(cell);
        if (flung_at && bitmap.at(own) != air) {
            context.particles.push_back({cell.centre(), *flung_at, {bitmap.at(own), 0}});
        }
        bitmap.set(own, is_fixed(now) ? now : air);
        if (is_fixed(now)) {
            context.atoms.overwrite(cell, {now, Atom::in_body});
        }
    }
    for (const auto& [id, bitmap] : changed) {
        reshape(id, bitmap, context);
    }
    watch_perches(perched_, context.atoms, context.materials, removals);
    for (Piece& island : take_islands(context.atoms, removals)) {
        add_piece(std::move(island), world_frame(context.materials), false, context);
    }
}

std::vector<RigidBody*> RigidBodies::gather_for_solving(std::vector<Area>& reaches) {
    std::vector<Area> all_reaches;
    std::vector<Area> may_slide;
    for (const RigidBody& body : bodies_) {
        all_reaches.push_back(reach_of(body));
        if (body.is_awake() && body.rest_ticks < restless_ticks) {
            may_slide.push_back(all_reaches.back());
        }
    }
    const auto meets_any = [&](std::span<const Area> areas, std::size_t index) {
        return std::ranges::any_of(areas, [&](const Area& area) { return area.meets(all_reaches[index]); });
    };
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        if (!bodies_[index].is_awake() && meets_any(may_slide, index)) {
            wake(bodies_[index]);
        }
        if (bodies_[index].is_awake()) {
            reaches.push_back(all_reaches[index]);
        }
    }
    std::vector<RigidBody*> involved;
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        if (bodies_[index].is_awake() || meets_any(reaches, index)) {
            involved.push_back(&bodies_[index]);
        }
    }
    return involved;
}

void RigidBodies::move(const GridContext& context) {
    if (std::ranges::none_of(bodies_, &RigidBody::is_awake)) {
        outlines_ = {};
        return;
    }
    std::vector<Area> reaches;
    const std::vector<RigidBody*> involved = gather_for_solving(reaches);
    std::vector<RigidBody*> awake;
    std::ranges::copy_if(involved, std::back_inserter(awake), &RigidBody::is_awake);
    std::vector<Footprint> vacated;
    vacated.reserve(awake.size());
    for (RigidBody* body : awake) {
        vacated.push_back(BodyFrame(*body).footprint());
        apply_atom_forces(*body, vacated.back(), context.atoms, context.materials);
    }
    for (Footprint& footprint : vacated) {
        footprint = unstamp(std::move(footprint), context.atoms);
    }
    outlines_.cover(reaches, context.atoms);
    solve(involved, outlines_, impulses_);

    const Vec2 size = context.atoms.area().high.corner();
    for (std::size_t index = 0; index < awake.size(); ++index) {
        RigidBody& body = *awake[index];
        // One that was squeezed through a wall would fall for ever.
        body.position = {std::clamp(body.position.x, 0.0f, size.x), std::clamp(body.position.y, 0.0f, size.y)};
        stamp(body, vacated[index], context);
        note_rest(body);
    }
    for (RigidBody* body : awake) {
        if (equalise_liquid(*body, context)) {
            wake(*body);
        }
    }
    for (RigidBody* body : awake) {
        if (body->rest_ticks >= resting_ticks) {
            body->asleep_in = surroundings_of(*body, context.atoms);
            body->velocity = {};
            body->spin = 0;
        }
    }
}

void RigidBodies::wake_disturbed(const Atoms& atoms) {
    for (RigidBody& body : bodies_) {
        if (!body.is_awake() && atoms.is_dirty(BodyFrame(body).bounds().grown(surroundings_reach)) &&
            surroundings_of(body, atoms) != body.asleep_in) {
            wake(body);
        }
    }
}

std::vector<RigidBody> RigidBodies::made_of(Code code) const {
    std::vector<RigidBody> found;
    std::ranges::copy_if(bodies_, std::back_inserter(found), [&](const RigidBody& body) {
        return std::ranges::count(body.shape.bitmap().codes, code) > 0;
    });
    return found;
}

void RigidBodies::put_back(std::vector<RigidBody> saved, std::span<const Code, 256> codes, const GridContext& context) {
    RigidBodies returning;
    returning.bodies_ = std::move(saved);
    returning.next_id_ = next_id_;
    returning.rebuild(codes, context);
    for (RigidBody& body : returning.bodies_) {
        remove([&](const RigidBody& each) { return each.id == body.id; }, context.atoms);
        if (bodies_.size() < most) {
            stamp(body, {}, context);
            bodies_.insert(std::ranges::lower_bound(bodies_, body.id, {}, &RigidBody::id), std::move(body));
        }
    }
}

void RigidBodies::rebuild(std::span<const Code, 256> codes, const GridContext& context) {
    const auto sane = [](const RigidBody& body) {
        return length(body.position) <= 2 * largest_side && within_top_speed(body.velocity) == body.velocity &&
               std::abs(body.spin) < 4 && std::abs(body.angle) < 1e6f;
    };
    const auto gentle = [](const Impulse& impulse) { return length(Vec2{impulse.normal, impulse.tangent}) < 1e9f; };
    const auto is_inside = [&](Cell cell) { return context.atoms.area().holds(cell); };
    if (bodies_.size() > most || !std::ranges::all_of(perched_, is_inside) || !std::ranges::all_of(bodies_, sane) ||
        !std::ranges::all_of(impulses_, gentle) ||
        std::ranges::adjacent_find(bodies_, std::greater_equal(), &RigidBody::id) != bodies_.end() ||
        (!bodies_.empty() && bodies_.back().id >= next_id_)) {
        throw Error("state.rigid is out of range");
    }
    for (RigidBody& body : bodies_) {
        Bitmap bitmap = body.shape.bitmap();
        for (Code& code : bitmap.codes) {
            code = codes[static_cast<std::uint8_t>(code)];
        }
        // The stamp of what has melted is in the grid already, as loose atoms.
        const auto holds = [](Code code) { return is_fixed(code) && code != wall; };
        std::ranges::replace_if(bitmap.codes, std::not_fn(holds), air);
        const bool gone = std::ranges::none_of(bitmap.codes, holds);
        body.shape = {gone ? nullptr : std::make_shared<const Shape>(std::move(bitmap), context.materials)};
    }
    std::erase_if(bodies_, [](const RigidBody& body) { return !body.shape.shape; });
}

} // namespace tickyard::sand
