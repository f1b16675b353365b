// A course, whose tuning says how the player moves and whose layout says what is worth making for.
#include "course/world.h"
#include "sim/flat.h"
#include "solve/routes/level.h"
#include "solve/routes/mesh_ledges.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <numeric>

namespace tickyard::solve {
namespace {

Gait gait_of(const course::World& world) {
    const course::Tuning& tuning = world.tuning(0);
    // Without scripts ticks are cheap, and a classic jump can only be aimed by when it starts.
    return {.rate = tuning.rate,
            .run = tuning.run,
            .sprint = tuning.sprint,
            .jump = tuning.jump,
            .gravity = tuning.gravity,
            .sprints = true,
            .tries_many_timings = world.simulation() == nullptr || tuning.profile == course::Profile::classic};
}

class CourseLevel final : public Level {
public:
    CourseLevel(const Game& start, SearchContext& context, bool fine)
        : Level(start, context.options, "", {}, gait_of(*course::World::in(start)), fine),
          world_(*course::World::in(*start_)) {
        choose_moves(context);
        add_places();
        take_in(world_.level_solids(), {}, world_.tuning().floor_z(), world_.course().kill_z(world_.tuning()));
        add_shapes();
        learn_facts(context.report.ticks);
    }

    bool holds(const Game& game) const override { return course::World::in(game) != nullptr; }

    Footing footing(const Game& game, const Footing* /*before*/) const override {
        const auto& world = static_cast<const course::World&>(game.current_level());
        const course::Player& player = world.state.players.front();
        const course::Progress& progress = world.state.progress;
        return {.feet = player.body.visible_feet(),
                .standing = player.body.motion.grounded && !player.body.climb && player.is_alive(),
                .climbing = player.body.climb.has_value(),
                .may_jump_late = player.body.modern.coyote_ticks_left > 1,
                .hurt = player.body.health < course::full_health,
                .health = player.body.health,
                .warps = player.respawns,
                .respawns = player.respawns,
                .places_entered = progress.goals.size() + progress.forbidden.size(),
                .finished = progress.finished,
                .won = progress.finished};
    }

    Input steer(const Game& game, Vec2 push, bool sprint) const override {
        const auto& world = static_cast<const course::World&>(game.current_level());
        Input input{
            .left = clamped_stick(flat(turned(in_plane(push), sin_cos(-world.state.players.front().camera.heading))))};
        input.buttons.set(Button::l2, sprint);
        return input;
    }

private:
    void add_own_facts(const Game& game, Facts& changed) const override {
        const course::ScriptedState& scripted = course::World::in(game)->scripted;
        if (scripted.checkpoint) {
            changed.push_back({hash_bytes("checkpoint", 2), cell_of(scripted.checkpoint->at)});
        }
        if (!scripted.players.empty()) {
            for (const auto& [key, value] : scripted.players.front().tweaks) {
                changed.push_back({hash_bytes(key, 2), hash_bytes(value)});
            }
        }
    }

    void choose_moves(SearchContext& context) {
        moves = {Technique{"jump", {Input{}}}, declared_techniques(context)};
        moves.jump->ticks.front().buttons.set(world_.tuning(0).jump_button);
        Input pressed = combined(steer(world_, {}, true), moves.jump->ticks.front());
        for (const Technique& trick : moves.tricks) {
            pressed = std::accumulate(trick.ticks.begin(), trick.ticks.end(), pressed, combined);
        }
        for (const InputAction& action : context.content.info().actions) {
            if (!action.built_in && !button_named(action.name) && !pressed.holds(action.name) &&
                (action.buttons.bits & pressed.buttons.bits) == 0 && !action.buttons.has(Button::start)) {
                moves.tricks.push_back(tapped({action.name, {Input{.actions = {action.name}}}}));
                pressed.buttons = pressed.buttons.with(action.buttons);
            }
        }
        moves.plain_tricks = moves.tricks.size();
        moves.add_combinations(gait);
        for (const auto& [button, place] : context.content.info().solver_hints.buttons) {
            if (!pressed.buttons.has(button) && !is_fine) {
                context.warn(
                    place, fmt::format("a script reads {}, which the search never presses", name_of(button)),
                    fmt::format("if it is a way to get about, declare it: SolverMove(\"my move\", \"0 tap {}\")",
                                name_of(button)));
            }
        }
    }

    /// In the order of the objectives.
    void add_places() {
        Hash objective = 0;
        for (const course::Goal& goal : world_.layout().goals) {
            survey.add({.kind = Landmark::Kind::goal, .at = goal.at, .which = objective++});
        }
        for (const auto& [name_of_box, box] : world_.layout().forbids) {
            survey.add({Landmark::Kind::forbid, box.at, inset(box.size, 0.5f), box.yaw, objective++});
        }
    }

    void add_shapes() {
        const std::vector<course::Shape>& shapes = world_.layout().shapes;
        for (const course::Shape& shape : shapes) {
            const bool is_box = shape.kind == course::ShapeKind::box;
            if (!shape.solid || shape.frame().is_tilted() || (!is_box && shape.kind != course::ShapeKind::cylinder)) {
                continue;
            }
            if (const Vec3 top = shape.at + up * shape.size.z; std::max(shape.size.x, shape.size.y) <= longest_ledge &&
                                                               !world_.level_solids().contains(top + up * 0.3f)) {
                survey.add({Landmark::Kind::ledge, top, inset(shape.size * (is_box ? 1 : 0.7f), 1), shape.yaw});
            }
            if (is_box && shape.size.z >= 1 && std::min(shape.size.x, shape.size.y) < survey.spacing()) {
                plan_.walls.push_back({shape.at, flat(shape.size), shape.yaw});
            }
        }
        std::vector<Triangle> of_meshes;
        std::ranges::copy_if(world_.course().mesh().triangles(), std::back_inserter(of_meshes),
                             [&](const Triangle& each) { return shapes[each.shape].mesh != nullptr; });
        // Its corners may be cut off, as a cylinder's are.
        survey.add_ledges(mesh_ledges(of_meshes), solids(), 0.7f);
    }

    const course::World& world_;
};

} // namespace

std::unique_ptr<Level> course_level(const Game& start, SearchContext& context, bool fine) {
    return std::make_unique<CourseLevel>(start, context, fine);
}

} // namespace tickyard::solve
