// A store as saves, hashes and probes see it, and carried into another version of the files.
#pragma once

#include "objects/model/store.h"

namespace tickyard::objects {

/// Each object's id, name and template, and what play has changed in it.
Value saved_form(const Store& store);

/// Templates, components and properties that the catalogue lacks are left out. Throws an Error if it is damaged.
Store load_store(const Value& saved, const Catalogue& catalogue);

/// Those that a saved store names and the catalogue lacks.
std::vector<std::string> missing_templates(const Value& saved, const Catalogue& catalogue);

void hash_store(Hasher& hasher, const Store& store);

/// Its id, and each property of each of its components.
Value probe_form(const Store& store, const Object& object);

/// Edited templates and lines reach the objects, apart from what play has changed. An object whose template has gone
/// keeps all its values, and one whose line has gone goes too.
Store carried_over(const Store& old, const Catalogue& catalogue);

} // namespace tickyard::objects
