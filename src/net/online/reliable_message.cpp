#include "net/online/reliable_message.h"

#include "core/binary.h"
#include "tickyard/core/fields.h"

#include <zstd.h>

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
    const std::string plain = static_cast<char>(message.index()) +
                              encode_value(std::visit([](const auto& each) { return to_value(each); }, message));
    std::string packed(ZSTD_compressBound(plain.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 3);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

ReliableMessage decode_message(std::string_view bytes, std::size_t longest) {
    // For a frame that is malformed, or does not say, this is a huge number.
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > longest) {
        throw Error("it is malformed, or too long");
    }
    std::string plain(size, '\0');
    ByteReader::require(ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) == size);
    ByteReader reader(plain);
    const auto kind = reader.number<std::uint8_t>();
    return message_of(kind, decode_value(reader.rest()));
}

} // namespace tickyard::net
