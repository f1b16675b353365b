#include "objects/model/store_fitting.h"

#include "core/text.h"
#include "objects/model/data_value.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::objects {
namespace {

/// The two lists of `SavedObject` that a store sets aside: whole objects whose lines have gone, and what is left over
/// from objects that are still there, which is a template's name or some changes.
constexpr const char* absent_objects = "absent";
constexpr const char* leftovers = "leftovers";

/// False if the catalogue has no such property, or one of another type. The value is kept even where the prototype now
/// has the same, so that a save gives back its own hash.
bool add_change(std::vector<Setting>& overrides, std::string_view path, const Value& saved,
                const Catalogue& catalogue) {
    const Data value = from_saved_form(saved);
    const auto [component, property] = split_path(path);
    const Property* owner = catalogue.find_component(component);
    const std::optional<Key> key =
        owner != nullptr && property.empty() ? owner->slot : catalogue.find(component, property);
    if (!key) {
        return false;
    }
    const Property& field = catalogue[key->slot];
    const bool as_it_is =
        !key->name.empty() || (value.as<Binding>() != nullptr ? !field.is_component() : field.type == Type::any);
    const std::optional<Data> fitted = as_it_is ? value : try_conform(field, value);
    if (fitted) {
        std::erase_if(overrides, [&](const Setting& each) { return each.slot == key->slot && each.name == key->name; });
        overrides.push_back({key->slot, std::string(key->name), *fitted});
    }
    return fitted.has_value();
}

class Fitter {
public:
    Fitter(const Catalogue& catalogue, const SetAside& earlier) : catalogue_(catalogue), store_(catalogue) {
        const auto read = [&](const char* list, std::map<Id, SavedObject>& into) {
            const Value* saved = earlier.find(list);
            for (SavedObject& each : from_value<std::vector<SavedObject>>(saved != nullptr ? *saved : Value::List{})) {
                into[each.id] = std::move(each);
            }
        };
        read(absent_objects, absent_);
        read(leftovers, leftovers_);
    }

    FittedStore fit(const SavedStore& saved) && {
        const std::map<Id, SavedObject> all = with_absent_objects(saved);
        for (const auto& [id, each] : all) {
            restore(each);
        }
        store_.restore_next_id(std::min(saved.next_id, highest_id));
        store_.link_parents();
        set_aside_those_with_no_line(all);
        store_.settle();
        std::erase_if(leftovers_, [&](const auto& each) {
            return store_.find(each.first) == nullptr && !absent_.contains(each.first);
        });
        keep(absent_objects, absent_);
        keep(leftovers, leftovers_);

        std::vector<std::string> words;
        words.reserve(misfits_.size());
        for (const auto& [what, owners] : misfits_) {
            words.push_back(owners.size() > 1 ? fmt::format("{} of {} and {}", what, owners.front(),
                                                            counted(std::ssize(owners) - 1, "other object"))
                                              : fmt::format("{} of {}", what, owners.front()));
        }
        return {std::move(store_), std::move(words)};
    }

private:
    static constexpr Id highest_id = Id{1} << 52;

    static const Value::Map& changes_of(const SavedObject& object) {
        if (object.id < 1 || object.id > highest_id || object.changes.as<Value::Map>() == nullptr) {
            throw Error("one of its objects is damaged");
        }
        return *object.changes.as<Value::Map>();
    }

    /// One whose name another has taken stays where it is.
    std::map<Id, SavedObject> with_absent_objects(const SavedStore& saved) {
        std::map<Id, SavedObject> all;
        std::set<std::string> names;
        const auto add = [&](const SavedObject& each) {
            return !all.contains(each.id) && (each.name.empty() || names.insert(each.name).second) &&
                   all.emplace(each.id, each).second;
        };
        if (!std::ranges::is_sorted(saved.list, {}, &SavedObject::id) || !std::ranges::all_of(saved.list, add)) {
            throw Error("its objects are out of order, or two have one name");
        }
        for (const auto& [id, each] : absent_) {
            if (add(each)) {
                returned_.insert(id);
            }
        }
        std::erase_if(absent_, [&](const auto& each) { return returned_.contains(each.first); });
        return all;
    }

    void restore(const SavedObject& saved) {
        const auto earlier = leftovers_.extract(saved.id);
        const std::string& wanted =
            earlier && saved.template_name.empty() ? earlier.mapped().template_name : saved.template_name;
        const Prototype* line = catalogue_.find_placed(saved.placed);
        const bool known = wanted.empty() || catalogue_.templates().contains(wanted);
        const Object object(saved.id, saved.name,
                            line != nullptr ? *line : catalogue_.template_named(known ? wanted : ""));
        const bool orphaned = !known && saved.placed.empty();
        if (orphaned && !saved.template_name.empty()) {
            note(object, fmt::format("the template '{}'", wanted));
        }

        // What was played later wins.
        std::vector<Setting> overrides;
        std::map<std::string, Value> left;
        for (const auto& [path, value] : earlier ? changes_of(earlier.mapped()) : Value::Map()) {
            if (!add_change(overrides, path, value, catalogue_)) {
                left[path] = value;
            }
        }
        for (const auto& [path, value] : changes_of(saved)) {
            if (!add_change(overrides, path, value, catalogue_)) {
                left[path] = value;
                note(object, path.find('.') == std::string::npos ? fmt::format("the component '{}'", path) : path);
            }
        }
        // An object that has its template back follows it again.
        if (known && wanted != saved.template_name) {
            std::erase_if(overrides, [&](const Setting& each) { return object.raw(each.key()) == each.value; });
        }
        if (orphaned || !left.empty()) {
            leftovers_[saved.id] = {.id = saved.id,
                                    .template_name = orphaned ? wanted : "",
                                    .changes = Value::Map(left.begin(), left.end())};
        }
        store_.restore(object, overrides);
    }

    /// Their children go with them.
    void set_aside_those_with_no_line(const std::map<Id, SavedObject>& all) {
        for (const auto& [id, each] : all) {
            if (const Object* object = store_.find(id);
                object != nullptr && !each.placed.empty() && catalogue_.find_placed(each.placed) == nullptr) {
                if (!changes_of(each).empty()) {
                    note(*object, "the played values");
                }
                store_.destroy(id);
            }
        }
        std::ranges::copy_if(all, std::inserter(absent_, absent_.end()),
                             [&](const auto& each) { return store_.find(each.first) == nullptr; });
    }

    void note(const Object& object, const std::string& what) {
        if (!returned_.contains(object.id)) {
            misfits_[what].push_back(object.description());
        }
    }

    void keep(const char* list, const std::map<Id, SavedObject>& objects) {
        Value::List saved;
        std::ranges::transform(objects, std::back_inserter(saved),
                               [](const auto& each) { return to_value(each.second); });
        if (!saved.empty()) {
            store_.set_aside.keep(list, std::move(saved));
        }
    }

    const Catalogue& catalogue_;
    Store store_;
    std::map<Id, SavedObject> absent_;
    std::map<Id, SavedObject> leftovers_;
    /// Those that were absent before. The author has heard of them.
    std::set<Id> returned_;
    /// For each thing that has no place, the objects that had it.
    std::map<std::string, std::vector<std::string>> misfits_;
};

} // namespace

FittedStore fitted_to(const Catalogue& catalogue, const SavedStore& saved, const SetAside& earlier) {
    return Fitter(catalogue, earlier).fit(saved);
}

void forget_absent_objects(Store& store) {
    store.set_aside.take(absent_objects);
}

} // namespace tickyard::objects
