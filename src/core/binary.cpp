#include "core/binary.h"

#include "tickyard/core/error.h"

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

class Encoder {
public:
    std::string bytes;

    void add(const Value& value) {
        if (const auto* truth = value.as<bool>()) {
            add(*truth ? Tag::yes : Tag::no);
        } else if (const auto* whole = value.as<std::int64_t>()) {
            add(Tag::whole);
            // Zigzag order keeps small negative numbers short.
            add_count(static_cast<std::uint64_t>(*whole) << 1 ^ static_cast<std::uint64_t>(*whole >> 63));
        } else if (const auto* real = value.as<double>()) {
            const bool single =
                std::abs(*real) <= std::numeric_limits<float>::max() && static_cast<float>(*real) == *real;
            add(single ? Tag::single : Tag::real);
            single ? append_number(bytes, static_cast<float>(*real)) : append_number(bytes, *real);
        } else if (const auto* text = value.as<std::string>()) {
            add(Tag::text);
            add_text(*text);
        } else if (const auto* list = value.as<Value::List>()) {
            add(Tag::list);
            add_count(list->size());
            for (const Value& item : *list) {
                add(item);
            }
        } else if (const auto* map = value.as<Value::Map>()) {
            add(Tag::map);
            add_count(map->size());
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

    void add_count(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7) {
            bytes += static_cast<char>(count | 0x80);
        }
        bytes += static_cast<char>(count);
    }

    void add_text(std::string_view text) {
        add_count(text.size());
        bytes += text;
    }

    /// Its place among the keys so far, and if that place is new, its spelling.
    void add_key(std::string_view key) {
        const auto [entry, added] = keys_.emplace(key, keys_.size());
        add_count(entry->second);
        if (added) {
            add_text(key);
        }
    }

    std::map<std::string_view, std::size_t> keys_;
};

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes), key_bytes_left_(bytes.size() * 64) {}

    Value whole_input() {
        Value result = value(0);
        require(rest_.empty());
        return result;
    }

private:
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

    std::uint64_t count() {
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

    std::string_view text() {
        const std::uint64_t size = count();
        require(size <= rest_.size());
        const std::string_view result = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return result;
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
        case Tag::whole: {
            const std::uint64_t zigzag = count();
            return zigzag >> 1 ^ (0 - (zigzag & 1));
        }
        case Tag::single:
            return number<float>();
        case Tag::real:
            return number<double>();
        case Tag::text:
            return text();
        case Tag::list: {
            Value::List list;
            for (std::uint64_t left = count(); left > 0; --left) {
                list.push_back(value(depth + 1));
            }
            return list;
        }
        case Tag::map:
            break;
        }
        Value::Map map;
        for (std::uint64_t left = count(); left > 0; --left) {
            const std::string_view name = key();
            map.emplace_back(name, value(depth + 1));
        }
        return map;
    }

    std::string_view rest_;
    std::vector<std::string_view> keys_;
    std::size_t key_bytes_left_;
};

} // namespace

std::string encode_value(const Value& value) {
    Encoder encoder;
    encoder.add(value);
    return std::move(encoder.bytes);
}

Value decode_value(std::string_view bytes) {
    return Decoder(bytes).whole_input();
}

} // namespace tickyard
