#include "core/files.h"

#include "core/disk.h"
#include "core/os/os.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace tickyard {
namespace {

constexpr std::size_t head_size = 64;
constexpr std::size_t longest_path = 4096;

/// What it costs to look for a file, so that there is a limit to how many too.
constexpr std::uint64_t cost_of_a_lookup = Files::most_memory / 100'000;

constexpr const char* copy_it_in = "copy it into the folder, so that the game can be sent whole";

std::string inside_folder(std::string_view path) {
    if (path.size() > longest_path || path.find('\0') != std::string_view::npos) {
        throw Error(fmt::format("'{}' cannot be the name of a file", path.substr(0, 80)));
    }
    const std::filesystem::path normal = typed_path(path);
    const bool has_drive = path.find_first_of(":/\\") == 1 && path[1] == ':' && path.find_first_of("/\\") == 2;
    if (normal.has_root_path() || has_drive || (!normal.empty() && *normal.begin() == "..")) {
        throw Error(fmt::format("'{}' is outside the game's folder", path), copy_it_in);
    }
    return normal.generic_string();
}

/// The path is inside the folder as it is written, but the disk may have a link or a pipe there.
void check_on_disk(const std::filesystem::path& folder, const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status status = fs::status(folder / path, ignored);
    if (!fs::exists(status)) {
        return;
    }
    const fs::path way = os::real_path(folder / path).lexically_relative(os::real_path(folder / "."));
    if (way.empty() || *way.begin() == "..") {
        throw Error(fmt::format("'{}' is outside the game's folder, where a link leads", path), copy_it_in);
    }
    if (!fs::is_regular_file(status) && !fs::is_directory(status)) {
        throw Error(fmt::format("'{}' is a pipe or a device, not a file", path));
    }
}

/// As git does, it takes a file with no zero byte for text.
Hash hash_ignoring_crlf(std::string_view bytes, Hash seed) {
    if (bytes.find('\0') != std::string_view::npos || bytes.find("\r\n") == std::string_view::npos) {
        return hash_bytes(bytes, seed);
    }
    std::string plain;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (!bytes.substr(at).starts_with("\r\n")) {
            plain += bytes[at];
        }
    }
    return hash_bytes(plain, seed);
}

} // namespace

std::filesystem::path typed_path(std::string_view text) {
    std::string path(text);
    std::ranges::replace(path, '\\', '/');
    return normal_path(path);
}

LazyFile LazyFile::of(std::string bytes) {
    const auto all = std::make_shared<const std::string>(std::move(bytes));
    return {all->substr(0, head_size), all->size(), [all] { return *all; }, hash_bytes(*all)};
}

std::optional<std::string> Files::read(std::string_view path) {
    spend(cost_of_a_lookup);
    const std::string inner = inside_folder(path);
    std::optional<std::string> bytes = fetch(inner);
    if (bytes) {
        spend(bytes->size());
        read_[inner] = LazyFile::of(*bytes);
        fingerprint_ = hash_ignoring_crlf(*bytes, fingerprint_);
    }
    return bytes;
}

void Files::spend(std::uint64_t bytes) {
    spent_ += std::min(bytes, most_memory + 1);
    if (spent_ > most_memory) {
        throw Error(fmt::format("the game's files would take more than {} MB of memory", most_memory >> 20),
                    "use fewer or smaller pictures, sounds, models and levels");
    }
}

std::string Files::need(std::string_view path) {
    std::optional<std::string> bytes = read(path);
    if (!bytes) {
        throw Error(fmt::format("there is no file {}", display_name(path)), "paths start from the game's folder");
    }
    return std::move(*bytes);
}

std::optional<LazyFile> Files::read_lazily(std::string_view path) {
    spend(cost_of_a_lookup);
    const std::string inner = inside_folder(path);
    std::optional<LazyFile> file = fetch_lazily(inner);
    if (file) {
        read_.try_emplace(inner, *file);
        fingerprint_ = hash_bytes(file->head, fingerprint_ + file->size);
    }
    return file;
}

std::optional<LazyFile> Files::fetch_lazily(const std::string& path) {
    std::optional<std::string> bytes = fetch(path);
    return bytes ? std::optional(LazyFile::of(std::move(*bytes))) : std::nullopt;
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
    return {path, os::write_time(path), std::filesystem::file_size(path, ignored)};
}

const FileStamp& DiskFiles::visit(const std::string& path) {
    // A page is packed from the stamps, so what is refused gets none. The folder's shows when it has been replaced.
    stamps_.push_back(stamp_of(folder_ / "."));
    check_on_disk(folder_, path);
    return stamps_.back() = stamp_of(folder_ / path);
}

std::optional<std::string> DiskFiles::fetch(const std::string& path) {
    visit(path);
    std::error_code ignored;
    if (!std::filesystem::exists(folder_ / path, ignored)) {
        return std::nullopt;
    }
    return read_file(folder_ / path);
}

std::optional<LazyFile> DiskFiles::fetch_lazily(const std::string& path) {
    const FileStamp& stamp = visit(path);
    if (std::error_code ignored; !std::filesystem::exists(stamp.path, ignored)) {
        return std::nullopt;
    }
    LazyFile file{read_head(stamp.path, head_size), stamp.size, [folder = folder_, path] {
                      check_on_disk(folder, path);
                      return read_file(folder / path);
                  }};
    const auto time = static_cast<Hash>(stamp.time.time_since_epoch().count());
    file.stamp = hash_bytes(full_path(stamp.path).string(), hash_bytes(file.head, time + stamp.size));
    lazy_times_ = hash_bytes(path, lazy_times_ + time);
    return file;
}

std::vector<std::string> DiskFiles::names_in(const std::string& folder) {
    visit(folder);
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
        const std::filesystem::path path = name;
        if ((path.parent_path() / ".").lexically_normal() == (std::filesystem::path(folder) / ".").lexically_normal()) {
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
