#include "core/seal.h"

#include "core/assert.h"
#include "core/png.h"
#include "tickyard/core/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <memory>
#include <utility>

namespace tickyard {
namespace {

constexpr std::string_view seal_mark = blank_seal.substr(0, blank_seal.find('0'));

std::string seal_for(std::string_view before, std::string_view after, std::string_view purpose) {
    std::string rest = fmt::format("{}{}", before, after);
    std::erase(rest, '\r');
    return fmt::format("{}{:016x}", seal_mark, hash_bytes(rest, hash_bytes(purpose)));
}

/// A program's constants hold the words of a seal too, so its own is the last thing in it.
std::size_t find_seal(std::string_view bytes) {
    const bool is_program = bytes.starts_with("MZ") || bytes.starts_with("\177ELF");
    return is_program ? bytes.rfind(seal_mark) : bytes.find(seal_mark);
}

} // namespace

std::string sealed(std::string bytes, std::string_view purpose) {
    if (is_png(bytes)) {
        return with_png_comment(bytes, seal_for(bytes, {}, purpose));
    }
    const std::string_view all = bytes;
    const std::size_t start = find_seal(all);
    TICKYARD_ASSERT(start != std::string_view::npos);
    return bytes.replace(start, blank_seal.size(),
                         seal_for(all.substr(0, start), all.substr(start + blank_seal.size()), purpose));
}

std::string seal_of(Producer produce, std::string_view purpose) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    XXH3_64bits_reset_withSeed(state.get(), hash_bytes(purpose));
    bool is_first = true;
    produce([&](std::string_view bytes) {
        std::string piece(bytes);
        if (std::exchange(is_first, false)) {
            piece.erase(piece.find(blank_seal), blank_seal.size());
        }
        std::erase(piece, '\r');
        XXH3_64bits_update(state.get(), piece.data(), piece.size());
    });
    return fmt::format("{}{:016x}", seal_mark, XXH3_64bits_digest(state.get()));
}

bool is_sealed(std::string_view bytes, std::string_view purpose) {
    const std::size_t start = find_seal(bytes);
    if (start == std::string_view::npos || start + blank_seal.size() > bytes.size()) {
        return false;
    }
    const std::string_view seal = bytes.substr(start, blank_seal.size());
    return seal == (is_png(bytes) ? seal_for(without_png_comment(bytes), {}, purpose)
                                  : seal_for(bytes.substr(0, start), bytes.substr(start + seal.size()), purpose));
}

} // namespace tickyard
