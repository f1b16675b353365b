#include "core/files.h"

#include "core/disk.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickyard {

std::filesystem::path typed_path(std::string_view text) {
    std::string path(text);
    std::ranges::replace(path, '\\', '/');
    return std::filesystem::path(path).lexically_normal();
}

std::optional<std::string> Files::read(std::string_view path) {
    const std::filesystem::path normal = typed_path(path);
    if (normal.has_root_path() || (!normal.empty() && *normal.begin() == "..")) {
        throw Error(fmt::format("'{}' is outside the game's folder", path),
                    "copy it into the folder, so that the game can be sent whole");
    }
    return fetch(normal.generic_string());
}

std::string DiskFiles::display_name(std::string_view path) const {
    return display_path(folder_ / typed_path(path));
}

FileStamp stamp_of(const std::filesystem::path& path) {
    std::error_code ignored; // a missing file has a stamp too
    return {path, std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
}

std::optional<std::string> DiskFiles::fetch(const std::string& path) {
    stamps_.push_back(stamp_of(folder_ / path));
    std::error_code ignored;
    if (!std::filesystem::exists(folder_ / path, ignored)) {
        return std::nullopt;
    }
    std::string bytes = read_file(folder_ / path);
    fingerprint_ = hash_bytes(bytes, fingerprint_);
    return bytes;
}

std::optional<std::string> MemoryFiles::fetch(const std::string& path) {
    const auto found = files_.find(path);
    return found == files_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace tickyard
