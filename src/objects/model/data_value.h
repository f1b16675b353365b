// Data as the engine's `Value`: exactly, for saves, and readably, for probes.
#pragma once

#include "objects/model/data.h"

namespace tickyard::objects {

/// A list or a table with only names for keys is itself. Anything else is a map with one key that starts with `$`.
Value saved_form(const Data& data);

/// Throws an Error if `saved_form` could not have made it.
Data from_saved_form(const Value& value);

/// A vector has `x`, `y` and `z`. A table that is not a list has its keys as text.
Value probe_form(const Data& data);

/// For `fields`.
struct SavedData {
    Data data;

    Value to_value() const { return saved_form(data); }
    void read(const Value& value) { data = from_saved_form(value); }
    void hash_into(Hasher& hasher) const { hash_data(hasher, data); }
};

} // namespace tickyard::objects
