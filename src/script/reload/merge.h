// Carries a played heap into an edited program, by a three-way merge.
//
// The three are what the old files made as they loaded, that heap as play has left it, and what the new files make. The
// result starts as the last. Wherever play has changed a value, the played one is put in. What play has made is copied,
// and its closures are given their new code.
#pragma once

#include "script/program.h"

namespace tickyard::script {

/// Something that could not be carried over as the author would expect.
struct MergeNotice {
    enum class Of : std::uint8_t {
        /// A played file-level local that the file no longer has. It comes back with its name.
        local_set_aside,
        /// A suspended coroutine is inside a function that has been edited.
        coroutine_in_old_code,
        /// A closure that play made is of a function that has gone.
        function_gone,
        /// The new code of such a closure uses a local of the call that made it, which it did not keep.
        variable_not_kept,
    };

    Of of = Of::local_set_aside;
    std::string chunk;
    /// In the new version; 0 if it has none.
    int line = 0;
    /// The name of the variable or the function. A function may have none.
    std::string name;

    bool operator==(const MergeNotice&) const = default;
};

/// Throws an Error if the result would be too large.
Snapshot merged(const Snapshot& played, const std::shared_ptr<const Program>& next, std::vector<MergeNotice>& notices);

} // namespace tickyard::script
