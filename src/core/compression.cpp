#include "core/compression.h"

#include "core/binary.h"

#include <zstd.h>

namespace tickyard {

std::string compressed(std::string_view bytes, int level) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();
    }
    return packed.substr(0, size);
}

std::string decompressed(std::string_view bytes, std::size_t most) {
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    // For a frame that is malformed, or does not say, that is a huge number.
    if (size > most) {
        throw Error("it is malformed, or too long");
    }
    std::string plain(static_cast<std::size_t>(size), '\0');
    ByteReader::require(ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) == size);
    return plain;
}

} // namespace tickyard
