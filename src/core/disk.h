// Files that the user names on the command line. All failures throw an Error that names the file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace tickyard {

/// Whether two paths lead to one file, or will once it is written.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

inline constexpr std::size_t largest_file = std::size_t{256} << 20;

/// Refuses more than `largest_file`.
std::string read_file(const std::filesystem::path& path);

/// So many of its bytes from that offset on, or all that it has there.
std::string read_part(const std::filesystem::path& path, std::uint64_t offset, std::size_t size);

inline std::string read_head(const std::filesystem::path& path, std::size_t size) {
    return read_part(path, 0, size);
}

/// Writes beside the file and renames, so that a crash leaves the old file whole. Makes missing folders, and clears the
/// folder of what killed programs had half written.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The same, unless the file no longer holds `expected`: then it returns false. A missing file counts as empty.
[[nodiscard]] bool replace_file(const std::filesystem::path& path, std::string_view expected, std::string_view bytes);

/// For a file that `write_file` would replace, or a folder. A file marked read-only is refused even to root.
bool is_writable(const std::filesystem::path& path);

// Use these three for paths on the disk. The C++ library's own mishandle links and network shares on Windows.

/// Without `.` and `..`.
std::filesystem::path normal_path(const std::filesystem::path& path);
/// Normal and absolute.
std::filesystem::path full_path(const std::filesystem::path& path);
/// Normal and absolute, with the links followed in as much of it as exists.
std::filesystem::path resolved_path(const std::filesystem::path& path);

/// Relative to the working folder, unless that is the longer way to say it.
std::string display_path(const std::filesystem::path& path);

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// A file that is written bit by bit. Makes missing folders.
class OutputFile {
public:
    enum class Mode : std::uint8_t { replace, append };

    explicit OutputFile(std::filesystem::path path, Mode mode = Mode::replace);

    void write(std::string_view bytes);

    /// Hands what was written to the system, after which it outlives the process.
    void flush();

    /// Waits until it is on the disk, after which it outlives a power cut.
    void sync();

private:
    std::filesystem::path path_;
    std::unique_ptr<std::FILE, FileCloser> file_;
};

} // namespace tickyard
