#include "course/play_game.h"

#include "core/state_ranges.h"
#include "course/debug/pages.h"
#include "course/debug/picking.h"
#include "course/probes.h"
#include "course/tick.h"
#include "course/troupe.h"
#include "course/view/course_view.h"
#include "objects/view/inspector.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

bool is_sound(const Troupe& troupe) {
    PersonId last = -most_players;
    for (const Actor& actor : troupe.actors) {
        if (actor.id >= std::exchange(last, actor.id) || actor.casting.health < 1) {
            return false;
        }
    }
    return troupe.next_id < last && troupe.next_id > -(PersonId{1} << 40);
}

bool has_sound_camera(const Player& player) {
    return player.camera.sprint >= 0 && player.camera.sprint <= 1;
}

/// Throws an Error if it is no state of this course. A save from before the course had scripts starts them.
World load_world(std::shared_ptr<const Course> course, const Value& saved) {
    CourseState state;
    read_state(state, saved);
    if (state.players.empty() || std::ssize(state.players) > most_players || state.props.size() > most_props ||
        !is_sound(state.troupe) || !std::ranges::all_of(state.players, has_sound_camera)) {
        throw Error("this is not the state of a course being played");
    }
    ScriptedState scripted;
    if (const Value* value = saved.child("scripted")) {
        read_state(scripted, *value);
    }
    World world(std::move(course), std::move(state), std::move(scripted));
    world.set_aside = SetAside(saved);
    world.load_scripts(saved);
    cast_from(world.layout(), world.state.troupe, world.tuning(), world.solids());
    return world;
}

class PlayGame final : public Game, public Scriptable, public Inspectable {
public:
    explicit PlayGame(World world) : world_(std::move(world)) {}

    const World& world() const { return world_; }

    int rate() const override { return world_.tuning().rate; }

    void step(std::span<const Input> inputs, Tick& tick) override { step_world(world_, inputs, tick); }

    void view(Scene& scene, const Viewer& viewer) const override { view_course(scene, viewer, world_); }

    void rehearse_view() const override {
        Scene unseen;
        draw_canvas(unseen, {}, world_);
    }

    Value save() const override {
        Value::Map saved = *to_value(world_.state).as<Value::Map>();
        world_.save_scripts(saved);
        world_.set_aside.save_into(saved);
        return saved;
    }

    void load(const Value& saved) override { world_ = load_world(world_.shared_course(), saved); }

    Hash hash() const override {
        Hasher hasher;
        hash_into(hasher, world_.state);
        if (world_.simulation) {
            hash_into(hasher, world_.scripted);
            hash_into(hasher, world_.simulation->state());
        }
        return hasher.result();
    }

    std::optional<Value> probe(std::string_view path) const override { return probe_course(path, world_); }

    std::vector<std::string> probe_choices(std::string_view path) const override {
        return course::probe_choices(path, world_);
    }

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
        for (const bool passive : {true, false}) {
            const auto& actors = world_.state.troupe.actors;
            const auto all =
                std::ranges::count(actors, passive, [](const Actor& each) { return each.casting.passive; });
            const auto alive = std::ranges::count_if(
                actors, [&](const Actor& each) { return each.casting.passive == passive && each.is_alive(); });
            text += all > 0 ? fmt::format("{}: {} of {} alive\n", passive ? "targets" : "fighters", alive, all) : "";
        }
        const Progress& progress = world_.state.progress;
        if (const std::size_t goals = world_.layout().goals.size(); goals > 0) {
            text += fmt::format("goals: {} of {}\n", progress.goals.size(), goals);
        }
        if (progress.finished) {
            text += fmt::format("finished in {:.2f} s\n", static_cast<double>(progress.ticks) / rate());
        }
        return world_.simulation ? text + world_.simulation->summary() : text;
    }

    Value saved() const override { return world_.simulation ? world_.simulation->saved() : Value(); }

    void set_saved(const Value& saved) override {
        if (world_.simulation) {
            world_.simulation->set_saved(saved);
        }
    }

    bool uses_pointer() const override { return world_.simulation && world_.simulation->rules().mentions("pointer"); }

    int screens() const override {
        const bool shared = world_.simulation && (world_.simulation->state().camera != 0 || uses_pointer());
        return shared ? 1 : static_cast<int>(world_.state.players.size());
    }

    const ScriptVariables* variables() const override { return world_.simulation ? &*world_.simulation : nullptr; }

    const Scriptable* scriptable() const override { return this; }
    const Inspectable* inspectable() const override { return this; }

    Vec2 bearing(int index, Vec2 point) const override {
        const Player& player = world_.state.players[clamped(index)];
        const Vec3 way =
            turned(Vec3{point.x, point.y, 0} - player.body.motion.position, sin_cos(-player.camera.heading));
        return {way.x, way.y};
    }

    std::optional<Vec2> whereabouts(int player) const override {
        const Vec3 feet = world_.state.players[clamped(player)].feet();
        return Vec2{feet.x, feet.y};
    }

    std::string command_to_move(Vec2 point) const override { return fmt::format("correct {},{}", point.x, point.y); }

    std::string command_to_place(Vec3 feet) const override {
        return fmt::format("correct {},{},{}", feet.x, feet.y, feet.z);
    }

    std::vector<DebugPage> debug_pages(int player) const override {
        std::vector<DebugPage> pages = playing_pages(world_, clamped(player));
        if (world_.simulation) {
            objects::add_debug_pages(pages, world_.simulation->rules(), world_.simulation->state());
        }
        return pages;
    }

    std::optional<Vec3> position(int player) const override {
        return world_.state.players[clamped(player)].body.visible_feet();
    }

    std::optional<Pick> pick(Vec3 origin, Vec3 direction) const override {
        const auto shape = pick_shape(origin, direction, world_.layout(),
                                      world_.props() != nullptr ? world_.props()->shapes() : std::span<const Shape>());
        const auto object = world_.simulation
                                ? pick_object(world_.simulation->rules(), world_.simulation->store(), origin, direction)
                                : std::nullopt;
        return object && (!shape || length(object->point - origin) < length(shape->point - origin)) ? object : shape;
    }

    std::vector<Thing> things() const override {
        return world_.simulation ? things_in(world_.simulation->store()) : std::vector<Thing>();
    }

    std::optional<ThingDetails> details(std::int64_t thing) const override {
        return world_.simulation ? details_of(world_.simulation->rules(), world_.simulation->store(), thing)
                                 : std::nullopt;
    }

    std::vector<std::string> probes_to_expect() const override { return course::probes_to_expect(world_); }

    std::optional<std::size_t> bytes_beyond(const Game& earlier) const override {
        const World* then = world_of(earlier);
        const objects::Simulation* scripts = then != nullptr && then->simulation ? &*then->simulation : nullptr;
        return sizeof(World) + world_.state.players.size() * sizeof(Player) +
               world_.state.troupe.actors.size() * sizeof(Actor) +
               (world_.simulation ? world_.simulation->bytes_beyond(scripts) : 0);
    }

private:
    std::size_t clamped(int player) const {
        return std::min(static_cast<std::size_t>(player), world_.state.players.size() - 1);
    }

    World world_;
};

} // namespace

std::unique_ptr<Game> start_playing(std::shared_ptr<const Course> course, const Home& home, const Setup& setup) {
    World world(std::move(course),
                {.home = home,
                 .players = std::vector<Player>(static_cast<std::size_t>(setup.players)),
                 .troupe = {.seed = setup.seed}},
                {.seed = setup.seed});
    if (world.simulation) {
        world.simulation->set_up(setup);
    }
    world.restart();
    return std::make_unique<PlayGame>(std::move(world));
}

std::unique_ptr<Game> restore_playing(std::shared_ptr<const Course> course, const Value& state) {
    return std::make_unique<PlayGame>(load_world(std::move(course), state));
}

std::unique_ptr<Game> resume_playing(std::shared_ptr<const Course> course, const Game& old, int players) {
    World world = carried_over(dynamic_cast<const PlayGame&>(old.current_level()).world(), std::move(course));
    while (std::ssize(world.state.players) < players) {
        world.add_player();
    }
    return std::make_unique<PlayGame>(std::move(world));
}

const World* world_of(const Game& game) {
    const auto* played = dynamic_cast<const PlayGame*>(&game.current_level());
    return played != nullptr ? &played->world() : nullptr;
}

const Course* course_of(const Game& game) {
    return world_of(game) != nullptr ? &world_of(game)->course() : nullptr;
}

std::vector<Control> playing_controls(const Tuning& tuning, bool has_company) {
    const std::string jump = tuning.profile == Profile::classic ? "jump from a run" : "jump";
    std::vector<Control> controls{
        {.kind = Control::Kind::left_stick, .action = "move"},
        {.kind = Control::Kind::right_stick, .action = "turn the camera"},
        {.button = tuning.jump_button, .action = tuning.climb ? "climb, or else " + jump : jump},
        {.button = Button::l2, .action = "sprint"}};
    for (const auto& [button, action] : {std::pair(Button::square, "light attack"),
                                         {Button::cross, "heavy attack; charge, in a sprint"},
                                         {Button::circle, "grab; hold to tackle"},
                                         {Button::l1, "hold to lock on"},
                                         {Button::r1, "hold to block"}}) {
        if (tuning.melee && has_company && button != tuning.jump_button) {
            controls.push_back({.button = button, .action = action});
        }
    }
    return controls;
}

} // namespace tickyard::course
