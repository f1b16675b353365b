#include "course/fly_game.h"

#include "core/field_list.h"
#include "core/state_ranges.h"
#include "course/debug/grid_layer.h"
#include "course/debug/layers.h"
#include "course/debug/pages.h"
#include "course/debug/picking.h"
#include "course/view/hud.h"
#include "course/view/markers.h"
#include "course/world.h"
#include "objects/simulation.h"
#include "objects/view/object_view.h"
#include "sim/free_camera.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

struct FlyState {
    std::uint32_t tick = 0;
    FreeCamera camera;
    /// The last view that it was put at.
    std::string view;
    Buttons held;
    std::uint32_t cuts = 0;

    TICKYARD_FIELDS(tick, camera, view, held, cuts)
};

std::shared_ptr<const objects::Simulation> placed_objects(const Course& course) {
    if (!course.scripts()) {
        return nullptr;
    }
    const auto simulation = std::make_shared<objects::Simulation>(course.scripts());
    simulation->reset();
    return simulation;
}

class FlyGame final : public Game, public Scriptable, public Inspectable {
public:
    FlyGame(std::shared_ptr<const Course> course, const Marker& view) : course_(std::move(course)) { go_to(view); }

    const Course& course() const { return *course_; }

    int rate() const override { return layout().tuning.rate; }

    void step(std::span<const Input> inputs, Tick& tick) override {
        static const Input nobody;
        const Input& input = !inputs.empty() && inputs.front().present ? inputs.front() : nobody;
        for (const std::string& command : input.commands) {
            tick.outcomes.push_back({0, command, Outcome::Result::refused, "the free camera takes no commands"});
        }
        ++state_.tick;
        fly(state_.camera, input, layout().tuning.dt());
        const Buttons pressed = input.buttons.without(std::exchange(state_.held, input.buttons));
        if (pressed.has(Button::triangle)) {
            change_view(1);
        }
        if (pressed.has(Button::square)) {
            change_view(-1);
        }
    }

    void view(Scene& scene, const Viewer& viewer) const override {
        FreeCamera camera = state_.camera;
        turn(camera, viewer.unsent_look);
        scene.camera = viewer.camera.value_or(camera.lens());
        scene.camera.cut = state_.cuts;
        const float seconds = static_cast<float>(state_.tick) * layout().tuning.dt();
        const std::array meshes{&course_->mesh()};
        course_->scenery().draw(scene);
        draw_dummies(scene, *course_, Solids(meshes), seconds);
        draw_collision_layer(scene, viewer, layout().tuning, Solids(meshes));
        draw_grid_layers(scene, viewer, *course_);
        draw_places(scene, layout(), {}, seconds);
        if (placed_) {
            scene.shadow_reach = layout().bake.shadows ? 60 : 0;
            draw_objects(scene, placed_->scripts(), placed_->state(), objects::Terrain(), false);
        }
        course_->scenery().light_things(scene);
        scene.overlays.push_back(flying_hud(state_.view, scene.camera));
    }

    Value save() const override { return to_value(state_); }

    void load(const Value& saved) override {
        if (saved.child("view") == nullptr) {
            throw Error("this is not the state of a free camera");
        }
        FlyState state;
        read_state(state, saved);
        state_ = state;
    }

    Hash hash() const override { return hash_of(state_); }

    std::optional<Value> probe(std::string_view path) const override {
        return probe_branches(path, {{"camera", [&] { return camera_probe(state_.camera.lens()); }},
                                     {"view", [&] { return Value(state_.view); }}});
    }

    std::vector<std::string> probe_choices(std::string_view path) const override {
        std::vector<std::string> names = names_in(layout().views, &Marker::name);
        std::ranges::copy(names_in(layout().spawns, &Marker::name), std::back_inserter(names));
        names.emplace_back();
        return path == "view" ? names : std::vector<std::string>();
    }

    std::unique_ptr<Game> clone() const override { return std::make_unique<FlyGame>(*this); }

    std::string summary() const override {
        const Vec3 at = state_.camera.position;
        return fmt::format("camera: at {:.2f},{:.2f},{:.2f}, last view {}\n", at.x, at.y, at.z, state_.view);
    }

    const Scriptable* scriptable() const override { return this; }

    const Inspectable* inspectable() const override { return this; }

    std::vector<DebugPage> debug_pages(int /*player*/) const override { return flying_pages(); }

    std::optional<Vec3> position(int /*player*/) const override { return std::nullopt; }

    std::optional<Pick> pick(Vec3 origin, Vec3 direction) const override {
        return pick_shape(origin, direction, layout());
    }

    std::vector<std::string> probes_to_expect() const override { return {"camera.x", "camera.y", "camera.z", "view"}; }

    Vec2 bearing(int /*player*/, Vec2 point) const override {
        const Vec3 way = turned(Vec3{point.x, point.y, 0} - state_.camera.position, sin_cos(-state_.camera.heading));
        return {way.x, way.y};
    }

private:
    const Layout& layout() const { return course_->layout(); }

    void go_to(const Marker& view) {
        state_.camera = {view.at, wrap_degrees(view.heading), view.pitch};
        state_.view = view.name;
        ++state_.cuts;
    }

    void change_view(int by) {
        const std::vector<Marker>& views = layout().views;
        const std::ptrdiff_t now = std::ranges::find(views, state_.view, &Marker::name) - views.begin();
        go_to(views[static_cast<std::size_t>((now + by + std::ssize(views)) % std::ssize(views))]);
    }

    std::shared_ptr<const Course> course_;
    FlyState state_;
    /// The layout's objects, as they are before any script has run.
    std::shared_ptr<const objects::Simulation> placed_ = placed_objects(*course_);
};

} // namespace

std::unique_ptr<Game> start_flying(std::shared_ptr<const Course> course, const Marker& view) {
    return std::make_unique<FlyGame>(std::move(course), view);
}

const Course* course_flown(const Game& game) {
    const auto* flying = dynamic_cast<const FlyGame*>(&game.current_level());
    return flying != nullptr ? &flying->course() : nullptr;
}

std::vector<Control> flying_controls() {
    return {{.kind = Control::Kind::left_stick, .action = "fly"},
            {.kind = Control::Kind::right_stick, .action = "look"},
            {.button = Button::r1, .action = "rise"},
            {.button = Button::l1, .action = "sink"},
            {.button = Button::cross, .action = "hold for five times the speed"},
            {.button = Button::triangle, .action = "next view"},
            {.button = Button::square, .action = "previous view"}};
}

} // namespace tickyard::course
