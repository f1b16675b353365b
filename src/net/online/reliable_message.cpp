#include "net/online/reliable_message.h"

#include "core/binary.h"
#include "core/compression.h"
#include "tickyard/core/fields.h"

namespace tickyard::net {
namespace {

template <std::size_t Index = 0>
ReliableMessage message_of(std::size_t kind, const Value& value) {
    if constexpr (Index < std::variant_size_v<ReliableMessage>) {
        return kind == Index ? from_value<std::variant_alternative_t<Index, ReliableMessage>>(value)
                             : message_of<Index + 1>(kind, value);
    } else {
        throw Error("it is of no known kind");
    }
}

} // namespace

std::string encode_message(const ReliableMessage& message) {
    return compressed(static_cast<char>(message.index()) +
                      encode_value(std::visit([](const auto& each) { return to_value(each); }, message)));
}

ReliableMessage decode_message(std::string_view bytes, std::size_t longest) {
    const std::string plain = decompressed(bytes, longest);
    ByteReader reader(plain);
    const auto kind = reader.number<std::uint8_t>();
    return message_of(kind, decode_value(reader.rest()));
}

} // namespace tickyard::net
