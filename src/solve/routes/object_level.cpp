// A level of a game whose player is an object that scripts move, or a character in sand. Nothing says how it moves, so
// that is learnt by trial, and its footing is judged from its path.
#include "course/world.h"
#include "objects/map/map_environment.h"
#include "objects/space/collider.h"
#include "sand/world.h"
#include "sim/flat.h"
#include "solve/routes/controls.h"
#include "solve/routes/objectives.h"

namespace tickyard::solve {
namespace {

using objects::Slot;

/// In pixels. It is what a character in sand is high.
constexpr int sand_unit = 16;

const objects::Object* player_object(const Game& game) {
    const objects::Simulation* simulation = simulation_of(game);
    return simulation != nullptr && sand::World::in(game) == nullptr ? object_of_player(simulation->state(), 0)
                                                                     : nullptr;
}

bool has_gravity(const Game& game) {
    const objects::Object* player = player_object(game);
    return sand::World::in(game) != nullptr || (player != nullptr && player->has(Slot::locomotion) &&
                                                simulation_of(game)->store().number(*player, Slot::gravity) != 0);
}

/// In the world. With no collider it is a point.
Bounds player_bounds(const Game& game) {
    if (const sand::World* world = sand::World::in(game)) {
        return sand::box_of(world->state.players.front().body.box.area).bounds();
    }
    const objects::Object* player = player_object(game);
    const std::optional<Collider> collider =
        player != nullptr ? collider_of(simulation_of(game)->store(), *player, is_flat_game(game)) : std::nullopt;
    return collider ? collider->shape.bounds() : Bounds{*player_position(game), *player_position(game)};
}

/// Each run of solid atoms in a coarse grid.
std::vector<Convex> blocks_of(const sand::Atoms& atoms) {
    constexpr int side = sand_unit / 2;
    const sand::Cell size = atoms.area().size();
    std::vector<Convex> blocks;
    for (int y = 0; y < size.y; y += side) {
        for (int x = 0, start = 0; x < size.x + side; x += side) {
            if (x >= size.x || !sand::is_solid(atoms.code({x + side / 2, y + side / 2}))) {
                if (x > start) {
                    blocks.push_back(sand::box_of({{start, y}, {x, y + side}}));
                }
                start = x + side;
            }
        }
    }
    return blocks;
}

std::vector<Convex> blocks_of(const Game& game) {
    if (const sand::World* world = sand::World::in(game)) {
        return blocks_of(world->state.atoms);
    }
    std::vector<Convex> blocks;
    const objects::MapEnvironment map(*simulation_of(game));
    if (const ColliderSet* set = map.blocks()) {
        for (const Collider* block : set->near(Bounds{{}, {}}.grown(1e7f), {objects::blocking_layers})) {
            blocks.push_back(block->shape);
        }
    }
    return blocks;
}

class ObjectLevel final : public Level {
public:
    ObjectLevel(const Game& start, SearchContext& context, LearntControls learnt, bool fine)
        : Level(start, context.options, level_name(start), learnt.projection, learnt.gait, fine),
          steering_(learnt.steering), goal_(context.options.goal ? &*context.options.goal : nullptr) {
        moves = std::move(learnt.moves);
        const Vec3 at = *player_position(start);
        const Bounds body = player_bounds(start);
        if (projection.view != Plan::View::above) {
            sole_ = projection.view == Plan::View::side ? (body.high.y - at.y) / projection.unit : at.z - body.low.z;
        }
        home_ = projection.to_search(at) - up * sole_;
        const course::World* course = course::World::in(*start_);
        for (const course::Goal& goal : course != nullptr ? course->layout().goals : std::span<const course::Goal>()) {
            survey.add({.kind = Landmark::Kind::object, .at = goal.at});
        }
        take_in(course != nullptr ? course->level_solids() : Solids({}), blocks_of(start), 0.6f, -infinity);
        learn_facts(context.report.ticks);
    }

    bool holds(const Game& game) const override { return level_name(game) == name; }

    Footing footing(const Game& game, const Footing* before) const override {
        Footing now = before != nullptr ? *before : Footing{};
        const std::optional<Vec3> at = player_position(game);
        now.present = at.has_value();
        now.won = goal_ != nullptr && is_met(*goal_, game);
        now.finished = now.won || game.probe("finished") == Value(true);
        now.clock = dynamic_cast<const objects::World&>(game.current_level()).objects().tick;
        now.feet = at ? projection.to_search(*at) - up * sole_ : now.feet;
        const Vec3 moved = before != nullptr ? now.feet - before->feet : Vec3{};
        const float stride = std::max(gait.sprint, 1.0f) / static_cast<float>(gait.rate);
        const bool restarted = before != nullptr && now.present && (now.clock < before->clock || !before->present);
        const bool warped = restarted || length(moved) > std::max(1.5f, 6 * stride);
        now.warps += warped ? 1 : 0;
        now.respawns += restarted || (warped && length(now.feet - home_) < 2) ? 1 : 0;
        now.rise = warped ? 0 : moved.z;
        // Whatever is not gathering speed downwards, and is not fast, has some hold: a slope, a lift or a ladder.
        const bool is_held =
            !warped && std::abs(now.rise) <= 1.5f * stride &&
            (before == nullptr || (now.rise > before->rise - 1e-4f &&
                                   (before->standing || now.rise <= 0 || now.rise < before->rise + 1e-4f)));
        const objects::Object* player = player_object(game);
        const bool is_grounded = player != nullptr && player->raw(Slot::grounded).is_true();
        now.standing = now.present && (projection.view == Plan::View::above || is_grounded || is_held);
        return now;
    }

    Input steer(const Game& game, Vec2 push, bool sprint) const override { return steering_.input(game, push, sprint); }

private:
    const Steering steering_;
    const SearchCondition* goal_;
    /// How far below the player's position its feet are, and where they began.
    float sole_ = 0;
    Vec3 home_;
};

bool has_player(const Game& game) {
    const sand::World* sand = sand::World::in(game);
    return player_position(game) && (sand != nullptr ? !sand->is_sandbox() : simulation_of(game) != nullptr);
}

} // namespace

bool is_flat_game(const Game& game) {
    return sand::World::in(game) != nullptr ||
           (simulation_of(game) != nullptr && simulation_of(game)->scripts().is_flat());
}

float unit_of(const Game& game) {
    if (sand::World::in(game) != nullptr || !is_flat_game(game)) {
        return is_flat_game(game) ? sand_unit : 1;
    }
    const objects::Simulation& simulation = *simulation_of(game);
    const Vec3 size = player_bounds(game).size();
    const float own = std::max(std::max(size.x, size.y), simulation.scripts().settings.pixels->y / 24);
    const float cell = objects::MapEnvironment(simulation).cell_size();
    return cell > 0 ? cell * std::max(std::floor(own / cell), 1.0f) : own;
}

std::string level_name(const Game& game) {
    const std::optional<Value> level = game.probe("level");
    std::string name = level && level->as<std::string>() != nullptr ? *level->as<std::string>() : "";
    if (const objects::Simulation* simulation = simulation_of(game)) {
        const objects::ObjectState& state = simulation->state();
        // The first level has no name of its own until a script goes back to it, but its map has.
        const std::string& map = state.map.level.empty() ? state.map.file : state.map.level;
        const bool is_file = &game.current_level() != &game;
        const std::string& part = map.empty() ? state.start.level : map;
        name = !is_file && !part.empty() ? part : (part.empty() ? name : name + ", " + part);
    }
    return name;
}

std::unique_ptr<Level> object_level(const Game& start, SearchContext& context, bool fine) {
    if (!has_player(start)) {
        return nullptr;
    }
    std::optional<LearntControls> learnt =
        learn_controls(start, unit_of(start), is_flat_game(start), has_gravity(start), context);
    return learnt ? std::make_unique<ObjectLevel>(start, context, std::move(*learnt), fine) : nullptr;
}

std::unique_ptr<Level> surveyed_level(const Game& game, SearchContext& context) {
    if (walked_course(game) != nullptr) {
        return course_level(game, context, false);
    }
    if (std::unique_ptr<Level> steered = object_level(game, context, false); steered || !has_player(game)) {
        return steered;
    }
    const Plan::View flat_view = has_gravity(game) ? Plan::View::side : Plan::View::above;
    const Projection projection{is_flat_game(game) ? flat_view : Plan::View::space, unit_of(game)};
    return std::make_unique<ObjectLevel>(game, context, LearntControls{projection, {game.rate()}}, false);
}

} // namespace tickyard::solve
