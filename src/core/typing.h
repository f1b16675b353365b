// What word processors, web pages and other countries' habits put into text, and which looks right.
#pragma once

#include <string>
#include <string_view>

namespace tickyard {

bool has_curly_quote(std::string_view text);
bool starts_with_curly_quote(std::string_view text);

/// Names the likely cause if a message quotes such a thing, and is otherwise empty.
std::string typing_hint(std::string_view message);

/// The same for a number with a decimal comma alone, anywhere in some text.
std::string decimal_comma_hint(std::string_view text);

} // namespace tickyard
