#pragma once

#include "tickyard/core/value.h"

namespace tickyard {

/// On one line.
std::string to_json(const Value& value);

/// Throws an Error if the text has more than `most` values, or is nested so deeply or has an object so wide that
/// parsing it would take too much stack or time.
void check_json_limits(std::string_view text, std::size_t most);

/// Throws an Error that says where it goes wrong.
Value parse_json(std::string_view text);

/// Text as it is; anything else as JSON.
std::string to_text(const Value& value);

} // namespace tickyard
