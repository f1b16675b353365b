#include "core/files.h"

#include "core/disk.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickyard {
namespace {

constexpr std::size_t head_size = 64;

std::string inside_folder(std::string_view path) {
    const std::filesystem::path normal = typed_path(path);
    if (normal.has_root_path() || (!normal.empty() && *normal.begin() == "..")) {
        throw Error(fmt::format("'{}' is outside the game's folder", path),
                    "copy it into the folder, so that the game can be sent whole");
    }
    return normal.generic_string();
}

} // namespace

std::filesystem::path typed_path(std::string_view text) {
    std::string path(text);
    std::ranges::replace(path, '\\', '/');
    return std::filesystem::path(path).lexically_normal();
}

std::optional<std::string> Files::read(std::string_view path) {
    return fetch(inside_folder(path));
}

std::optional<LateFile> Files::read_later(std::string_view path) {
    return fetch_later(inside_folder(path));
}

std::optional<LateFile> Files::fetch_later(const std::string& path) {
    const std::optional<std::string> bytes = fetch(path);
    return bytes ? std::optional(LateFile{bytes->substr(0, head_size), [all = *bytes] { return all; }}) : std::nullopt;
}

std::vector<std::string> Files::list(std::string_view folder) {
    std::vector<std::string> names = names_in(inside_folder(folder));
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    std::ranges::sort(names);
    return names;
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

std::optional<LateFile> DiskFiles::fetch_later(const std::string& path) {
    const FileStamp& stamp = stamps_.emplace_back(stamp_of(folder_ / path));
    if (std::error_code ignored; !std::filesystem::exists(stamp.path, ignored)) {
        return std::nullopt;
    }
    LateFile file{read_head(stamp.path, head_size), [full = stamp.path] { return read_file(full); }};
    fingerprint_ = hash_bytes(file.head, fingerprint_ + stamp.size);
    late_times_ = hash_bytes(path, late_times_ + static_cast<Hash>(stamp.time.time_since_epoch().count()));
    return file;
}

std::vector<std::string> DiskFiles::names_in(const std::string& folder) {
    stamps_.push_back(stamp_of(folder_ / folder));
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / folder, ignored)) {
        if (entry.is_regular_file(ignored)) {
            names.push_back(entry.path().filename().string());
        }
    }
    return names;
}

std::vector<std::string> MemoryFiles::names_in(const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files_) {
        if (const std::filesystem::path path = name; path.parent_path() == folder) {
            names.push_back(path.filename().string());
        }
    }
    return names;
}

std::optional<std::string> MemoryFiles::fetch(const std::string& path) {
    const auto found = files_.find(path);
    return found == files_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace tickyard
