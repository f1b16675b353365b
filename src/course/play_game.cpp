#include "course/play_game.h"

#include "course/commands.h"
#include "course/debug/pages.h"
#include "course/debug/picking.h"
#include "course/layout/faces.h"
#include "course/player.h"
#include "course/probes.h"
#include "course/view/course_view.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

/// Looks at the whole path of the feet, so that no speed can skip a place.
void note_places(Progress& progress, const Layout& layout, Vec3 from, Vec3 to) {
    for (const Goal& goal : layout.goals) {
        if (length(nearest_on_segment(goal.at, from, to) - goal.at) > goal.radius || progress.has_reached(goal.name)) {
            continue;
        }
        progress.goals.push_back(goal.name);
        progress.finished = progress.finished || goal.exit;
    }
    for (const Forbid& forbid : layout.forbids) {
        if (path_meets_box(from, to, forbid.box) && !progress.has_entered(forbid.name)) {
            progress.forbidden.push_back(forbid.name);
        }
    }
}

void step_one(World& world, std::size_t index, const Input& input) {
    Player& player = world.state.players[index];
    Progress& progress = world.state.progress;
    const Tuning& tuning = world.tuning();
    const bool finished = progress.finished;
    if (finished && input.buttons.without(player.held).has(Button::start)) {
        world.restart();
    }

    const Vec3 from = player.body.visible_feet();
    step_player(player, input, !finished, tuning, world.solids());
    if (player.noclip) {
        return;
    }
    if (!finished) {
        note_places(progress, world.layout(), from, player.body.visible_feet());
    }

    const bool fell_out = player.body.visible_feet().z < tuning.kill_z.value_or(world.course().default_kill_z());
    if (fell_out || player.dead_ticks > dead_seconds * tuning.rate) {
        ++player.respawns;
        world.send_home(index);
    }
}

class PlayGame final : public Game, public Scriptable, public Inspectable {
public:
    explicit PlayGame(World world) : world_(std::move(world)) {}

    const World& world() const { return world_; }

    int rate() const override { return world_.tuning().rate; }

    void step(std::span<const Input> inputs, Tick& tick) override {
        static const Input nobody;
        CourseState& state = world_.state;
        ++state.tick;
        state.progress.ticks += state.progress.finished ? 0 : 1;
        for (std::size_t index = 0; index < state.players.size(); ++index) {
            const Input& input = index < inputs.size() && inputs[index].present ? inputs[index] : nobody;
            for (const std::string& command : input.commands) {
                tick.outcomes.push_back(run_command(world_, index, command));
            }
            step_one(world_, index, input);
        }
    }

    void view(Scene& scene, const Viewer& viewer) const override { view_course(scene, viewer, world_); }

    Value save() const override { return to_value(world_.state); }

    void load(const Value& saved) override {
        auto state = from_value<CourseState>(saved);
        if (state.players.empty() || std::ssize(state.players) > most_players || state.props.size() > most_props) {
            throw Error("this is not the state of a course being played");
        }
        world_.state = std::move(state);
        world_.refresh();
    }

    Hash hash() const override { return hash_of(world_.state); }

    std::optional<Value> probe(std::string_view path) const override { return probe_course(path, world_); }

    std::unique_ptr<Game> clone() const override { return std::make_unique<PlayGame>(*this); }

    std::string summary() const override {
        std::string text;
        int number = 0;
        for (const Player& each : world_.state.players) {
            const Vec3 at = each.body.motion.position;
            text += fmt::format("player {}: at {:.2f},{:.2f},{:.2f}, {}, health {:.0f}, stamina {:.0f}, respawns {}\n",
                                ++number, at.x, at.y, at.z, name_of(each.body.traversal), each.body.health,
                                each.body.stamina, each.respawns);
        }
        const Progress& progress = world_.state.progress;
        if (const std::size_t goals = world_.layout().goals.size(); goals > 0) {
            text += fmt::format("goals: {} of {}\n", progress.goals.size(), goals);
        }
        if (progress.finished) {
            text += fmt::format("finished in {:.2f} s\n", static_cast<double>(progress.ticks) / rate());
        }
        return text;
    }

    const Scriptable* scriptable() const override { return this; }
    const Inspectable* inspectable() const override { return this; }

    Vec2 bearing(int index, Vec2 point) const override {
        const Player& player = world_.state.players[clamped(index)];
        const Vec3 way =
            turned(Vec3{point.x, point.y, 0} - player.body.motion.position, sin_cos(-player.camera.heading));
        return {way.x, way.y};
    }

    std::vector<DebugPage> debug_pages(int player) const override { return playing_pages(world_, clamped(player)); }

    std::optional<Vec3> position(int player) const override {
        return world_.state.players[clamped(player)].body.visible_feet();
    }

    std::optional<Pick> pick(Vec3 origin, Vec3 direction) const override {
        return pick_shape(origin, direction, world_.layout(),
                          world_.props() != nullptr ? world_.props()->shapes() : std::span<const Shape>());
    }

    std::vector<std::string> telling_probes() const override { return course::telling_probes(world_); }

private:
    std::size_t clamped(int player) const {
        return std::min(static_cast<std::size_t>(player), world_.state.players.size() - 1);
    }

    World world_;
};

} // namespace

std::unique_ptr<Game> start_playing(std::shared_ptr<const Course> course, const Home& home, int players) {
    World world(std::move(course), {.home = home, .players = std::vector<Player>(static_cast<std::size_t>(players))});
    world.restart();
    return std::make_unique<PlayGame>(std::move(world));
}

std::unique_ptr<Game> resume_playing(std::shared_ptr<const Course> course, const Game& old) {
    return std::make_unique<PlayGame>(carried_over(dynamic_cast<const PlayGame&>(old).world(), std::move(course)));
}

std::vector<Control> playing_controls(const Tuning& tuning) {
    const std::string jump = tuning.profile == Profile::classic ? "jump from a run" : "jump";
    return {{.kind = Control::Kind::left_stick, .action = "move"},
            {.kind = Control::Kind::right_stick, .action = "turn the camera"},
            {.button = tuning.jump_button, .action = tuning.climb ? "climb, or else " + jump : jump},
            {.button = Button::l2, .action = "sprint"}};
}

} // namespace tickyard::course
