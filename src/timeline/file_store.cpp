#include "timeline/file_store.h"

#include "core/disk.h"
#include "tickyard/core/error.h"

#include <fmt/format.h>
#include <sodium/crypto_generichash.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace tickyard {
namespace {

constexpr std::size_t digest_bytes = 16;

} // namespace

std::string digest_of(std::string_view bytes) {
    std::array<unsigned char, digest_bytes> digest{};
    crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                       nullptr, 0);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string digest_of(const LazyFile& file) {
    static std::mutex mutex;
    static std::map<Hash, std::string> by_stamp;
    const std::scoped_lock lock(mutex);
    std::string& digest = by_stamp[file.stamp];
    if (digest.empty()) {
        digest = digest_of(file.read());
    }
    return digest;
}

bool is_digest(std::string_view text) {
    return text.size() == 2 * digest_bytes && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::optional<std::string> FileStore::get(const std::string& digest) const {
    if (std::error_code ignored; !is_digest(digest) || !std::filesystem::is_regular_file(folder_ / digest, ignored)) {
        return std::nullopt;
    }
    std::string bytes = read_file(folder_ / digest);
    return digest_of(bytes) == digest ? std::optional(std::move(bytes)) : std::nullopt;
}

void FileStore::put(const std::string& digest, const LazyFile& file) const {
    if (std::error_code ignored; std::filesystem::file_size(folder_ / digest, ignored) == file.size) {
        std::filesystem::last_write_time(folder_ / digest, std::filesystem::file_time_type::clock::now(), ignored);
        return;
    }
    // A half-written file has the wrong size, and so is written again. That spares each a wait for the disk.
    OutputFile output(folder_ / digest);
    output.write(file.read());
    output.flush();
}

} // namespace tickyard
