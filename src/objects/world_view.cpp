// What a world shows: to the screen, to probes and to the debug menu. None of it changes the state.
#include "objects/api/menus.h"
#include "objects/view/inspector.h"
#include "objects/view/object_view.h"
#include "objects/view/particles.h"
#include "objects/world.h"
#include "script/vm/vm.h"
#include "ui/least_screen.h"

#include <typeinfo>

namespace tickyard::objects {

void World::draw_objects(Scene& scene, const Viewer& viewer, const Terrain& terrain, bool shaded) const {
    if (simulation_) {
        // It comes after all that places the camera, so no lag and no edge can damp it.
        if (!viewer.camera) {
            shake(scene.camera, objects().shake.value.present_strength(), objects().tick);
        }
        objects::draw_objects(scene, simulation_->scripts(), simulation_->state(), terrain, shaded);
        draw_debug_layers(scene, viewer, simulation_->scripts(), simulation_->state(), terrain);
    }
}

void World::draw_canvas(Scene& scene, const Viewer& viewer) const {
    if (simulation_ && simulation_->defines("draw")) {
        // On a copy, where a write, a random number or a query changes nothing.
        const std::unique_ptr<Game> clone = this->clone();
        auto& copy = dynamic_cast<World&>(*clone);
        const std::size_t first = scene.overlays.size();
        try {
            copy.with_environment(
                {}, [&](Environment& environment) { copy.simulation_->draw(scene, viewer, environment); });
        } catch (const Error& error) {
            // `draw` may rely on what `step` sets. A real mistake comes again after the first tick.
            if (objects().tick > 0 || !simulation_->defines("step") || script::is_limit(error)) {
                throw;
            }
        }
        // A script that reads the pointer may look for it on its HUD, which must then be where the script put it.
        if (!simulation_->scripts().is_flat() && !simulation_->scripts().input_use.pointer) {
            ui::measure_least_screen(std::span(scene.overlays).subspan(first), viewer.screen);
        }
    }
    if (simulation_) {
        ParticleView(scene, simulation_->scripts(), objects(), ParticleView::Layer::in_front).draw_below(infinity);
        draw_menus(scene, viewer, simulation_->scripts(), objects());
    }
}

Data World::call_solver(const char* name) const {
    const std::unique_ptr<Game> clone = this->clone();
    auto& copy = static_cast<World&>(*clone);
    Data result;
    copy.with_environment({},
                          [&](Environment& environment) { result = copy.simulation_->call_solver(name, environment); });
    return result;
}

bool World::uses_pointer() const {
    return simulation_ && (simulation_->scripts().input_use.pointer || !objects().menus.empty());
}

InputMode World::input_mode(int player) const {
    InputMode mode{.reads_text = objects().reads_text};
    for (const ui::Menu& menu : objects().menus) {
        if (menu.is_for(player)) {
            mode.in_menu = true;
            mode.only_text = mode.only_text || menu.takes_text();
        }
    }
    mode.reads_text = mode.reads_text || mode.only_text;
    return mode;
}

void World::rehearse_view() const {
    Scene unseen;
    draw_canvas(unseen, {});
}

std::optional<Value> World::probe(std::string_view path) const {
    std::optional<Value> own = own_probe(path);
    if (own && !path.empty()) {
        return own;
    }
    // A part is far cheaper than the whole.
    if (const auto [first, rest] = split_path(path); simulation_ && (first == "objects" || first == "state")) {
        return first == "objects" ? simulation_->objects_probe(rest) : simulation_->state_probe(rest);
    }
    const Value none = Value::Map{};
    std::optional<Value> shared =
        probe_branches(path, {{"state", [&] { return simulation_ ? *simulation_->state_probe("") : none; }},
                              {"saved", [&] { return simulation_ ? simulation_->saved_probe() : none; }},
                              {"objects", [&] { return simulation_ ? *simulation_->objects_probe("") : none; }},
                              {"menu", [&] { return menu_probe(objects()); }},
                              {"time_scale", [&] { return Value(objects().time_scale); }},
                              {"object_count", [&] { return Value(objects().objects.store.size()); }}});
    if (!path.empty()) {
        return shared;
    }
    Value::Map all = *own->as<Value::Map>();
    std::ranges::copy_if(*shared->as<Value::Map>(), std::back_inserter(all),
                         [&](const auto& entry) { return own->child(entry.first) == nullptr; });
    return all;
}

std::vector<std::string> World::probe_choices(std::string_view path) const {
    std::vector<std::string> own = own_probe_choices(path);
    return own.empty() && simulation_ ? simulation_->probe_choices(path) : own;
}

std::vector<std::string> World::probes_to_expect() const {
    std::vector<std::string> paths = own_probes_to_expect();
    if (simulation_) {
        std::ranges::move(simulation_->probes_to_expect(), std::back_inserter(paths));
    }
    return paths;
}

std::string World::summary() const {
    return own_summary() + (simulation_ ? simulation_->summary() : "");
}

DebugPage World::commands_page() const {
    DebugPage page{
        "Commands",
        {{.kind = DebugItem::Kind::console, .label = "Command", .help = "Type a command, and press Enter."}}};
    for (const Command& command : kind_->commands) {
        page.items.push_back({.label = fmt::format("{}\n{}", command.usage, command.help)});
    }
    if (simulation_ && simulation_->takes_commands()) {
        page.items.push_back({.label = "Any other command goes to the script's on_command."});
    }
    return page;
}

std::vector<DebugPage> World::debug_pages(int player) const {
    std::vector<DebugPage> pages = own_debug_pages(player);
    if (simulation_) {
        add_debug_pages(pages, simulation_->scripts(), simulation_->state());
    }
    if (!kind_->commands.empty() || (simulation_ && simulation_->takes_commands())) {
        pages.push_back(commands_page());
    }
    return pages;
}

std::optional<Pick> World::pick(Vec3 origin, Vec3 direction) const {
    const std::optional<Pick> own = own_pick(origin, direction);
    const std::optional<Pick> object =
        simulation_ ? pick_object(simulation_->scripts(), simulation_->store(), origin, direction) : std::nullopt;
    // A flat game draws its objects over its level.
    const bool object_is_nearer = object && (!own || simulation_->scripts().is_flat() ||
                                             length(object->point - origin) < length(own->point - origin));
    return object_is_nearer ? object : own;
}

std::vector<InspectorEntry> World::things() const {
    return things_in(objects().objects.store);
}

std::optional<InspectorDetails> World::details(std::int64_t thing) const {
    return simulation_ ? details_of(simulation_->scripts(), simulation_->store(), thing) : std::nullopt;
}

std::optional<std::size_t> World::unshared_bytes(const Game& earlier) const {
    const Game& level = earlier.current_level();
    const World* then = typeid(level) == typeid(*this) ? &dynamic_cast<const World&>(level) : nullptr;
    const std::optional<std::size_t> own = own_unshared_bytes(then);
    return own && simulation_ ? *own + simulation_->unshared_bytes(then != nullptr ? then->simulation() : nullptr)
                              : own;
}

} // namespace tickyard::objects
