// What a game's files say its objects can be made of: components and templates.
#pragma once

#include "assets/asset_cache.h"
#include "objects/components/components.h"
#include "objects/model/hull_shape.h"

#include <map>

namespace tickyard::objects {

/// One property: its slot, and for `Slot::generic` its name. With no name, that slot is the component itself.
struct Key {
    Slot slot{};
    std::string_view name;

    Key(Slot of, std::string_view generic_name = {}) : slot(of), name(generic_name) {}
};

/// A value for a property, checked and in its kept form.
struct Setting {
    Slot slot{};
    std::string name;
    Data value;

    Key key() const { return {slot, name}; }
};

/// In order of name. Nil hides a template's value.
using Generics = std::vector<std::pair<std::string, Data>>;

/// The values that an object has until play changes them: a template's, or those of one line of a layout.
struct Prototype {
    /// Its template, then the one that extends, and so on.
    std::vector<std::string> templates;
    /// For one object that a level places: the name on a layout's line, or a key for a map's entity.
    std::string placed;
    /// By slot.
    std::vector<Data> values;
    Generics generics;

    std::string_view template_name() const { return templates.empty() ? "" : std::string_view(templates.front()); }
    void apply(const Setting& setting);

    /// Nil for a generic property that it does not have.
    const Data& value(Key key) const {
        return key.name.empty() ? values[static_cast<std::size_t>(key.slot)] : generic(key.name);
    }
    const Data& generic(std::string_view name) const;

    /// Whether its collider is given one.
    bool has_shape() const;
};

/// Where a generic property is, or would go.
inline auto find_generic(auto& generics, std::string_view name) {
    return std::ranges::lower_bound(generics, name, {}, [](const auto& each) { return std::string_view(each.first); });
}

/// Every lookup that takes a user's word throws an Error with a suggestion, unless it says that it gives null.
class Catalogue {
public:
    /// With no assets.
    Catalogue();
    explicit Catalogue(const AssetCache& assets);
    Catalogue(const Catalogue&) = delete;
    Catalogue& operator=(const Catalogue&) = delete;

    /// What its properties name. A collider may take its shape from a model.
    const AssetCache& assets() const { return assets_; }
    /// Of the collider of one of those.
    const UnitMesh& hull_of(const UnitMesh& mesh) const { return hulls_.of(mesh); }

    /// `properties` is a table of names and first values. Three numbers are taken for a vector.
    Slot add_component(const std::string& name, const Data& properties);
    void add_template(const std::string& name, const Data& description);
    const Prototype& add_placed(const std::string& name, std::string_view template_name,
                                std::span<const Setting> settings, bool is_line = true);

    const Property& operator[](Slot slot) const { return properties_[static_cast<std::size_t>(slot)]; }
    std::span<const Slot> components() const { return components_; }
    /// Without the hidden ones, which come last.
    std::span<const Property> properties_of(Slot component) const;

    /// Null if there is none.
    const Property* find_component(std::string_view name) const;
    const Property* find_property(Slot component, std::string_view name) const;
    std::optional<Key> find(std::string_view component, std::string_view property) const;

    Slot component(std::string_view name) const;
    Key key(Slot component, std::string_view property) const;
    /// From `COMPONENT.PROPERTY`.
    Key key(std::string_view path) const;
    std::string path_of(Key key) const;

    /// The empty name gives the prototype that has nothing.
    const Prototype& template_named(std::string_view name) const;
    /// The name of the one that is called so, in any case. Empty if there is none.
    std::string template_like(std::string_view name) const;
    const std::map<std::string, Prototype, std::less<>>& templates() const { return templates_; }

    /// In the order of their lines.
    std::span<const Prototype* const> placed() const { return placed_in_order_; }
    const Prototype* find_placed(std::string_view name) const;

    /// Adds what a script's write of one property comes to.
    void add_settings(Key key, const Data& value, std::vector<Setting>& settings) const;

    /// The same for a table of one component's properties; false takes the component away.
    void add_component_settings(Slot component, const Data& properties, std::vector<Setting>& settings) const;

    /// The same for a table of components, apart from its `name` and `template`.
    std::vector<Setting> settings_of(const Data& description) const;

private:
    const AssetCache& assets_;
    mutable MeshHulls hulls_;
    std::vector<Property> properties_;
    std::vector<Slot> components_;
    Prototype blank_;
    std::map<std::string, Prototype, std::less<>> templates_;
    std::map<std::string, Prototype, std::less<>> placed_;
    std::vector<const Prototype*> placed_in_order_;
};

/// Throws an Error, which starts with `path`, unless the value can be kept from tick to tick.
void check_plain(const Data& value, const std::string& path);

/// Throws an Error unless it can be part of a probe's path.
void check_name(std::string_view name, std::string_view what);

} // namespace tickyard::objects
