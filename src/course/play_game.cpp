#include "course/play_game.h"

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

class PlayGame final : public Game, public Scriptable {
public:
    PlayGame(std::shared_ptr<const Course> course, const Home& home, int players)
        : course_(std::move(course)), meshes_{&course_->mesh()} {
        state_.home = home;
        state_.players.resize(static_cast<std::size_t>(players));
        restart();
    }

    int rate() const override { return tuning().rate; }

    void step(std::span<const Input> inputs, Tick& tick) override {
        static const Input nobody;
        ++state_.tick;
        state_.progress.ticks += state_.progress.finished ? 0 : 1;
        for (std::size_t index = 0; index < state_.players.size(); ++index) {
            const Input& input = index < inputs.size() && inputs[index].present ? inputs[index] : nobody;
            for (const std::string& command : input.commands) {
                tick.outcomes.push_back(
                    {static_cast<int>(index), command, Outcome::Result::refused, "a course has no such command"});
            }
            step_one(index, input);
        }
    }

    void view(Scene& scene, const Viewer& viewer) const override {
        view_course(scene, viewer, *course_, state_, tuning(), solids());
    }

    Value save() const override { return to_value(state_); }

    void load(const Value& saved) override {
        auto state = from_value<CourseState>(saved);
        if (state.players.empty() || std::ssize(state.players) > most_players) {
            throw Error("it is not the state of a course being played");
        }
        state_ = std::move(state);
    }

    Hash hash() const override { return hash_of(state_); }

    std::optional<Value> probe(std::string_view path) const override {
        return probe_course(path, state_, course_->layout(), tuning(), solids());
    }

    std::unique_ptr<Game> clone() const override { return std::make_unique<PlayGame>(*this); }

    std::string summary() const override {
        std::string text;
        for (std::size_t index = 0; index < state_.players.size(); ++index) {
            const Body& body = state_.players[index].body;
            const Vec3 at = body.motion.position;
            text += fmt::format("player {}: at {:.2f},{:.2f},{:.2f}, {}, health {:.0f}, stamina {:.0f}\n", index + 1,
                                at.x, at.y, at.z, name_of(body.traversal), body.health, body.stamina);
        }
        const Progress& progress = state_.progress;
        if (const std::size_t goals = course_->layout().goals.size(); goals > 0) {
            text += fmt::format("goals: {} of {}\n", progress.goals.size(), goals);
        }
        if (progress.finished) {
            text += fmt::format("finished in {:.2f} s\n", static_cast<double>(progress.ticks) / rate());
        }
        return text;
    }

    const Scriptable* scriptable() const override { return this; }

    Vec2 bearing(int index, Vec2 point) const override {
        const Player& player = state_.players[std::min(static_cast<std::size_t>(index), state_.players.size() - 1)];
        const Vec3 way =
            turned(Vec3{point.x, point.y, 0} - player.body.motion.position, sin_cos(-player.camera.heading));
        return {way.x, way.y};
    }

private:
    const Tuning& tuning() const { return course_->layout().tuning; }
    Solids solids() const { return Solids(meshes_); }

    void send_home(std::size_t index) {
        place_player(state_.players[index], static_cast<int>(index), state_.home.at, state_.home.heading, tuning(),
                     solids());
    }

    void restart() {
        state_.progress = {};
        for (std::size_t index = 0; index < state_.players.size(); ++index) {
            send_home(index);
        }
    }

    void step_one(std::size_t index, const Input& input) {
        Player& player = state_.players[index];
        const bool finished = state_.progress.finished;
        if (finished && input.buttons.without(player.held).has(Button::start)) {
            restart();
        }

        const Vec3 from = player.body.visible_feet();
        step_player(player, input, !finished, tuning(), solids());
        if (!finished) {
            note_places(state_.progress, course_->layout(), from, player.body.visible_feet());
        }

        const bool fell_out = player.body.visible_feet().z < tuning().kill_z.value_or(course_->default_kill_z());
        if (fell_out || player.dead_ticks > dead_seconds * rate()) {
            ++player.respawns;
            send_home(index);
        }
    }

    std::shared_ptr<const Course> course_;
    std::array<const CollisionMesh*, 1> meshes_;
    CourseState state_;
};

} // namespace

std::unique_ptr<Game> start_playing(std::shared_ptr<const Course> course, const Home& home, int players) {
    return std::make_unique<PlayGame>(std::move(course), home, players);
}

std::vector<Control> playing_controls(const Tuning& tuning) {
    const std::string jump = tuning.profile == Profile::classic ? "jump from a run" : "jump";
    return {{.kind = Control::Kind::left_stick, .action = "move"},
            {.kind = Control::Kind::right_stick, .action = "turn the camera"},
            {.button = tuning.jump_button, .action = tuning.climb ? "climb, or else " + jump : jump},
            {.button = Button::l2, .action = "sprint"}};
}

} // namespace tickyard::course
