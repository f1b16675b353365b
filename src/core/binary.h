// Values as bytes. Each starts with a tag. Whole numbers and lengths are variable-length, and a map's key is spelt out
// only the first time it appears.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/core/value.h"

#include <cstring>

namespace tickyard {

std::string encode_value(const Value& value);

/// The most values in one file or message. A value of one byte there takes 40 in memory.
inline constexpr std::uint64_t most_values = 20'000'000;

/// Throws an Error unless the bytes are exactly one value.
Value decode_value(std::string_view bytes);

/// The same for one of several, which share what is left of `most_values`.
Value decode_value(std::string_view bytes, std::uint64_t& values_left);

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

/// Seven bits a byte, so that small numbers are short. Small negative ones are too.
void append_count(std::string& bytes, std::uint64_t count);
void append_signed(std::string& bytes, std::int64_t number);

/// Its length, and then itself.
void append_text(std::string& bytes, std::string_view text);

/// Reads what those wrote, from bytes that may be anything at all. It throws an Error where they run out.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    static void require(bool condition) {
        if (!condition) {
            throw Error("its data is malformed");
        }
    }

    template <class Number>
    Number number() {
        require(rest_.size() >= sizeof(Number));
        return take_number<Number>(rest_);
    }

    std::uint64_t count();
    std::int64_t signed_count();
    std::string_view text();

    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

} // namespace tickyard
