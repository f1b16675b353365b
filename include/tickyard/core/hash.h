#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tickyard {

static_assert(std::endian::native == std::endian::little, "hashes and stored files are little-endian");

using Hash = std::uint64_t;

/// XXH3.
Hash hash_bytes(std::string_view bytes, Hash seed = 0);

/// Hashes a stream of small values without allocating.
class Hasher {
public:
    template <class T>
        requires std::is_arithmetic_v<T>
    void add(T number) {
        if (used_ + sizeof number > buffer_.size()) {
            flush();
        }
        std::memcpy(buffer_.data() + used_, &number, sizeof number);
        used_ += sizeof number;
    }

    void add(std::string_view text) { add(hash_bytes(text)); }

    Hash result() const { return hash_bytes({buffer_.data(), used_}, so_far_); }

private:
    void flush() {
        so_far_ = result();
        used_ = 0;
    }

    std::array<char, 1024> buffer_{};
    std::size_t used_ = 0;
    Hash so_far_ = 0;
};

} // namespace tickyard
