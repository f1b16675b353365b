// What a world shows: to the screen, to probes and to the debug menu. None of it changes the state.
#include "objects/view/inspector.h"
#include "objects/view/object_view.h"
#include "objects/world.h"

#include <typeinfo>

namespace tickyard::objects {

void World::draw_objects(Scene& scene, const Viewer& viewer, const Terrain& terrain, bool shaded) const {
    if (scripts_) {
        objects::draw_objects(scene, scripts_->rules(), scripts_->state(), terrain, shaded);
        draw_debug_layers(scene, viewer, scripts_->rules(), scripts_->state());
    }
}

void World::draw_canvas(Scene& scene, const Viewer& viewer) const {
    if (scripts_ && scripts_->defines("draw")) {
        // On a copy, where a write, a random number or a query changes nothing.
        const std::unique_ptr<Game> clone = this->clone();
        auto& copy = dynamic_cast<World&>(*clone);
        copy.with_stage({}, [&](Stage& stage) { copy.scripts_->draw(scene, viewer, stage); });
    }
}

void World::rehearse_view() const {
    Scene unseen;
    draw_canvas(unseen, {});
}

std::optional<Value> World::probe(std::string_view path) const {
    std::optional<Value> own = own_probe(path);
    if (!kind_->takes_scripts() || (own && !path.empty())) {
        return own;
    }
    // A part is far cheaper than the whole.
    if (const auto [first, rest] = split_path(path); scripts_ && (first == "objects" || first == "state")) {
        return first == "objects" ? scripts_->objects_probe(rest) : scripts_->state_probe(rest);
    }
    const Value none = Value::Map{};
    std::optional<Value> shared =
        probe_branches(path, {{"state", [&] { return scripts_ ? *scripts_->state_probe("") : none; }},
                              {"saved", [&] { return scripts_ ? scripts_->saved_probe() : none; }},
                              {"objects", [&] { return scripts_ ? *scripts_->objects_probe("") : none; }},
                              {"object_count", [&] { return Value(objects().objects.store.size()); }}});
    if (!path.empty()) {
        return shared;
    }
    Value::Map all = *own->as<Value::Map>();
    std::ranges::copy(*shared->as<Value::Map>(), std::back_inserter(all));
    return all;
}

std::vector<std::string> World::probe_choices(std::string_view path) const {
    std::vector<std::string> own = own_probe_choices(path);
    return own.empty() && scripts_ ? scripts_->probe_choices(path) : own;
}

std::vector<std::string> World::probes_to_expect() const {
    std::vector<std::string> paths = own_probes_to_expect();
    if (scripts_) {
        std::ranges::move(scripts_->probes_to_expect(), std::back_inserter(paths));
    }
    return paths;
}

std::string World::summary() const {
    return own_summary() + (scripts_ ? scripts_->summary() : "");
}

DebugPage World::commands_page() const {
    DebugPage page{"Commands", {{.label = "Type a command's arguments, if it has any, and press Enter."}}};
    for (const Command& command : kind_->commands) {
        page.items.push_back({.kind = DebugItem::Kind::field,
                              .label = std::string(command.name()),
                              .command = fmt::format("{} ", command.name()),
                              .help = fmt::format("{}\n{}", command.usage, command.help)});
    }
    return page;
}

std::vector<DebugPage> World::debug_pages(int player) const {
    std::vector<DebugPage> pages = own_debug_pages(player);
    if (scripts_) {
        add_debug_pages(pages, scripts_->rules(), scripts_->state());
    }
    if (!kind_->commands.empty()) {
        pages.push_back(commands_page());
    }
    return pages;
}

std::optional<Pick> World::pick(Vec3 origin, Vec3 direction) const {
    const std::optional<Pick> own = own_pick(origin, direction);
    const std::optional<Pick> object =
        scripts_ ? pick_object(scripts_->rules(), scripts_->store(), origin, direction) : std::nullopt;
    // A flat game draws its objects over its level.
    const bool object_is_nearer =
        object && (!own || scripts_->rules().is_flat() || length(object->point - origin) < length(own->point - origin));
    return object_is_nearer ? object : own;
}

std::vector<Thing> World::things() const {
    return things_in(objects().objects.store);
}

std::optional<ThingDetails> World::details(std::int64_t thing) const {
    return scripts_ ? details_of(scripts_->rules(), scripts_->store(), thing) : std::nullopt;
}

std::optional<std::size_t> World::bytes_beyond(const Game& earlier) const {
    const Game& level = earlier.current_level();
    const World* then = typeid(level) == typeid(*this) ? &dynamic_cast<const World&>(level) : nullptr;
    const std::optional<std::size_t> own = own_bytes_beyond(then);
    return own && scripts_ ? *own + scripts_->bytes_beyond(then != nullptr ? then->scripts() : nullptr) : own;
}

} // namespace tickyard::objects
