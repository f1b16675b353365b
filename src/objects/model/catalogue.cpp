#include "objects/model/catalogue.h"

#include "core/suggest.h"
#include "core/text.h"
#include "objects/model/effect_values.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// What an object has besides its components.
constexpr std::array<std::string_view, 6> reserved_names{"id",       "name",           "template",
                                                         "children", "world_position", "world_orientation"};

constexpr std::size_t most_slots = 4096;

const AssetCache& no_assets() {
    static const AssetCache none;
    return none;
}

bool is_plain(const Data& value) {
    const Vector vector = value.get<Vector>();
    const Angles angles = value.get<Angles>();
    const auto plain_entry = [](const Entry& entry) { return is_plain(entry.second); };
    return value.as<Handle>() == nullptr && value.as<Binding>() == nullptr &&
           std::ranges::none_of(
               std::array{value.number(), vector.x, vector.y, vector.z, angles.yaw, angles.pitch, angles.roll},
               [](double number) { return std::isnan(number); }) &&
           std::ranges::all_of(value.get<Table>().list, is_plain) &&
           std::ranges::all_of(value.get<Table>().rest, plain_entry);
}

Field field_like(const std::string& name, const Data& first) {
    if (const auto vector = vector_from(first); vector && first.get<Table>().list.size() != 2) {
        return {name, Type::vector, *vector};
    }
    return {name, first.as<Angles>() != nullptr ? Type::orientation : Type::any, first};
}

const Table& named_entries(const Data& data, std::string_view what, std::string_view example) {
    const auto named = [](const Entry& entry) { return !entry.first.text().empty(); };
    const auto* table = data.as<Table>();
    if (table == nullptr || !table->list.empty() || !std::ranges::all_of(table->rest, named)) {
        throw Error(fmt::format("{} must be a table of names and values, not {}", what, source_of(data).substr(0, 60)),
                    fmt::format("write {}", example));
    }
    return *table;
}

} // namespace

void check_plain(const Data& value, const std::string& path) {
    if (is_plain(value)) {
        return;
    }
    const Table& table = value.get<Table>();
    for (std::size_t i = 0; i < table.list.size(); ++i) {
        check_plain(table.list[i], fmt::format("{}.{}", path, i + 1));
    }
    for (const auto& [key, item] : table.rest) {
        check_plain(item, fmt::format("{}.{}", path, text_of(key)));
    }
    if (value.as<Handle>() != nullptr) {
        throw Error(fmt::format("{} is a handle, which is not plain data", path), "keep its .id instead");
    }
    if (value.as<Binding>() != nullptr) {
        throw Error(fmt::format("{} is a binding", path), "only a whole property of an object can be bound");
    }
    throw Error(fmt::format("{} is not a number (NaN)", path), "something was divided by zero, or had no square root");
}

void check_name(std::string_view name, std::string_view what) {
    if (name.empty() || name.find_first_of(std::string_view("., \t\n\0", 6)) != std::string_view::npos) {
        throw Error(fmt::format("'{}' cannot be the name of {}", name, what),
                    "use _ or - in place of dots, commas and spaces");
    }
}

void Prototype::apply(const Setting& setting) {
    if (setting.name.empty()) {
        values[static_cast<std::size_t>(setting.slot)] = setting.value;
        return;
    }
    const auto found = find_generic(generics, setting.name);
    if (found != generics.end() && found->first == setting.name) {
        found->second = setting.value;
    } else {
        generics.emplace(found, setting.name, setting.value);
    }
}

const Data& Prototype::generic(std::string_view name) const {
    static const Data nil;
    const auto found = find_generic(generics, name);
    return found != generics.end() && found->first == name ? found->second : nil;
}

Catalogue::Catalogue() : Catalogue(no_assets()) {}

Catalogue::Catalogue(const AssetCache& assets) : assets_(assets), properties_(built_in_properties()) {
    for (const Property& property : properties_) {
        blank_.values.push_back(property.fallback);
        if (property.is_component()) {
            components_.push_back(property.slot);
        }
    }
}

Slot Catalogue::add_component(const std::string& name, const Data& properties) {
    check_name(name, "a component");
    // Games had components of these names before the engine did. Theirs hide ours.
    std::erase_if(components_, [&](Slot slot) {
        return slot >= Slot::particles && slot < Slot::count && name == (*this)[slot].name;
    });
    if (find_component(name) != nullptr || std::ranges::count(reserved_names, name) > 0) {
        throw Error(fmt::format("objects already have a '{}'", name), "give this component another name");
    }
    std::vector<Field> fields{{name, Type::flag, false}};
    for (const auto& [key, first] : named_entries(properties, "properties", "properties = { speed = 2 }").rest) {
        check_name(key.text(), "a property");
        if (key == Data("id")) {
            throw Error("a property cannot be called 'id'", "self.id is the object's");
        }
        check_plain(first, fmt::format("{}.{}", name, key.text()));
        fields.push_back(field_like(key.string(), first));
    }
    if (properties_.size() + fields.size() > most_slots) {
        throw Error(fmt::format("components may have {} properties in all", most_slots));
    }

    const auto component = static_cast<Slot>(properties_.size());
    components_.push_back(component);
    for (const Field& field : fields) {
        const auto slot = static_cast<Slot>(properties_.size());
        properties_.push_back(
            {field, slot, component, false, false, hash_bytes(slot == component ? name : name + "." + field.name)});
        blank_.values.push_back(field.fallback);
        for (auto& [template_name, prototype] : templates_) {
            prototype.values.push_back(field.fallback);
        }
    }
    return component;
}

void Catalogue::add_template(const std::string& name, const Data& description) {
    check_name(name, "a template");
    if (templates_.contains(name)) {
        throw Error(fmt::format("there is already a template '{}'", name), "give one of them another name");
    }
    if (!description["name"].is_nil()) {
        throw Error("a template cannot have a name for its objects", "give each its own in MakeObject");
    }
    Prototype prototype = template_named(text_of(description["template"]));
    prototype.templates.insert(prototype.templates.begin(), name);
    for (const Setting& setting : settings_of(description)) {
        prototype.apply(setting);
    }
    templates_.emplace(name, std::move(prototype));
}

const Prototype& Catalogue::add_placed(const std::string& name, std::string_view template_name,
                                       std::span<const Setting> settings, bool is_line) {
    Prototype prototype = template_named(template_name);
    prototype.placed = name;
    for (const Setting& setting : settings) {
        prototype.apply(setting);
    }
    const Prototype& kept = placed_[name] = std::move(prototype);
    if (is_line) {
        placed_in_order_.push_back(&kept);
    }
    return kept;
}

std::span<const Property> Catalogue::properties_of(Slot component) const {
    const auto first = properties_.begin() + static_cast<std::ptrdiff_t>(component) + 1;
    return {first, std::find_if(first, properties_.end(),
                                [](const Property& each) { return each.is_component() || each.hidden; })};
}

const Property* Catalogue::find_component(std::string_view name) const {
    const auto found = std::ranges::find_if(components_, [&](Slot slot) { return (*this)[slot].name == name; });
    return found != components_.end() ? &(*this)[*found] : nullptr;
}

const Property* Catalogue::find_property(Slot component, std::string_view name) const {
    for (auto at = static_cast<std::size_t>(component) + 1; at < properties_.size() && !properties_[at].is_component();
         ++at) {
        if (properties_[at].name == name) {
            return &properties_[at];
        }
    }
    return name == "color" ? find_property(component, "colour") : nullptr;
}

std::optional<Key> Catalogue::find(std::string_view component, std::string_view property) const {
    const Property* owner = find_component(component);
    if (owner != nullptr && owner->slot == Slot::generic) {
        return Key(Slot::generic, property);
    }
    const Property* found = owner != nullptr ? find_property(owner->slot, property) : nullptr;
    return found != nullptr ? std::optional<Key>(found->slot) : std::nullopt;
}

Slot Catalogue::component(std::string_view name) const {
    if (const Property* found = find_component(name)) {
        return found->slot;
    }
    std::vector<std::string_view> names{"name", "template"};
    for (const Slot slot : components_) {
        names.emplace_back((*this)[slot].name);
    }
    std::string hint = suggestion(name, names);
    const auto owner =
        std::ranges::find_if(components_, [&](Slot slot) { return find_property(slot, name) != nullptr; });
    if (owner != components_.end()) {
        hint = fmt::format("it is a property of {0}: {0}.{1}, or {0} = {{ {1} = ... }}", (*this)[*owner].name, name);
    } else if (name == "extends") {
        hint = "write template = \"NAME\" to extend one";
    } else if (!nearest_word(name, names)) {
        hint += "\nyour own values go in generic, or in a Component() declared before this line";
    }
    throw Error(fmt::format("there is no component '{}'", name), hint);
}

Key Catalogue::key(Slot component, std::string_view property) const {
    if (component == Slot::generic && !property.empty()) {
        return {component, property};
    }
    if (const Property* found = find_property(component, property)) {
        return found->slot;
    }
    throw Error(fmt::format("{} has no property '{}'", (*this)[component].name, property),
                find_property(Slot::posori, property) != nullptr
                    ? fmt::format("that is in the object's posori, as in self.posori.{}", property)
                    : suggest(property, properties_of(component)));
}

Key Catalogue::key(std::string_view path) const {
    const auto [first, rest] = split_path(path);
    return key(component(first), rest);
}

std::string Catalogue::path_of(Key key) const {
    const Property& property = (*this)[key.slot];
    return fmt::format("{}.{}", (*this)[property.component].name, key.name.empty() ? property.name : key.name);
}

const Prototype& Catalogue::template_named(std::string_view name) const {
    if (const auto found = templates_.find(name); found != templates_.end() || name.empty()) {
        return name.empty() ? blank_ : found->second;
    }
    std::vector<std::string_view> names;
    names.reserve(templates_.size());
    for (const auto& [known, prototype] : templates_) {
        names.emplace_back(known);
    }
    throw Error(fmt::format("there is no template '{}'", name),
                names.empty() ? fmt::format("declare it first: Template(\"{}\", {{ ... }})", name)
                              : suggestion(name, names));
}

const Prototype* Catalogue::find_placed(std::string_view name) const {
    const auto found = placed_.find(name);
    return found != placed_.end() ? &found->second : nullptr;
}

void Catalogue::add_settings(Key key, const Data& value, std::vector<Setting>& settings) const {
    const Property& property = (*this)[key.slot];
    if (property.read_only) {
        throw Error(fmt::format("{} can only be read", path_of(key)));
    }
    Data kept = value;
    if (value.as<Binding>() != nullptr) {
        if (key.slot == Slot::parent) {
            throw Error("posori.parent cannot be bound");
        }
    } else if (!key.name.empty() || property.type == Type::any || property.type == Type::table) {
        if (!is_plain(value)) {
            check_plain(value, path_of(key));
        }
    }
    if (key.name.empty() && value.as<Binding>() == nullptr && (property.type != Type::any || !value.is_nil())) {
        std::optional<Data> fitted = try_conform(property, value);
        kept = fitted ? std::move(*fitted) : conform(property, value, (*this)[property.component].name + ".");
    }
    // These two are kept as they were written, so this only checks them.
    if (key.slot == Slot::slice && kept.as<Binding>() == nullptr) {
        slice_from(kept);
    } else if (key.slot == Slot::uniforms) {
        uniforms_from(kept);
    }
    if (is_shape(key.slot) && !kept.is_nil()) {
        for (const Slot shape : shape_slots) {
            settings.push_back({shape});
        }
    }
    settings.push_back({key.slot, std::string(key.name), std::move(kept)});
}

void Catalogue::add_component_settings(Slot component, const Data& properties, std::vector<Setting>& settings) const {
    settings.push_back({component, "", properties.is_true()});
    if (!properties.is_true()) {
        return;
    }
    const std::string& name = (*this)[component].name;
    const Table& table = named_entries(properties, name, std::string(name) + " = { PROPERTY = VALUE }");
    const auto given = [&](const char* shape) { return properties[shape].is_nil() ? 0 : 1; };
    if (component == Slot::collider && given("box") + given("sphere") + given("capsule") > 1) {
        throw Error("a collider has one shape", "for more, give the object children with colliders of their own");
    }
    for (const auto& [property, value] : table.rest) {
        add_settings(key(component, property.text()), value, settings);
    }
}

std::vector<Setting> Catalogue::settings_of(const Data& description) const {
    std::vector<Setting> settings;
    for (const auto& [key, value] :
         named_entries(description, "an object", "{ posori = { position = { 0, 0, 1 } } }").rest) {
        if (const std::string_view name = key.text(); name != "name" && name != "template") {
            add_component_settings(component(name), value, settings);
        }
    }
    return settings;
}

std::string Catalogue::template_like(std::string_view name) const {
    auto found = templates().find(name);
    if (found == templates().end()) {
        found =
            std::ranges::find(templates(), lower_case(name), [](const auto& each) { return lower_case(each.first); });
    }
    return found != templates().end() ? found->first : "";
}

bool Prototype::has_shape() const {
    return std::ranges::any_of(shape_slots,
                               [&](Slot slot) { return !values[static_cast<std::size_t>(slot)].is_nil(); });
}

} // namespace tickyard::objects
