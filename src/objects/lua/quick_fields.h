// A short cut for the commonest reads and writes: `self.speed`, `object.posori`, `position.x = 3`.
//
// Calling a metamethod costs several times as much as such an access itself. So our Lua first offers each access to a
// userdata here, where a name is known by a number that its interned string carries. This takes only what is sure to
// succeed. All else, every error included, is left to the metamethods, which remain the definition of what each does.
#pragma once

#include "objects/model/catalogue.h"

struct lua_State; // NOLINT(readability-identifier-naming)

namespace tickyard::objects {

struct QuickFields {
    /// All that one name can stand for.
    struct Name {
        /// Of a vector, from 0; or -1.
        int part = -1;
        std::optional<Slot> component;
        /// One for each component that has such a property.
        std::vector<const Property*> properties;
    };

    /// By number. The first is for every name that has none.
    std::vector<Name> names;
    /// Lua's own tables.
    void* vector_metatable = nullptr;
    void* object_metatable = nullptr;
    void* component_metatable = nullptr;
};

/// Call it once the scripts have declared their components.
void open_quick_fields(lua_State* lua, QuickFields& fields);

} // namespace tickyard::objects
