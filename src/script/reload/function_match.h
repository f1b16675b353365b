// Which function of an edited file is which of the file before.
#pragma once

#include "script/code.h"

namespace tickyard::script {

/// For each function of `from`, its number in `to`, or -1. A function is sought among those that are defined in the
/// same function: first by its name, and then by how much of its code is the same.
std::vector<int> match_functions(const Code& from, const Code& to);

/// Whether a call of one could go on in the other. Only their lines may differ.
bool is_same_function(const Code& from, int old_number, const Code& to, int new_number);

} // namespace tickyard::script
