// All that the search for routes knows of a game: where the player is, what is underfoot, what is worth making for, and
// how to move. A course and a game with a player object each fill it in.
//
// The search works in metres, with z up. A flat game's pixels are turned into that.
#pragma once

#include "solve/routes/survey.h"
#include "solve/state/facts.h"
#include "solve/technique.h"

namespace tickyard::solve {

/// Between the world and the search's own space.
struct Projection {
    Plan::View view = Plan::View::space;
    /// The world's units in a metre.
    float unit = 1;

    Vec3 to_search(Vec3 point) const;
    Vec3 to_world(Vec3 point) const;
    /// A flat shape gets a thickness.
    Convex to_search(Convex shape) const;

    /// The part of a move that the stick steers.
    Vec2 across(Vec3 move) const { return {move.x, view == Plan::View::side ? move.z : move.y}; }
};

/// About how the player moves, in metres and seconds. It only decides what is tried, and in which order.
struct Gait {
    int rate = 60;
    float run = 1;
    float sprint = 1;
    float jump = 0;
    float gravity = 0;
    /// The seconds before an obstacle from which jumps at it are tried.
    float run_up = 1;
    bool sprints = false;
    /// A bit for each of the eight directions in which it can go, from +y and to the left.
    std::uint8_t directions = 0xff;
    /// Whether ticks are cheap enough, or a jump is hard enough to steer, for many timings to be worth trying.
    bool tries_many_timings = false;

    int ticks(float seconds) const { return static_cast<int>(std::lround(seconds * static_cast<float>(rate))); }
};

/// The player after a tick.
struct Footing {
    Vec3 feet;
    /// By how much the feet rose in that tick.
    float rise = 0;
    bool present = true;
    bool standing = false;
    bool climbing = false;
    /// Whether a jump would still work, just after an edge. Nothing if only trying it can tell.
    std::optional<bool> may_jump_late;
    bool hurt = false;
    float health = 0;
    /// How often the player has been put somewhere else all at once, and how often that was a respawn.
    int warps = 0;
    int respawns = 0;
    /// It grows with each goal and each forbidden place.
    std::size_t places_entered = 0;
    /// The ticks since the level began.
    std::int64_t clock = 0;
    bool finished = false;
    bool won = false;
};

struct Moves {
    std::optional<Technique> jump;
    /// What can be done on the spot, and then what is tried only at an obstacle.
    std::vector<Technique> tricks;
    std::size_t plain_tricks = 0;
    /// Whether a trick may go further than a jump. If not, they are only other ways to jump.
    bool go_further = false;

    /// Adds what can be made of the plain tricks and a jump.
    void add_combinations(const Gait& gait);
};

class Level;

/// What distinguishes one location from another.
struct LocationInfo {
    const Level* level = nullptr;
    Vec3 at;
    Hash key = 0;
    /// Null if nothing has changed since the start.
    std::shared_ptr<const Facts> facts;
    /// A hash of where the nearby objects have moved to, or 0 if none has.
    Hash phase = 0;
    double score = no_score;
    /// The player has lost health, or has a foe close by. A way on from here may be a poor one.
    bool hurt = false;
    /// How far the game seems to have got: what has been taken and what has grown, less what has shrunk.
    int progress = 0;
    bool near_object = false;
    bool on_object = false;
    /// The player is falling, and has left the whole level behind.
    bool in_the_void = false;
};

class Level {
public:
    virtual ~Level() = default;

    const std::string name;
    const Projection projection;
    const Gait gait;
    /// In a second search, for a game in which the first found no way: all differences count, in smaller cells.
    const bool is_fine;
    Moves moves;
    Survey survey;
    FactReader facts;

    /// Whether the game is still in this level.
    virtual bool holds(const Game& game) const = 0;

    /// `before` is null as the level begins.
    virtual Footing footing(const Game& game, const Footing* before) const = 0;

    /// The input that goes in a direction. Its length is the share of a full push, in percent.
    virtual Input steer(const Game& game, Vec2 push, bool sprint) const = 0;

    /// The result shares the facts of `like` if they are equal.
    LocationInfo locate(const Game& game, const Footing& footing, const FactReader::Reading& reading,
                        const LocationInfo& like) const;

    /// As `cell_of` and `block_of`, but apart from those of other levels.
    Hash cell(Vec3 point) const { return cell_of(point) ^ salt_; }
    Hash block(Vec3 point) const { return block_of(point) ^ salt_; }

    /// The cell by which locations are told apart.
    Hash fine_cell(Vec3 point) const {
        return cell(point * (is_fine && projection.view != Plan::View::space ? 2.0f : 1));
    }

    bool has_scripts() const { return simulation_ != nullptr; }

    /// The level as it began, with its solid objects.
    Solids solids() const { return Solids(meshes_); }
    /// The same without the objects that scripts may move.
    Solids fixed_solids() const { return Solids(std::span(meshes_).first(meshes_.size() - 1)); }

    /// Such as a lift or a ferry, by where it began.
    bool has_moving_solid_near(Vec3 point, float reach) const;

    /// Whether there is unbroken ground on the straight way between two places of the feet.
    bool is_one_floor(Vec3 from, Vec3 to) const;

    /// With its walls and signs, and no ground.
    const Plan& bare_plan() const { return plan_; }

protected:
    Level(const Game& start, const Options& options, std::string its_name, Projection its_projection, Gait its_gait,
          bool fine);

    /// What a kind keeps outside its scripts.
    virtual void add_own_facts(const Game& /*game*/, Facts& /*facts*/) const {}

    /// Surveys the level. `fixed` is what it is made of besides its objects and the `blocks`, which are in the world.
    void take_in(Solids fixed, std::vector<Convex> blocks, float least_floor, float lowest);

    /// Stands, goes to and fro along each axis, and tries each button, to learn which variables only follow that.
    void learn_facts(std::int64_t& ticks);

    const std::unique_ptr<const Game> start_;
    Plan plan_;

private:
    void add_objects(std::vector<Convex>& blocks, std::vector<Convex>& props);
    void note_objects_near(const objects::Simulation& now, LocationInfo& info) const;

    /// As the level began.
    const objects::Simulation* simulation_ = simulation_of(*start_);
    Hash salt_;
    CollisionMesh block_mesh_;
    CollisionMesh prop_mesh_;
    std::vector<const CollisionMesh*> meshes_;
    /// Where each object with a collider began, and the ids of the solid ones that scripts may move.
    std::map<objects::Id, Bounds> boxes_;
    std::vector<objects::Id> props_;
};

/// The same for all objects of one template.
Hash family_of(const objects::Object& object);

/// The objects that a player object touched in the last tick, and that are not solid.
std::vector<const objects::Object*> touched_by_player(const Game& game);

std::unique_ptr<Level> course_level(const Game& start, SearchContext& context, bool fine);

/// Null if the game has no player object just now, or no control moves it.
std::unique_ptr<Level> object_level(const Game& start, SearchContext& context, bool fine);

/// The level that a game is in, for its plan and its solids, whether or not the player can be steered. Null if there is
/// no player just now.
std::unique_ptr<Level> surveyed_level(const Game& game, SearchContext& context);

bool is_flat_game(const Game& game);

/// The world's units in one of the search's metres: a map's cell, or else about the player's size.
float unit_of(const Game& game);

/// What tells the levels of a game with a player object apart.
std::string level_name(const Game& game);

} // namespace tickyard::solve
