#include "course/course.h"

#include "core/suggest.h"
#include "core/text.h"
#include "course/commands.h"
#include "course/fly_game.h"
#include "course/landing_check.h"
#include "course/layout/faces.h"
#include "course/place_check.h"
#include "course/script/course_api.h"
#include "course/world.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

float lowest_z(const Layout& layout) {
    if (layout.shapes.empty()) {
        return layout.spawns.front().at.z;
    }
    float lowest = infinity;
    for (const Shape& shape : layout.shapes) {
        lowest = std::min(lowest, shape.mesh || shape.frame().is_tilted() ? shape.box().bounds().low.z : shape.at.z);
    }
    return lowest;
}

MoveTable load_moves(Files& files, const objects::ScriptName& file, Diagnostics& diagnostics) {
    try {
        if (const std::optional<std::string> bytes = files.read(file.path)) {
            return read_moves(files.display_name(file.path), *bytes, diagnostics);
        }
        throw Error(fmt::format("there is no file '{}'", file.path),
                    fmt::format("'tickyard moves > {}' writes the default table", file.path));
    } catch (const Error& error) {
        diagnostics.error(error, file.named_at);
    }
    return default_moves();
}

SpawnPoint home_of(const Layout& layout, const Setup& setup) {
    if (setup.at) {
        if (!(length(*setup.at) <= 2 * farthest_coordinate)) {
            throw Error("the starting point is too far away",
                        fmt::format("keep coordinates within {} m", farthest_coordinate));
        }
        return {"", *setup.at, 0};
    }
    const auto spawn =
        setup.spawn ? std::ranges::find(layout.spawns, *setup.spawn, &Marker::name) : layout.spawns.begin();
    if (spawn == layout.spawns.end()) {
        const std::string name = setup.spawn.value_or("");
        throw Error(fmt::format("{} has no spawn '{}'", layout.source.name(), name), suggest(name, layout.spawns));
    }
    return {spawn->name, spawn->at, spawn->heading};
}

/// Where the free camera starts: a view, or else a spawn at eye height, or a point.
Marker view_of(const Layout& layout, const Setup& setup) {
    const auto named =
        setup.spawn ? std::ranges::find(layout.views, *setup.spawn, &Marker::name) : layout.views.begin();
    if (named != layout.views.end() && !setup.at) {
        return *named;
    }
    const SpawnPoint home = home_of(layout, setup);
    return {layout.views.front().name, home.at + up * (setup.at ? 0 : 1.7f), home.heading};
}

std::vector<Control> playing_controls(const Tuning& tuning, bool has_company) {
    if (!tuning.walks) {
        return {};
    }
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

} // namespace

Course::Course(Layout layout, std::unique_ptr<const AssetCache> assets,
               std::shared_ptr<const objects::LoadedScripts> scripts, MoveTable moves)
    : ScriptedContent(kind(), std::move(scripts), layout.title.empty() ? layout.source.name() : layout.title,
                      layout.id),
      layout_(std::move(layout)), mesh_(collision_mesh_of(layout_.shapes)), scenery_(layout_, std::move(assets)),
      default_kill_z_(lowest_z(layout_) - 20), moves_(std::move(moves)) {
    info_.summary = fmt::format(
        "{}, {}, {}, {}, {}{}",
        layout_.tuning.walks ? fmt::format("{} course", layout_.tuning.profile_name()) : "course with no walker",
        counted(std::ssize(layout_.shapes), "shape"), counted(std::ssize(mesh_.triangles()), "solid triangle"),
        counted(std::ssize(layout_.spawns), "spawn"), counted(std::ssize(layout_.goals), "goal"),
        this->scripts() ? fmt::format(", {}, {}", counted(std::ssize(layout_.scripts), "script"),
                                      counted(std::ssize(layout_.objects), "object"))
                        : "");
}

const BakedGrid& Course::grid(GridEncoding encoding) const {
    const std::lock_guard lock(grids_mutex_);
    std::unique_ptr<const BakedGrid>& grid = grids_[static_cast<std::size_t>(encoding)];
    if (!grid) {
        grid = std::make_unique<BakedGrid>(bake_grid(*this, encoding, usual_cell(encoding)));
    }
    return *grid;
}

std::unique_ptr<Game> Course::start(const Setup& setup) const {
    if (setup.level) {
        throw Error(fmt::format("{} has no level '{}'", layout_.source.name(), *setup.level),
                    "a course's levels are the files that its scripts name; --spawn chooses a place in one");
    }
    if (setup.fly) {
        return start_flying(shared_from_this(), view_of(layout_, setup));
    }
    auto world =
        std::make_unique<World>(shared_from_this(),
                                CourseState{.home = home_of(layout_, setup),
                                            .players = std::vector<Player>(static_cast<std::size_t>(setup.players)),
                                            .npcs = {.seed = setup.seed}},
                                ScriptedState{.seed = setup.seed});
    world->set_up(setup);
    world->restart();
    return world;
}

std::unique_ptr<Game> Course::restore(Setup setup, const Value& state) const {
    return setup.fly ? Content::restore(setup, state)
                     : std::make_unique<World>(World::loaded(shared_from_this(), state));
}

std::unique_ptr<Game> Course::resume(const Game& old, const Setup& setup) const {
    if (setup.fly) {
        return Content::resume(old, {.fly = true});
    }
    auto world = std::make_unique<World>(World::in(old)->carried_into(shared_from_this()));
    while (std::ssize(world->state.players) < setup.players) {
        world->add_player();
    }
    return world;
}

std::vector<Control> Course::controls(const Setup& setup) const {
    if (setup.fly) {
        return flying_controls();
    }
    const bool company = setup.players > 1 || !layout_.targets.empty() || !layout_.fighters.empty() ||
                         (scripts() && scripts()->reads_global("SpawnFighter"));
    return with_scripts_controls(playing_controls(layout_.tuning, company));
}

void Course::inspect(Diagnostics& diagnostics) const {
    check_landings(layout_, mesh_, diagnostics);
    check_places(*this, diagnostics);
    ScriptedContent::inspect(diagnostics);
}

bool Course::prepare_view(JobPool& jobs, const Interruption& stop) const {
    return scenery_.bake(mesh_, jobs, stop) && ScriptedContent::prepare_view(jobs, stop);
}

std::shared_ptr<const Course> load_course(Files& files, const std::string& path, Diagnostics& diagnostics) {
    const int errors_before = diagnostics.errors();
    auto assets = std::make_unique<AssetCache>();
    Layout layout = parse_layout(SourceText(files.display_name(path), files.need(path), diagnostics), diagnostics,
                                 &files, assets.get());
    // About what the tree takes. One line can make millions, and a game can have many layouts.
    constexpr std::uint64_t bytes_a_triangle = 64;
    for (const Shape& shape : layout.shapes) {
        files.spend(sizeof(Shape) + shape.tag.size() + triangle_count(shape) * bytes_a_triangle);
    }
    std::shared_ptr<const objects::LoadedScripts> scripts;
    if (!layout.scripts.empty() || !std::ranges::all_of(layout.objects, &objects::Placement::is_entity)) {
        scripts = load_scripts_from(kind().api, files, layout.scripts, layout.objects, diagnostics);
    } else {
        objects::warn_of_unknown_entities(std::exchange(layout.objects, {}), diagnostics);
    }
    MoveTable moves = layout.moves ? load_moves(files, *layout.moves, diagnostics) : default_moves();
    return diagnostics.errors() > errors_before
               ? nullptr
               : std::make_shared<Course>(std::move(layout), std::move(assets), std::move(scripts), std::move(moves));
}

const objects::Kind& kind() {
    static const objects::Kind course{
        .name = "course",
        .noun = "course",
        .endings = {".layout"},
        .load = [](Files& files, const std::string& path, Diagnostics& diagnostics) -> std::shared_ptr<const Content> {
            return load_course(files, path, diagnostics);
        },
        .commands = commands(),
        .how_to_add_script = "add the line 'script rules.lua'",
        .add_api = add_course_api};
    return course;
}

} // namespace tickyard::course
