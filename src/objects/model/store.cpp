#include "objects/model/store.h"

#include "core/suggest.h"
#include "objects/model/tracks.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// Of parents, and of bindings.
constexpr int longest_chain = 64;

const Data& generic_in(const Generics& generics, std::string_view name, const Data& otherwise) {
    const auto found = find_generic(generics, name);
    return found != generics.end() && found->first == name ? found->second : otherwise;
}

/// Keeps a value at its sorted place in a list, or leaves it out if it is the prototype's.
void override_in(auto& list, auto place, bool there, auto entry, bool inherited) {
    if (inherited && there) {
        list.erase(place);
    } else if (there) {
        *place = std::move(entry);
    } else if (!inherited) {
        list.insert(place, std::move(entry));
    }
}

} // namespace

const Data& Object::raw(Key key) const {
    static const Data nil;
    return key.name.empty() ? raw(key.slot)
                            : generic_in(generics, key.name, generic_in(prototype->generics, key.name, nil));
}

std::vector<std::string> Object::generic_names() const {
    std::vector<std::string> names;
    for (const Generics* source : {&generics, &prototype->generics}) {
        for (const auto& [key, value] : *source) {
            if (!raw({Slot::generic, key}).is_nil()) {
                names.push_back(key);
            }
        }
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

std::size_t Object::bytes() const {
    // The store's list of names has another copy.
    std::size_t all = 2 * name.size();
    for (const Override& each : overrides) {
        all += bytes_of(each.value);
    }
    for (const auto& [key, value] : generics) {
        all += key.size() + bytes_of(value);
    }
    return all;
}

std::size_t Store::unshared_bytes(const Store* earlier) const {
    std::size_t all = places_.size() * sizeof(Place);
    for_each([&](const Object& object) {
        all += earlier != nullptr && earlier->find(object.id) == &object ? 0 : sizeof(Object) + object.bytes();
    });
    return all;
}

void Store::account(std::size_t freed, std::size_t taken) {
    if (taken > freed && bytes_ - freed + taken > most_data_bytes) {
        throw too_much_data("the objects");
    }
    bytes_ = bytes_ - freed + taken;
}

std::string Object::description() const {
    const std::string_view kind = prototype->template_name();
    return name.empty() ? fmt::format("{} {}", kind.empty() ? "object" : kind, id) : fmt::format("'{}'", name);
}

const Object* Store::find(Id id) const {
    const std::size_t index = index_of(id);
    return index < places_.size() && places_[index].id == id ? places_[index].object.get() : nullptr;
}

std::size_t Store::index_of(Id id) const {
    if (places_.empty() || id < places_.front().id || id > places_.back().id) {
        return places_.size();
    }
    // Ids are whole and rise, so each end bounds where it can be. With none destroyed, the two bounds meet.
    const Id last = std::ssize(places_) - 1;
    const auto from = places_.begin() + std::max<Id>(last - (places_.back().id - id), 0);
    const auto to = places_.begin() + std::min(id - places_.front().id, last);
    return static_cast<std::size_t>(std::ranges::lower_bound(from, to, id, {}, &Place::id) - places_.begin());
}

const Object* Store::find(std::string_view name) const {
    const auto found = names_->find(name);
    return found != names_->end() ? find(found->second) : nullptr;
}

const Object* Store::find(const Data& reference) const {
    if (reference.is_text()) {
        return find(reference.text());
    }
    return find(reference.as<Handle>() != nullptr ? reference.get<Handle>().id : reference.get<Id>());
}

const Object& Store::at(const Data& reference) const {
    if (const Object* object = find(reference)) {
        return *object;
    }
    if (reference.is_text()) {
        std::vector<std::string_view> known;
        for (const auto& [each, id] : *names_) {
            known.emplace_back(each);
        }
        throw Error(fmt::format("there is no object called '{}'", reference.text()),
                    suggestion(reference.text(), known));
    }
    const Id id = id_of(reference);
    throw Error(id > 0 && id < next_id_ ? fmt::format("object {} has been destroyed", id)
                                        : fmt::format("there is no object {}", id),
                "Object(id) gives nil for one that does not exist");
}

Id Store::id_of(const Data& reference) const {
    if (reference.is_text()) {
        return at(reference).id;
    }
    return reference.as<Handle>() != nullptr ? reference.get<Handle>().id : reference.get<Id>();
}

std::vector<Id> Store::ids_with(Slot component) const {
    std::vector<Id> ids;
    for_each([&](const Object& object) {
        if (object.has(component)) {
            ids.push_back(object.id);
        }
    });
    return ids;
}

const Object* Store::target_of(const Object& object, const Binding& binding) const {
    return binding.id != 0 ? find(binding.id) : (binding.name.empty() ? &object : find(std::string_view(binding.name)));
}

Data Store::get(const Object& object, Key key) const {
    static const Data nil;
    const Data* value = &object.raw(key);
    if (value->as<Binding>() == nullptr) {
        return *value;
    }
    const Object* owner = &object;
    for (int link = 0; value->as<Binding>() != nullptr; ++link) {
        const auto& binding = value->get<Binding>();
        const std::optional<Key> next = catalogue_->find(binding.component, binding.property);
        owner = target_of(*owner, binding);
        value = owner != nullptr && next && link < longest_chain ? &owner->raw(*next) : &nil;
    }
    if (!key.name.empty()) {
        return *value;
    }
    const Property& property = (*catalogue_)[key.slot];
    Data fitted = try_conform(property, *value).value_or(property.fallback);
    if (fitted.as<Binding>() != nullptr) {
        return get(object, *catalogue_->find(fitted.get<Binding>().component, fitted.get<Binding>().property));
    }
    return fitted;
}

Pose Store::parent_pose(const Object& object) const {
    return object.parent != 0 ? world_pose(*find(object.parent)) : Pose{};
}

Pose Store::world_pose(const Object& object) const {
    const Pose local{point(object, Slot::position), rotation_of(read<Angles>(object, Slot::orientation))};
    return object.parent != 0 ? parent_pose(object) * local : local;
}

bool Store::may_parent(Id parent, Id child) const {
    // The child's own descendants count towards the depth too.
    const auto height = [this](const auto& self, const Object* object) -> int {
        int most = 0;
        for (const Id each : object != nullptr ? std::span(object->children) : std::span<const Id>()) {
            most = std::max(most, 1 + self(self, find(each)));
        }
        return most;
    };
    int depth = height(height, find(child));
    for (Id above = parent; above != 0; above = find(above)->parent) {
        if (above == child || ++depth > longest_chain) {
            return false;
        }
    }
    return true;
}

void Store::check(const Object& object, const Setting& setting) const {
    if (setting.slot == Slot::parent && !setting.value.is_nil() && !may_parent(at(setting.value).id, object.id)) {
        throw Error(fmt::format("{} cannot be the parent of {}", at(setting.value).description(), object.description()),
                    fmt::format("a group cannot contain itself, or be more than {} deep", longest_chain));
    }
    if (setting.slot == Slot::spawn_template && setting.value.is_text()) {
        catalogue_->template_named(setting.value.text());
    }
    if (setting.slot == Slot::keys) {
        tracks_of(setting.value, *catalogue_);
    }
    const Object* owner = &object;
    const Data* value = &setting.value;
    for (int link = 0; value->as<Binding>() != nullptr && link < longest_chain; ++link) {
        const auto& binding = value->get<Binding>();
        const Key next = catalogue_->key(catalogue_->component(binding.component), binding.property);
        owner = target_of(*owner, binding);
        if (owner == nullptr) {
            return;
        }
        if (owner->id == object.id && next.slot == setting.slot && next.name == setting.name) {
            throw Error(fmt::format("{} would be bound to itself", catalogue_->path_of(next)));
        }
        value = &owner->raw(next);
    }
}

Id Store::make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings) {
    if (alive_ >= most_objects) {
        throw Error(fmt::format("there are {} objects already", most_objects), "destroy those that are done with");
    }
    if (names_->contains(name)) {
        throw Error(fmt::format("there is already an object called '{}'", name),
                    "names are optional: leave it out, or make each differ");
    }
    Object object{next_id_, name, &prototype};
    // Those of a layout are linked once they all exist.
    const Setting inherited{Slot::parent, "", prototype.placed.empty() ? object.raw(Slot::parent) : Data()};
    check(object, inherited);
    for (const Setting& setting : settings) {
        check(object, setting);
    }
    // All at once, so that it is made whole or not at all.
    std::size_t bytes = object.bytes();
    for (const Setting& setting : settings) {
        bytes += setting.name.size() + bytes_of(setting.value);
    }
    if (bytes_ + bytes > most_data_bytes) {
        throw too_much_data("the objects");
    }
    const Id id = object.id;
    restore(std::move(object));
    adopt(id, id_of(inherited.value));
    apply(id, settings);
    return id;
}

void Store::restore(Object object) {
    next_id_ = object.id + 1;
    ++alive_;
    bytes_ += object.bytes();
    changes_.push_back(object.id);
    if (!object.name.empty()) {
        edit_names().emplace(object.name, object.id);
    }
    places_.push_back({object.id, std::make_shared<Object>(std::move(object))});
}

void Store::apply(Id id, std::span<const Setting> settings) {
    for (const Setting& setting : settings) {
        check(at(id), setting);
    }
    for (const Setting& setting : settings) {
        if (setting.slot != Slot::parent) {
            set(id, setting.key(), setting.value);
            continue;
        }
        adopt(id, id_of(setting.value));
        set(id, Slot::parent, setting.value.is_nil() ? Data() : Data(id_of(setting.value)));
    }
}

void Store::set(Id id, Key key, Data value) {
    if (find(id)->raw(key) == value) {
        return;
    }
    Object& object = edit(id);
    if (key.name.empty()) {
        const bool inherited = object.prototype->values[static_cast<std::size_t>(key.slot)] == value;
        const auto place = std::ranges::lower_bound(object.overrides, key.slot, {}, &Object::Override::slot);
        const bool there = place != object.overrides.end() && place->slot == key.slot;
        account(there ? bytes_of(place->value) : 0, inherited ? 0 : bytes_of(value));
        override_in(object.overrides, place, there, Object::Override{key.slot, std::move(value)}, inherited);
    } else {
        const bool inherited = generic_in(object.prototype->generics, key.name, {}) == value;
        const auto place = find_generic(object.generics, key.name);
        const bool there = place != object.generics.end() && place->first == key.name;
        account(there ? key.name.size() + bytes_of(place->second) : 0,
                inherited ? 0 : key.name.size() + bytes_of(value));
        override_in(object.generics, place, there, std::pair(std::string(key.name), std::move(value)), inherited);
    }
}

void Store::move_to(Id id, Vector position) {
    const Object& object = *find(id);
    const Vector local = object.parent != 0 ? widen(inverse(parent_pose(object)) * position.narrow()) : position;
    const auto held = [](double part) {
        return std::isnan(part) ? 0 : std::clamp(part, -largest_number, largest_number);
    };
    set(id, Slot::position, Vector{held(local.x), held(local.y), held(local.z)});
}

void Store::adopt(Id child, Id parent) {
    const Id old = find(child)->parent;
    if (old == parent) {
        return;
    }
    edit(child).parent = parent;
    if (old != 0) {
        std::erase(edit(old).children, child);
    }
    if (parent != 0) {
        std::vector<Id>& children = edit(parent).children;
        children.insert(std::ranges::lower_bound(children, child), child);
    }
}

void Store::link_parents() {
    for (const Place& place : places_) {
        if (place.object) {
            const Object* parent = find(place.object->raw(Slot::parent));
            adopt(place.id, parent != nullptr && may_parent(parent->id, place.id) ? parent->id : 0);
        }
    }
}

void Store::destroy(Id id) {
    if (find(id) == nullptr) {
        return;
    }
    while (!find(id)->children.empty()) {
        destroy(find(id)->children.back());
    }
    adopt(id, 0);
    if (const std::string& name = find(id)->name; !name.empty()) {
        edit_names().erase(name);
    }
    bytes_ -= find(id)->bytes();
    places_[index_of(id)].object.reset();
    changes_.push_back(id);
    --alive_;
}

void Store::settle() {
    changes_.clear();
    if (places_.size() > alive_) {
        std::erase_if(places_, [](const Place& place) { return !place.object; });
    }
}

Object& Store::edit(Id id) {
    std::shared_ptr<Object>& object = places_[index_of(id)].object;
    if (object.use_count() > 1) {
        object = std::make_shared<Object>(*object);
    }
    if (changes_.empty() || changes_.back() != id) {
        changes_.push_back(id);
    }
    return *object;
}

Store::Names& Store::edit_names() {
    if (names_.use_count() > 1) {
        names_ = std::make_shared<Names>(*names_);
    }
    return *names_;
}

} // namespace tickyard::objects
