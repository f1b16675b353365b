#include "script/heap/record.h"

#include "tickyard/core/error.h"

namespace tickyard::script {

void Encoder::grow(std::size_t by) {
    const std::size_t used = bytes().size();
    buffer_.resize(std::max(2 * buffer_.size(), used + by));
    at_ = buffer_.data() + used;
}

void Encoder::add(const Item& item) {
    switch (item.type) {
    case Item::Type::integer:
        return add_integer(item.bits);
    case Item::Type::real:
        return add_real(item.real());
    case Item::Type::text:
        return add_text(item.text);
    case Item::Type::native:
        return add_text(item.text, Tag::native);
    default:
        break;
    }
    make_room(0);
    if (item.type == Item::Type::object) {
        add_tag(Tag::object);
        add_count(item.ref());
    } else {
        add_tag(item.is_nil() ? Tag::nil : (item.bits != 0 ? Tag::yes : Tag::no));
    }
    before_last_ = std::exchange(last_, no_integer);
}

std::string_view Decoder::take(std::uint64_t size) {
    if (size > rest_.size()) {
        require_sound(false, "a record is cut short");
    }
    const std::string_view taken(rest_.data(), static_cast<std::size_t>(size));
    rest_.remove_prefix(taken.size());
    return taken;
}

std::uint64_t Decoder::take_count() {
    std::uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(take(1).front());
        count |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return count;
        }
    }
    require_sound(false, "a number is too long");
    return 0;
}

Item Decoder::read() {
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
        return Item::of_integer(static_cast<std::int64_t>(static_cast<std::uint64_t>(before_last_.bits) + 1));
    case Tag::object:
        return Item::of_object(static_cast<Ref>(take_count()));
    case Tag::text:
        return Item::of_text(take(take_count()));
    case Tag::native:
        return Item::of_native(take(take_count()));
    default:
        require_sound(tag == Tag::nil, "a value is of no known type");
        return {};
    }
}

Item Decoder::next() {
    const Item item = read();
    before_last_ = std::exchange(last_, item);
    return item;
}

int Decoder::count(int most) {
    const Item item = next();
    require_sound(item.type == Item::Type::integer && item.bits >= 0 && item.bits <= most, "a number is out of range");
    return static_cast<int>(item.bits);
}

RecycledVector<Item> items_of(std::string_view record) {
    RecycledVector<Item> items;
    for (Decoder decoder(record); !decoder.at_end();) {
        items.push_back(decoder.next());
    }
    return items;
}

void require_sound(bool condition, std::string_view otherwise) {
    if (!condition) {
        throw Error("the state of its Lua is not one that a game can have: " + std::string(otherwise));
    }
}

} // namespace tickyard::script
