// One object of Lua's heap as portable bytes: its kind, and then a list of items.
//
// | Kind      | Items                                                                                  |
// |-----------|----------------------------------------------------------------------------------------|
// | table     | Its metatable, and its entries or where its pages are. See tables.h                    |
// | page      | The id of its table, and some of that table's entries                                  |
// | upvalue   | Its value, whether it is open or closed                                                |
// | closure   | Its chunk, the number of its function there, and its upvalues                          |
// | c_closure | The name of its C function, and the values of its upvalues                             |
// | userdata  | Bytes that the engine has made of it                                                   |
// | text      | A long string. No two records have the same one                                        |
// | chunk     | Its name, its source, and whether it is or was a file. See code.h                      |
// | thread    | See threads.h                                                                          |
//
// Saves hold these bytes, so the numbers and the encoding never change.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

namespace tickyard::script {

/// The id of a record. None has 0.
using Ref = std::uint32_t;

enum class Kind : std::uint8_t { none, table, page, upvalue, closure, c_closure, userdata, text, chunk, thread };

inline Kind kind_of(std::string_view record) {
    return record.empty() ? Kind::none : static_cast<Kind>(record.front());
}

/// A value in a record. Its text belongs to whatever it was read from.
struct Item {
    /// A `native` is something of the engine's that never changes, such as a C function. Its text is its name.
    enum class Type : std::uint8_t { nil, integer, real, text, boolean, native, object };

    Type type = Type::nil;
    /// The integer, the bits of the real number, the truth or the id.
    std::int64_t bits = 0;
    std::string_view text;

    static Item of_integer(std::int64_t number) { return {Type::integer, number}; }
    /// All NaNs are one, since their bits depend on the processor.
    static Item of_real(double number) {
        return {Type::real, number == number ? std::bit_cast<std::int64_t>(number) : std::int64_t{0x7ff8} << 48};
    }
    static Item of_text(std::string_view text) { return {Type::text, 0, text}; }
    static Item of_boolean(bool truth) { return {Type::boolean, truth ? 1 : 0}; }
    static Item of_native(std::string_view name) { return {Type::native, 0, name}; }
    static Item of_object(Ref ref) { return {Type::object, ref}; }

    bool is_nil() const { return type == Type::nil; }
    double real() const { return std::bit_cast<double>(bits); }
    /// 0 unless it is an object.
    Ref ref() const { return type == Type::object ? static_cast<Ref>(bits) : 0; }

    bool operator==(const Item&) const = default;
};

/// A value that is longer than this has a record of its own, so that changing its table does not copy it.
inline constexpr std::size_t longest_inline_text = 127;

/// The order of `next`: numbers, then text by its bytes, false, true, natives by name, and objects by id.
inline bool key_less(const Item& a, const Item& b) {
    if (a.type == b.type) {
        const bool named = a.type == Item::Type::text || a.type == Item::Type::native;
        return named ? a.text < b.text : (a.type == Item::Type::real ? a.real() < b.real() : a.bits < b.bits);
    }
    // A real key is never whole, unless it is beyond all integers.
    if (a.type == Item::Type::integer && b.type == Item::Type::real) {
        return static_cast<double>(a.bits) <= b.real();
    }
    if (a.type == Item::Type::real && b.type == Item::Type::integer) {
        return a.real() < static_cast<double>(b.bits);
    }
    return a.type < b.type;
}

/// The first byte of an item.
enum class Tag : std::uint8_t {
    nil,
    no,
    yes,
    real,
    integer,
    /// One more than the item before the last, as most keys of a list are.
    successor,
    object,
    text,
    native,
    /// The tags from here stand for the integers from 0.
    small_integer = 16,
    /// And these for texts with a length from 0.
    short_text = 128,
};

/// Writes items where there is known to be room. A tick spends much of its time here, and a local copy of one of these
/// stays in registers.
class ItemWriter {
public:
    /// The most bytes that an item takes besides its text: a tag and the longest count.
    static constexpr std::size_t longest_head = 11;

    explicit ItemWriter(char* at) : at_(at) {}

    void add_integer(std::int64_t number) {
        if (number >= 0 && number < most_small) {
            add_tag(Tag::small_integer, static_cast<std::size_t>(number));
        } else if (before_last_ != no_integer && number != no_integer && number - 1 == before_last_) {
            add_tag(Tag::successor);
        } else {
            add_tag(Tag::integer);
            add_count(static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
        }
        before_last_ = std::exchange(last_, number);
    }

    void add_real(double number) {
        const std::int64_t bits = Item::of_real(number).bits;
        add_tag(Tag::real);
        std::memcpy(std::exchange(at_, at_ + sizeof bits), &bits, sizeof bits);
        before_last_ = std::exchange(last_, no_integer);
    }

    /// A short text at the start of an array, all of which is copied, since that is quicker.
    template <std::size_t Room>
    void add_padded_text(const std::array<char, Room>& text, std::size_t size) {
        add_tag(Tag::short_text, size);
        std::memcpy(std::exchange(at_, at_ + size), text.data(), Room);
        before_last_ = std::exchange(last_, no_integer);
    }

    void add(const Item& item) {
        if (item.type == Item::Type::integer) {
            return add_integer(item.bits);
        }
        if (item.type == Item::Type::real) {
            return add_real(item.real());
        }
        if (item.type == Item::Type::object) {
            add_tag(Tag::object);
            add_count(item.ref());
        } else if (item.type == Item::Type::nil || item.type == Item::Type::boolean) {
            add_tag(item.is_nil() ? Tag::nil : (item.bits != 0 ? Tag::yes : Tag::no));
        } else if (item.type == Item::Type::text && item.text.size() <= longest_inline_text) {
            add_tag(Tag::short_text, item.text.size());
        } else {
            add_tag(item.type == Item::Type::text ? Tag::text : Tag::native);
            add_count(item.text.size());
        }
        at_ += item.text.empty() ? 0 : item.text.copy(at_, item.text.size());
        before_last_ = std::exchange(last_, no_integer);
    }

private:
    friend class Encoder;

    static constexpr std::int64_t no_integer = std::numeric_limits<std::int64_t>::min();
    static constexpr std::int64_t most_small = static_cast<int>(Tag::short_text) - static_cast<int>(Tag::small_integer);

    void add_tag(Tag tag, std::size_t plus = 0) { *at_++ = static_cast<char>(static_cast<std::size_t>(tag) + plus); }
    void add_count(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7) {
            *at_++ = static_cast<char>(count | 0x80);
        }
        *at_++ = static_cast<char>(count);
    }

    char* at_;
    std::int64_t last_ = no_integer;
    std::int64_t before_last_ = no_integer;
};

/// Makes records, one at a time, in a buffer that it keeps.
class Encoder {
public:
    Encoder() = default;
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;

    void begin(Kind kind) {
        buffer_.front() = static_cast<char>(kind);
        writer_ = ItemWriter(&buffer_[1]);
    }

    ItemWriter& with_room_for(std::size_t bytes) {
        if (buffer_.size() - this->bytes().size() < bytes) {
            grow(bytes);
        }
        return writer_;
    }

    void add(const Item& item) { with_room_for(ItemWriter::longest_head + item.text.size()).add(item); }
    void add_integer(std::int64_t number) { with_room_for(ItemWriter::longest_head).add_integer(number); }

    /// They last until the next `begin`.
    std::string_view bytes() const { return {buffer_.data(), writer_.at_}; }

private:
    void grow(std::size_t by);

    std::vector<char> buffer_ = std::vector<char>(2048);
    ItemWriter writer_{buffer_.data()};
};

[[noreturn]] void throw_invalid(std::string_view why);

/// Throws an Error about a heap that no play could have made, unless the condition holds.
inline void require_valid(bool condition, const char* otherwise) {
    if (!condition) {
        throw_invalid(otherwise);
    }
}

/// Reads a record's items, from bytes that may be anything at all. It throws an Error if they are malformed or run out.
class Decoder {
public:
    explicit Decoder(std::string_view record) : rest_(record.substr(record.empty() ? 0 : 1)) {}

    bool at_end() const { return rest_.empty(); }

    Item next() {
        const Item item = read();
        before_last_ = std::exchange(last_, item.bits);
        return item;
    }

    /// The next item, which must be an integer from 0 to `most`.
    int count(int most) {
        const Item item = next();
        require_valid(item.type == Item::Type::integer && item.bits >= 0 && item.bits <= most,
                      "a number is out of range");
        return static_cast<int>(item.bits);
    }

private:
    [[gnu::always_inline]] Item read() {
        const auto tag = static_cast<Tag>(take(1).front());
        const auto beyond = [&](Tag first) { return static_cast<unsigned>(tag) - static_cast<unsigned>(first); };
        if (tag >= Tag::small_integer) {
            return tag >= Tag::short_text ? Item::of_text(take(beyond(Tag::short_text)))
                                          : Item::of_integer(beyond(Tag::small_integer));
        }
        switch (tag) {
        case Tag::no:
        case Tag::yes:
            return Item::of_boolean(tag == Tag::yes);
        case Tag::real: {
            double number = 0;
            take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
            return Item::of_real(number);
        }
        case Tag::integer: {
            const std::uint64_t zigzag = take_count();
            return Item::of_integer(static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1))));
        }
        case Tag::successor:
            return Item::of_integer(static_cast<std::int64_t>(static_cast<std::uint64_t>(before_last_) + 1));
        case Tag::object:
            return Item::of_object(static_cast<Ref>(take_count()));
        case Tag::text:
            return Item::of_text(take(take_count()));
        case Tag::native:
            return Item::of_native(take(take_count()));
        default:
            require_valid(tag == Tag::nil, "a value is of no known type");
            return {};
        }
    }

    std::string_view take(std::uint64_t size) {
        require_valid(size <= rest_.size(), "a record is cut short");
        const std::string_view taken(rest_.begin(), rest_.begin() + static_cast<std::ptrdiff_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t take_count() {
        std::uint64_t count = 0;
        for (int shift = 0;; shift += 7) {
            require_valid(shift < 64, "a number is too long");
            const auto byte = static_cast<std::uint8_t>(take(1).front());
            count |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) {
                return count;
            }
        }
    }

    std::string_view rest_;
    std::int64_t last_ = 0;
    std::int64_t before_last_ = 0;
};

std::vector<Item> items_of(std::string_view record);

} // namespace tickyard::script
