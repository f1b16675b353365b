#pragma once

#include "tickyard/core/value.h"

namespace tickyard {

/// On one line.
std::string to_json(const Value& value);

/// Throws an Error that says where it goes wrong.
Value parse_json(std::string_view text);

/// Text as it is; anything else as JSON.
std::string to_text(const Value& value);

} // namespace tickyard
