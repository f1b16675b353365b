// A store as saves and probes see it, and carried into another version of the files.
#pragma once

#include "objects/model/store.h"

namespace tickyard::objects {

/// Each object's id, name and template, and what play has changed in it.
Value saved_form(const Store& store);

/// A store in the files as they are now.
struct FittedStore {
    Store store;
    /// What has just been set aside, in words.
    std::vector<std::string> set_aside_names;
};

/// Throws an Error if it is damaged.
FittedStore load_store(const Value& saved, const Catalogue& catalogue);

/// Edited templates and lines reach the objects, apart from what play has changed. An object whose template has gone
/// keeps all its values, and one whose line has gone is set aside.
FittedStore carried_over(const Store& old, const Catalogue& catalogue);

/// Drops the objects that were set aside with their lines, when the level that had those lines is left.
void forget_absent_objects(Store& store);

/// Its id, and each property of each of its components.
Value probe_form(const Store& store, const Object& object);

} // namespace tickyard::objects
