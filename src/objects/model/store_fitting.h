// Puts saved objects into a catalogue that may have been edited since, and sets aside what it has no place for.
#pragma once

#include "core/field_list.h"
#include "objects/model/store_value.h"

namespace tickyard::objects {

struct SavedObject {
    Id id = 0;
    std::string name;
    std::string template_name;
    std::string placed;
    /// `COMPONENT` says whether it has one, and `COMPONENT.PROPERTY` is a value.
    Value changes = Value::Map{};

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("name", self.name);
        field("template", self.template_name);
        field("placed", self.placed);
        field("changes", self.changes);
    }
};

struct SavedStore {
    Id next_id = 1;
    std::vector<SavedObject> list;

    TICKYARD_FIELDS(next_id, list)
};

/// Also puts back whatever of `earlier` has a place again. Throws an Error if either is damaged.
FittedStore fitted_to(const Catalogue& catalogue, const SavedStore& saved, const SetAside& earlier);

} // namespace tickyard::objects
