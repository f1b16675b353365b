#include "core/binary.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <map>

namespace tickyard {
namespace {

/// Stored files depend on these numbers.
enum class Tag : std::uint8_t {
    null = 0,
    no = 1,
    yes = 2,
    whole = 3,
    single = 4,
    real = 5,
    text = 6,
    list = 7,
    map = 8
};

class ValueEncoder {
public:
    std::string bytes;

    void add(const Value& value) {
        if (const auto* truth = value.as<bool>()) {
            add(*truth ? Tag::yes : Tag::no);
        } else if (const auto* whole = value.as<std::int64_t>()) {
            add(Tag::whole);
            append_signed(bytes, *whole);
        } else if (const auto* real = value.as<double>()) {
            const bool single =
                std::abs(*real) <= std::numeric_limits<float>::max() && static_cast<float>(*real) == *real;
            add(single ? Tag::single : Tag::real);
            single ? append_number(bytes, static_cast<float>(*real)) : append_number(bytes, *real);
        } else if (const auto* text = value.as<std::string>()) {
            add(Tag::text);
            append_text(bytes, *text);
        } else if (const auto* list = value.as<Value::List>()) {
            add(Tag::list);
            append_count(bytes, list->size());
            for (const Value& item : *list) {
                add(item);
            }
        } else if (const auto* map = value.as<Value::Map>()) {
            add(Tag::map);
            append_count(bytes, map->size());
            for (const auto& [key, item] : *map) {
                add_key(key);
                add(item);
            }
        } else {
            add(Tag::null);
        }
    }

private:
    void add(Tag tag) { append_number(bytes, tag); }

    /// Its place among the keys so far, and if that place is new, its spelling.
    void add_key(std::string_view key) {
        const auto [entry, added] = keys_.emplace(key, keys_.size());
        append_count(bytes, entry->second);
        if (added) {
            append_text(bytes, key);
        }
    }

    std::map<std::string_view, std::size_t> keys_;
};

class ValueDecoder : ByteReader {
public:
    ValueDecoder(std::string_view bytes, std::uint64_t& values_left)
        : ByteReader(bytes), key_bytes_left_(std::min<std::size_t>(bytes.size(), 8 << 20) * 64),
          values_left_(values_left) {}

    Value whole_input() {
        Value result = value(0);
        require(rest().empty());
        return result;
    }

private:
    /// Of a list or a map.
    std::size_t length() {
        const std::uint64_t items = count();
        require(items <= rest().size());
        if (items > values_left_) {
            throw Error(fmt::format("it holds more than {} values", most_values));
        }
        values_left_ -= items;
        return static_cast<std::size_t>(items);
    }

    std::string_view key() {
        const std::uint64_t place = count();
        require(place <= keys_.size());
        if (place == keys_.size()) {
            keys_.push_back(text());
        }
        // One long key, used over and over, must not turn a small file into gigabytes.
        require(keys_[place].size() <= key_bytes_left_);
        key_bytes_left_ -= keys_[place].size();
        return keys_[place];
    }

    Value value(int depth) {
        constexpr int deepest = 200;
        require(depth < deepest);
        const auto tag = number<std::uint8_t>();
        require(tag <= static_cast<std::uint8_t>(Tag::map));
        switch (static_cast<Tag>(tag)) {
        case Tag::null:
            return {};
        case Tag::no:
            return false;
        case Tag::yes:
            return true;
        case Tag::whole:
            return signed_count();
        case Tag::single:
            return number<float>();
        case Tag::real:
            return number<double>();
        case Tag::text:
            return text();
        case Tag::list: {
            Value::List list(length());
            for (Value& item : list) {
                item = value(depth + 1);
            }
            return list;
        }
        case Tag::map:
            break;
        }
        Value::Map map(length());
        for (auto& [name, item] : map) {
            name = key();
            item = value(depth + 1);
        }
        return map;
    }

    std::vector<std::string_view> keys_;
    std::size_t key_bytes_left_;
    std::uint64_t& values_left_;
};

} // namespace

void append_count(std::string& bytes, std::uint64_t count) {
    for (; count >= 0x80; count >>= 7) {
        bytes += static_cast<char>(count | 0x80);
    }
    bytes += static_cast<char>(count);
}

void append_signed(std::string& bytes, std::int64_t number) {
    append_count(bytes, static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
}

void append_text(std::string& bytes, std::string_view text) {
    append_count(bytes, text.size());
    bytes += text;
}

std::uint64_t ByteReader::count() {
    std::uint64_t result = 0;
    for (int shift = 0;; shift += 7) {
        require(shift < 64);
        const auto byte = number<std::uint8_t>();
        result |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return result;
        }
    }
}

std::int64_t ByteReader::signed_count() {
    const std::uint64_t zigzag = count();
    return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
}

std::string_view ByteReader::text() {
    const std::uint64_t size = count();
    require(size <= rest_.size());
    const std::string_view result = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return result;
}

std::string encode_value(const Value& value) {
    ValueEncoder encoder;
    encoder.add(value);
    return std::move(encoder.bytes);
}

Value decode_value(std::string_view bytes) {
    std::uint64_t values_left = most_values;
    return decode_value(bytes, values_left);
}

Value decode_value(std::string_view bytes, std::uint64_t& values_left) {
    return ValueDecoder(bytes, values_left).whole_input();
}

} // namespace tickyard
