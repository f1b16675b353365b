// A seal is a checksum that a file carries of itself, in a comment or its like. It tells a file that Tickyard wrote and
// nobody has touched, which may be replaced, from somebody's work, which may not. It guards against slips, not forgers.
#pragma once

#include "core/function_ref.h"

#include <string>
#include <string_view>

namespace tickyard {

/// A writer puts this in its file before any text of a user's, or at the end of a program, and `sealed` fills it in.
inline constexpr std::string_view blank_seal = "Tickyard seal 0000000000000000";

/// The bytes must hold a blank seal or be a PNG, which is given one. `purpose` is mixed into the checksum, so that a
/// file written for one purpose is never taken for another's.
std::string sealed(std::string bytes, std::string_view purpose);

/// Gives a file's bytes, piece by piece, to the function that it is handed.
using Producer = FunctionRef<void(FunctionRef<void(std::string_view)>)>;

/// What `sealed` would put in place of the blank seal, for a file that is too large to hold. The blank seal must be in
/// the first piece.
std::string seal_of(Producer produce, std::string_view purpose);

/// Line endings may differ, since version control changes them unasked.
bool is_sealed(std::string_view bytes, std::string_view purpose);

} // namespace tickyard
