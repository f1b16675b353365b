// Join codes, key exchange and encryption, by libsodium. The code itself is never sent.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tickyard::net {

/// A code that is easy to read aloud, such as `bako-timu-sela`. There are 2^38 of them.
std::string random_join_code();

/// What a relay knows a game by. It is slow to work out, so that the relay cannot try many codes against it.
std::string relay_room_of(std::string_view code);
inline constexpr std::size_t room_bytes = 32;

/// Never 0.
std::uint64_t secure_random_number();

/// Seals what one side of a connection sends, and opens what the other has sealed.
class Cipher {
public:
    using Key = std::array<unsigned char, 32>;

    Cipher(const Key& sending, const Key& receiving) : sending_(sending), receiving_(receiving) {}

    /// `number` is the nonce, and must never be used twice.
    std::string seal(std::string_view plain, std::uint64_t number) const;

    /// Nothing if it was sealed with another key or number, or has been changed.
    std::optional<std::string> open(std::string_view sealed, std::uint64_t number) const;

private:
    Key sending_;
    Key receiving_;
};

/// One side of a CPace exchange over ristretto255. The two sides come to the same keys only if they have the same code.
/// Someone who listens in can test no guess at it, and someone who takes part can test one.
class KeyExchange {
public:
    explicit KeyExchange(std::string_view code);

    /// To send to the other side.
    std::string_view share() const { return {reinterpret_cast<const char*>(share_.data()), share_.size()}; }

    /// Nothing if their share is malformed.
    std::optional<Cipher> finish(std::string_view their_share, bool hosting) const;

private:
    Cipher::Key secret_{};
    Cipher::Key share_{};
};

} // namespace tickyard::net
