#include "objects/view/inspector.h"

#include "objects/bodies/joints.h"
#include "objects/figure/model_clips.h"
#include "objects/space/space.h"
#include "objects/view/variable_items.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr Colour selected{1, 0.8f, 0.3f};

void add_outline(std::vector<Line>& lines, const Convex& shape, Colour colour) {
    const auto add = [&](Vec3 from, Vec3 to) {
        lines.push_back({shape.centre + shape.to_world(from), shape.centre + shape.to_world(to), colour, 1.5f, true});
    };
    // Any more would only be a blur.
    constexpr std::size_t most_outlined = 3000;
    if (shape.mesh != nullptr && shape.mesh->triangles().size() <= most_outlined) {
        for (const auto& [a, b, c, normal, number, flags] : shape.mesh->triangles()) {
            add(a * shape.half, b * shape.half);
            add(b * shape.half, c * shape.half);
            add(c * shape.half, a * shape.half);
        }
        return;
    }
    const auto rolled = [](Vec3 a, int times) { return Vec3{a[times % 3], a[(times + 1) % 3], a[(times + 2) % 3]}; };
    constexpr int step = 20;
    for (int axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 4 && !shape.is_round(); ++corner) {
            const Vec3 end{corner % 2 == 0 ? -1.0f : 1.0f, corner < 2 ? -1.0f : 1.0f, 1};
            add(rolled(end, axis) * shape.half, rolled(end - up * 2, axis) * shape.half);
        }
        const auto point = [&](int degrees) {
            const Vec3 way = rolled(direction_of(static_cast<float>(degrees) + 5), axis);
            return way * shape.radius + shape.half * (way.z > 0 ? 1.0f : (way.z < 0 ? -1.0f : 0.0f));
        };
        for (int degrees = 0; degrees < 360 && shape.is_round(); degrees += step) {
            add(point(degrees), point(degrees + step));
        }
    }
}

/// The model that it draws, or else its collider, or else a box round where its mesh would be.
Convex extent_of(const LoadedScripts& scripts, const Store& store, const Object& object) {
    if (model_of(store, object)) {
        const auto [position, rotation, scale] = mesh_transform_of(store, object, store.parent_pose(object));
        return scripts.assets.collider(store.text(object, Slot::mesh))->at({position, rotation}, scale);
    }
    const std::optional<Collider> collider = collider_of(store, object, scripts.is_flat());
    const Vec3 half = object.has(Slot::rendermesh) ? absolute(store.point(object, Slot::scale)) / 2
                                                   : Vec3{1, 1, 1} * (scripts.is_flat() ? 4 : 0.15f);
    return collider ? collider->shape : box_at(store.world_pose(object), half);
}

void draw_contacts_and_joints(std::vector<Line>& lines, const ObjectState& state, const Terrain& terrain, bool flat) {
    const float size = flat ? 3 : 0.15f;
    for (const auto& [impulses, colour] : {std::pair(&state.awake_impulses, Colour{1, 0.25f, 0.3f}),
                                           std::pair(&state.asleep_impulses, Colour{1, 1, 0.2f})}) {
        for (const physics::Contact& contact : (*impulses)->contacts) {
            lines.push_back(
                {contact.point - contact.normal * size, contact.point + contact.normal * size, colour, 3, true});
        }
    }
    const Store& store = state.objects.store;
    store.for_each_with(Slot::joint, [&](const Object& object) {
        if (const auto ends = ends_of_joint(store, terrain, object)) {
            constexpr Colour blue{0.3f, 0.7f, 1};
            const auto [own, other] = *ends;
            const Object* to = store.find(store.get(object, Slot::joined_to));
            lines.insert(lines.end(),
                         {{store.world_pose(object).position, own, blue, 1.5f, true},
                          {own, other, blue, 3, true},
                          {other, to != nullptr ? store.world_pose(*to).position : other, blue, 1.5f, true}});
            add_outline(lines, sphere_at(own, size / 2), blue);
            add_outline(lines, sphere_at(other, size / 2), blue);
        }
    });
}

DebugItem item_for(const Store& store, const Object& object, Key key) {
    const Property& property = store.catalogue()[key.slot];
    const std::string name(key.name.empty() ? std::string_view(property.name) : key.name);
    const Data& value = object.raw(key);
    if (property.read_only) {
        return {.label = fmt::format("    {}: {}", name, source_of(value).substr(0, 50)), .help = property.help};
    }
    DebugItem item{.kind = DebugItem::Kind::field,
                   .label = name,
                   .command = fmt::format("lua Object({})[{}][{}] = ", object.id,
                                          source_of(store.catalogue()[property.component].name), source_of(name)),
                   .help = key.name.empty() ? property.help : "",
                   .text = source_of(value)};
    if (value.as<Angles>() != nullptr) {
        item.text.erase(0, item.text.find('{'));
    }
    if (value.as<bool>() != nullptr) {
        item.kind = DebugItem::Kind::toggle;
        item.value = value.is_true() ? 1 : 0;
        item.options = {"false", "true"};
    }
    return item;
}

std::string title_of(const Object& object) {
    const std::string_view kind = object.prototype->template_name();
    return fmt::format("{} {}{}", object.id, object.name().empty() ? kind : object.name(),
                       object.name().empty() || kind.empty() ? "" : fmt::format(" ({})", kind));
}

} // namespace

void add_debug_pages(std::vector<DebugPage>& pages, const LoadedScripts& scripts, const ObjectState& state) {
    using Kind = DebugItem::Kind;
    const auto page = [&](const char* title) -> std::vector<DebugItem>& {
        const auto found = std::ranges::find(pages, title, &DebugPage::title);
        return found != pages.end() ? found->items : pages.emplace_back(DebugPage{title, {}}).items;
    };
    page("Objects");
    page("Console").push_back(
        {.kind = Kind::console,
         .label = "Lua",
         .command = "lua ",
         .help = "Try state, Objects() or Object(1).posori. What a script prints shows here too."});
    page("Variables").push_back(variables_item(scripts, state.lua));
    page("Debug draw")
        .push_back({.kind = Kind::layer,
                    .label = "Colliders",
                    .command = "colliders",
                    .help = "Solid ones are orange, and the others green"});
    page("Debug draw")
        .push_back({.kind = Kind::layer,
                    .label = "Contacts and joints",
                    .command = "bodies",
                    .help = "Of rigid bodies. Contacts are red, or yellow while they sleep, and joints are blue"});
    page("Debug draw")
        .push_back({.kind = Kind::layer,
                    .label = "Query answers",
                    .command = "answers",
                    .help = "The hits and contacts that the next step will get"});
}

void draw_debug_layers(Scene& scene, const Viewer& viewer, const LoadedScripts& scripts, const ObjectState& state,
                       const Terrain& terrain) {
    const Store& store = state.objects.store;
    if (viewer.shows("bodies")) {
        draw_contacts_and_joints(scene.lines, state, terrain, scripts.is_flat());
    }
    if (viewer.shows("colliders")) {
        store.for_each([&](const Object& object) {
            if (const std::optional<Collider> collider = collider_of(store, object, scripts.is_flat())) {
                add_outline(scene.lines, collider->shape,
                            (collider->layers & solid_layer) != 0 ? Colour{1, 0.55f, 0.15f} : Colour{0.3f, 1, 0.5f});
            }
        });
    }
    if (!viewer.shows("answers")) {
        return;
    }
    const float arrow = scripts.is_flat() ? 8 : 0.6f;
    for (const Answer& answer : state.answers.others) {
        if (answer.hit) {
            scene.lines.push_back(
                {answer.hit->point, answer.hit->point + answer.hit->normal * arrow, {0.3f, 0.9f, 1}, 3, true});
        }
        for (const Id id : answer.ids) {
            if (const Object* object = store.find(id)) {
                add_outline(scene.lines, extent_of(scripts, store, *object), {0.3f, 0.9f, 1});
            }
        }
    }
    for (const Touch& touch : state.answers.contacts) {
        if (const Object* object = store.find(touch.b)) {
            const Convex body = extent_of(scripts, store, *object);
            add_outline(scene.lines, body, {1, 0.3f, 0.4f});
            scene.lines.push_back({body.centre,
                                   body.centre + touch.normal * (body.reach(touch.normal) + arrow),
                                   {1, 0.3f, 0.4f},
                                   3,
                                   true});
        }
    }
}

std::vector<InspectorEntry> things_in(const Store& store) {
    std::vector<InspectorEntry> things;
    store.for_each([&](const Object& object) { things.push_back({object.id, title_of(object)}); });
    return things;
}

std::optional<InspectorDetails> details_of(const LoadedScripts& scripts, const Store& store, Id id) {
    const Object* object = store.find(id);
    if (object == nullptr) {
        return std::nullopt;
    }
    InspectorDetails details;
    details.items.push_back({.kind = DebugItem::Kind::button,
                             .label = "Destroy " + object->description(),
                             .command = fmt::format("lua Destroy({})", id)});
    for (const Slot component : store.catalogue().components()) {
        if (!object->has(component)) {
            continue;
        }
        details.items.push_back(
            {.label = store.catalogue()[component].name, .help = store.catalogue()[component].help});
        for (const Property& property : store.catalogue().properties_of(component)) {
            details.items.push_back(item_for(store, *object, property.slot));
        }
        for (const std::string& name :
             component == Slot::generic ? object->generic_names() : std::vector<std::string>()) {
            details.items.push_back(item_for(store, *object, {component, name}));
        }
    }
    add_outline(details.outline, extent_of(scripts, store, *object), selected);
    return details;
}

std::optional<Pick> pick_object(const LoadedScripts& scripts, const Store& store, Vec3 origin, Vec3 direction) {
    std::optional<Pick> first;
    float nearest = infinity;
    store.for_each([&](const Object& object) {
        const bool seen = object.has(Slot::rendermesh) || object.has(Slot::sprite) || object.has(Slot::collider);
        const std::optional<Hit> hit =
            seen ? intersect({origin, direction}, extent_of(scripts, store, object)) : std::nullopt;
        if (hit && hit->at > 0 && hit->at < nearest) {
            nearest = hit->at;
            first = Pick{.point = hit->point, .description = title_of(object), .thing = object.id};
        }
    });
    if (first) {
        const Object& object = *store.find(*first->thing);
        const auto line = scripts.placed_at.find(object.prototype->placed);
        const Place place =
            line != scripts.placed_at.end()
                ? line->second
                : scripts.guess_place(
                      '"' + std::string(object.name().empty() ? object.prototype->template_name() : object.name()));
        first->place = place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : place.file;
        first->source = place.text;
        first->drag_command = body_of(store, object) != nullptr
                                  ? fmt::format("lua if Object({0}) then Drag({0}{{}}) end", object.id)
                                  : "";
        add_outline(first->outline, extent_of(scripts, store, object), selected);
    }
    return first;
}

} // namespace tickyard::objects
