// Which globals and fields a chunk reads and assigns, found in its bytecode. Comments, strings and the names of locals
// therefore never count.
#pragma once

#include "script/code.h"

namespace tickyard::script {

/// One `table.field`, `table["field"]` or `table[variable]`. A global is a field of `_ENV`. Method calls are left out.
struct FieldAccess {
    /// The variable or field that the table was last in. Empty if it has no such name, as for the result of a call.
    std::string table;
    /// Empty if it is not a constant.
    std::string field;
    int line = 0;
    bool assigns = false;

    bool is_global() const { return table == "_ENV" && !field.empty(); }
};

std::vector<FieldAccess> field_accesses(const Code& code);

} // namespace tickyard::script
