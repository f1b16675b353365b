#include "objects/model/object.h"

#include "core/assert.h"
#include "core/copy_on_write.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

const Page no_page;

void set_bit(Page::Rows& rows, std::size_t row, bool on) {
    rows = (rows & ~(Page::Rows{1} << row)) | Page::Rows{on} << row;
}

} // namespace

Object::Object(Id its_id, const std::string& name, const Prototype& its_prototype)
    : id(its_id), prototype(&its_prototype),
      hash(hash_bytes(name, hash_bytes(its_prototype.template_name(), static_cast<Hash>(its_id)))),
      extras_(name.empty() ? nullptr : std::make_shared<Extras>(Extras{name})), page_(&no_page) {}

const Data* Object::own(Key key) const {
    if (key.name.empty() || !extras_) {
        return key.name.empty() ? own(key.slot) : nullptr;
    }
    const auto found = find_generic(extras_->generics, key.name);
    return found != extras_->generics.end() && found->first == key.name ? &found->second : nullptr;
}

const Data& Object::raw(Key key) const {
    const Data* value = own(key);
    return value != nullptr ? *value : prototype->value(key);
}

void Object::for_each_override(FunctionRef<void(Key, const Data&)> visit) const {
    for (std::size_t index = 0; index < page_->columns_.size(); ++index) {
        if (const Data* value = own(static_cast<Slot>(index))) {
            visit(static_cast<Slot>(index), *value);
        }
    }
    if (extras_) {
        for (const auto& [key, value] : extras_->generics) {
            visit({Slot::generic, key}, value);
        }
    }
}

std::vector<std::string> Object::generic_names() const {
    std::vector<std::string> names;
    for (const Generics* source : {extras_ ? &extras_->generics : &prototype->generics, &prototype->generics}) {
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
    std::size_t all = 2 * name().size();
    for_each_override([&](Key key, const Data& value) { all += key.name.size() + bytes_of(value); });
    return all;
}

std::string Object::description() const {
    const std::string_view kind = prototype->template_name();
    return name().empty() ? fmt::format("{} {}", kind.empty() ? "object" : kind, id) : fmt::format("'{}'", name());
}

Page::Page(const Page& other)
    : objects_(other.objects_), columns_(other.columns_), members_(other.members_), alive_(other.alive_),
      bound_(other.bound_) {
    for (Object& object : objects_) {
        object.page_ = this;
    }
}

Page::Rows Page::members(std::span<const Slot> components) const {
    Rows all = 0;
    for (const auto& [component, rows] : members_) {
        all |= std::ranges::count(components, component) > 0 ? rows : 0;
    }
    return all;
}

void Page::add(const Object& object, const Catalogue& catalogue) {
    const std::size_t row = objects_.size();
    TICKYARD_ASSERT(row < most_rows && (row == 0 || objects_.back().id < object.id));
    Object& added = objects_.emplace_back(object);
    added.page_ = this;
    added.row_ = static_cast<std::uint8_t>(row);
    set_bit(alive_, row, true);
    object.for_each_override([&](Key key, const Data& value) {
        if (key.name.empty()) {
            put(row, catalogue[key.slot], &value);
        }
    });
    for (const Slot component : catalogue.components()) {
        update_member(row, component);
    }
    update_bound(row);
}

void Page::remove(std::size_t row) {
    for (std::size_t slot = 0; slot < columns_.size(); ++slot) {
        erase(row, slot);
    }
    for (auto& [component, rows] : members_) {
        set_bit(rows, row, false);
    }
    set_bit(alive_, row, false);
    set_bit(bound_, row, false);
    objects_[row].prototype = nullptr;
    objects_[row].extras_ = nullptr;
}

void Page::erase(std::size_t row, std::size_t slot) {
    if (value(row, static_cast<Slot>(slot)) == nullptr) {
        return;
    }
    if (columns_[slot]->values.size() == 1) {
        columns_[slot] = nullptr;
        return;
    }
    // The last value fills the hole.
    auto& [places, values] = writable(columns_[slot]);
    const std::uint8_t place = places[row];
    *std::ranges::find(places, values.size()) = place;
    places[row] = 0;
    values[place - 1U] = std::move(values.back());
    values.pop_back();
}

void Page::put(std::size_t row, const Property& property, const Data* value) {
    const auto slot = static_cast<std::size_t>(property.slot);
    const bool may_bind = value == nullptr || value->is_shared() || (bound_ >> row & 1) != 0;
    if (value == nullptr) {
        erase(row, slot);
    } else {
        if (slot >= columns_.size()) {
            columns_.resize(slot + 1);
        }
        auto& [places, values] = writable(columns_[slot]);
        if (places[row] != 0) {
            values[places[row] - 1U] = *value;
        } else {
            values.push_back(*value);
            places[row] = static_cast<std::uint8_t>(values.size());
        }
    }
    if (property.is_component()) {
        update_member(row, property.slot);
    } else if (may_bind && affects_collider(property.slot)) {
        update_bound(row);
    }
}

void Page::put_generic(std::size_t row, std::string_view name, const Data* value) {
    Generics& generics = writable(objects_[row].extras_).generics;
    const auto place = find_generic(generics, name);
    const bool there = place != generics.end() && place->first == name;
    if (value != nullptr && there) {
        place->second = *value;
    } else if (value != nullptr) {
        generics.insert(place, {std::string(name), *value});
    } else if (there) {
        generics.erase(place);
    }
}

std::vector<Id>& Page::edit_children(std::size_t row) {
    return writable(objects_[row].extras_).children;
}

void Page::update_member(std::size_t row, Slot component) {
    const bool has = objects_[row].has(component);
    const auto found = std::ranges::find(members_, component, &std::pair<Slot, Rows>::first);
    if (found != members_.end() || has) {
        set_bit((found != members_.end() ? *found : members_.emplace_back(component, 0)).second, row, has);
    }
}

void Page::update_bound(std::size_t row) {
    static const std::vector<Slot> slots = [] {
        std::vector<Slot> all;
        for (const Property& property : built_in_properties()) {
            all.insert(all.end(), affects_collider(property.slot) ? 1 : 0, property.slot);
        }
        return all;
    }();
    const auto is_binding = [&](Slot slot) { return objects_[row].raw(slot).as<Binding>() != nullptr; };
    set_bit(bound_, row, std::ranges::any_of(slots, is_binding));
}

std::size_t Page::unshared_bytes(const Page* other) const {
    other = other != nullptr ? other : &no_page;
    std::size_t bytes = sizeof(Page) + objects_.size() * sizeof(Object) + columns_.size() * sizeof(columns_[0]);
    for (std::size_t slot = 0; slot < columns_.size(); ++slot) {
        if (columns_[slot] && (slot >= other->columns_.size() || other->columns_[slot] != columns_[slot])) {
            bytes += sizeof(Column);
            for (const Data& value : columns_[slot]->values) {
                bytes += bytes_of(value);
            }
        }
    }
    for (std::size_t row = 0; row < objects_.size(); ++row) {
        const std::shared_ptr<Object::Extras>& extras = objects_[row].extras_;
        if (extras && (row >= other->objects_.size() || other->objects_[row].extras_ != extras)) {
            bytes += sizeof(Object::Extras) + extras->name.size() + extras->children.size() * sizeof(Id);
            for (const auto& [key, value] : extras->generics) {
                bytes += key.size() + bytes_of(value);
            }
        }
    }
    return bytes;
}

} // namespace tickyard::objects
