// Values as bytes. Each starts with a tag. Whole numbers and lengths are variable-length, and a map's key is spelt out
// only the first time it appears.
#pragma once

#include "tickyard/core/value.h"

#include <cstring>

namespace tickyard {

std::string encode_value(const Value& value);

/// Throws an Error unless the bytes are exactly one value.
Value decode_value(std::string_view bytes);

template <class Number>
void append_number(std::string& bytes, Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// Removes a number from the front of `bytes`, which the caller knows to be long enough.
template <class Number>
Number take_number(std::string_view& bytes) {
    Number number{};
    bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
    bytes.remove_prefix(sizeof number);
    return number;
}

} // namespace tickyard
