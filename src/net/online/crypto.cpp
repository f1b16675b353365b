#include "net/online/crypto.h"

#include "tickyard/core/error.h"

#include <sodium.h>

#include <cstring>

namespace tickyard::net {
namespace {

using Digest = std::array<unsigned char, 64>;
using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

constexpr std::size_t tag_bytes = crypto_aead_chacha20poly1305_ietf_ABYTES;

void require_sodium() {
    if (sodium_init() < 0) {
        throw Error("libsodium cannot start");
    }
}

const unsigned char* raw(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* room_in(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

Digest digest_of(const std::string& text) {
    Digest digest{};
    crypto_generichash(digest.data(), digest.size(), raw(text), text.size(), nullptr, 0);
    return digest;
}

Nonce nonce_of(std::uint64_t number) {
    Nonce nonce{};
    std::memcpy(nonce.data(), &number, sizeof number);
    return nonce;
}

} // namespace

std::string random_join_code() {
    require_sodium();
    std::string code;
    for (int letter = 0; letter < 12; ++letter) {
        const std::string_view choices = letter % 2 == 0 ? "bdfghjklmnprstvz" : "aeiou";
        code += letter > 0 && letter % 4 == 0 ? "-" : "";
        code += choices[randombytes_uniform(static_cast<std::uint32_t>(choices.size()))];
    }
    return code;
}

std::string relay_room_of(std::string_view code) {
    require_sodium();
    constexpr std::string_view salt = "tickyard room 01";
    static_assert(salt.size() == crypto_pwhash_SALTBYTES);
    constexpr std::size_t memory = std::size_t{32} << 20;
    std::string room(room_bytes, '\0');
    if (crypto_pwhash(room_in(room), room.size(), code.data(), code.size(), raw(salt), 2, memory,
                      crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw Error("out of memory");
    }
    return room;
}

std::uint64_t secure_random_number() {
    require_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number | 1;
}

std::string Cipher::seal(std::string_view plain, std::uint64_t number) const {
    std::string sealed(plain.size() + tag_bytes, '\0');
    crypto_aead_chacha20poly1305_ietf_encrypt(room_in(sealed), nullptr, raw(plain), plain.size(), nullptr, 0, nullptr,
                                              nonce_of(number).data(), sending_.data());
    return sealed;
}

std::optional<std::string> Cipher::open(std::string_view sealed, std::uint64_t number) const {
    std::string plain(sealed.size() > tag_bytes ? sealed.size() - tag_bytes : 0, '\0');
    if (crypto_aead_chacha20poly1305_ietf_decrypt(room_in(plain), nullptr, nullptr, raw(sealed), sealed.size(), nullptr,
                                                  0, nonce_of(number).data(), receiving_.data()) != 0) {
        return std::nullopt;
    }
    return plain;
}

KeyExchange::KeyExchange(std::string_view code) {
    require_sodium();
    Cipher::Key generator{};
    crypto_core_ristretto255_from_hash(generator.data(), digest_of("tickyard generator " + std::string(code)).data());
    crypto_core_ristretto255_scalar_random(secret_.data());
    if (crypto_scalarmult_ristretto255(share_.data(), secret_.data(), generator.data()) != 0) {
        throw Error("no key can be made from this code");
    }
}

std::optional<Cipher> KeyExchange::finish(std::string_view their_share, bool hosting) const {
    std::string agreed(crypto_scalarmult_ristretto255_BYTES, '\0');
    if (their_share.size() != share_.size() ||
        crypto_scalarmult_ristretto255(room_in(agreed), secret_.data(), raw(their_share)) != 0) {
        return std::nullopt;
    }
    agreed.append(hosting ? share() : their_share).append(hosting ? their_share : share());
    const Digest digest = digest_of("tickyard keys " + agreed);
    std::array<Cipher::Key, 2> keys{};
    std::memcpy(keys.data(), digest.data(), digest.size());
    return Cipher(keys[hosting ? 0 : 1], keys[hosting ? 1 : 0]);
}

} // namespace tickyard::net
