#pragma once

#include "objects/model/data.h"

namespace tickyard::objects {

/// What the record of a userdata says.
struct SavedUserdata {
    /// `v`ector, `a`ngles, `b`inding, `h`andle, a `c`omponent's handle, or a component's `s`elf.
    char kind = 0;
    /// For a handle, its id.
    Data value;
    /// Of a handle's class or component.
    std::string_view name;
};

/// Throws an Error if the bytes are malformed.
SavedUserdata read_userdata(std::string_view bytes);

} // namespace tickyard::objects
