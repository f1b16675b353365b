#include "objects/dangling_references.h"

#include "core/suggest.h"
#include "objects/space/collider.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

void check_object(const Store& store, const Object& object, Slot slot) {
    const Data& value = object.raw(slot);
    const auto* binding = value.as<Binding>();
    if (binding == nullptr) {
        const Type type = store.catalogue()[slot].type;
        if ((type == Type::object || type == Type::target) && value.is_text()) {
            store.at(value);
        }
        return;
    }
    const Object* owner =
        binding->name.empty() ? (binding->id != 0 ? store.find(binding->id) : &object) : &store.at(binding->name);
    if (owner != nullptr && binding->component == "generic" &&
        owner->raw({Slot::generic, binding->property}).is_nil()) {
        throw Error(fmt::format("{} has no generic.{}", owner->description(), binding->property),
                    suggest(binding->property, owner->generic_names()));
    }
}

bool has_part(const Store& store, const Object& object) {
    return (object.has(Slot::collider) && !store.flag(object, Slot::sensor)) ||
           std::ranges::any_of(object.children(), [&](Id child) { return has_part(store, *store.find(child)); });
}

} // namespace

std::vector<Message> dangling_references(const LoadedScripts& scripts, const Store& store) {
    constexpr std::size_t most = 5;
    std::vector<Message> warnings;
    const auto warn = [&](std::string_view word, std::string text, std::string hint) {
        if (warnings.size() < most && std::ranges::count(warnings, text, &Message::text) == 0) {
            warnings.push_back({scripts.guess_place(word), std::move(text), true, std::move(hint)});
        }
    };
    store.for_each([&](const Object& object) {
        if (object.has(Slot::locomotion) && store.flag(object, Slot::pushable) &&
            !(object.has(Slot::collider) && store.flag(object, Slot::solid))) {
            warn("pushable", "a pushable object is not solid, so nothing can push it",
                 "give it collider = { solid = true }");
        }
        if (object.has(Slot::joint) && body_of(store, object) == nullptr) {
            warn("joint", "a joint is on an object that has no body, so it holds nothing",
                 "give the object or its parent body = {}");
        }
        if (object.has(Slot::body) && !object.has(Slot::posori)) {
            warn("body", "a body has no posori, so no script can tell where it is",
                 "give it posori = { position = ... }");
        }
        if (object.has(Slot::body) && !object.has(Slot::joint) && !has_part(store, object)) {
            warn("body", "a body has no collider that is a part of it, so it falls through everything",
                 "give it one such as collider = { box = 1 }, or in 3D collider = {} to take its rendermesh's shape");
        }
        for (const Slot component : {Slot::camera, Slot::locomotion, Slot::label, Slot::light, Slot::joint}) {
            for (const Property& property :
                 object.has(component) ? store.catalogue().properties_of(component) : std::span<const Property>()) {
                try {
                    if (warnings.size() < most) {
                        check_object(store, object, property.slot);
                    }
                } catch (const Error& error) {
                    warn(property.name, fmt::format("{}: {}", store.catalogue().path_of(property.slot), error.what()),
                         error.hint());
                }
            }
        }
    });
    return warnings;
}

} // namespace tickyard::objects
