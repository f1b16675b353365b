#pragma once

#include "tickyard/core/value.h"

namespace tickyard {

/// On one line.
std::string to_json(const Value& value);

/// For a parser: with no + before its numbers. Throws an Error if it has more values than that, or is nested so deeply
/// or has an object so wide that parsing it would take too much stack or time.
std::string checked_json(std::string_view text, std::size_t most);

/// Throws an Error that says where it goes wrong.
Value parse_json(std::string_view text);

/// Text as it is; anything else as JSON.
std::string to_text(const Value& value);

} // namespace tickyard
