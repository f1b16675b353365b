#pragma once

#include "tickyard/core/hash.h"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tickyard {

/// A large file that is read when it is wanted.
struct LazyFile {
    /// Its first bytes, which hold a picture's size.
    std::string head;
    std::uint64_t size = 0;
    /// Throws an Error if it has gone. Any thread may call it.
    std::function<std::string()> read;
    /// Two files with the same stamp have the same bytes.
    Hash stamp = 0;

    /// One that is in memory already.
    static LazyFile of(std::string bytes);
};

/// By their paths from the game's folder.
using FileSet = std::map<std::string, LazyFile>;

/// The only way to read a game's files. Paths are relative to the game's folder, with either kind of slash.
class Files {
public:
    /// What one game's files may come to in memory, read and decoded.
    static constexpr std::uint64_t most_memory = std::uint64_t{1} << 30;

    virtual ~Files() = default;

    /// Nothing if there is no such file. Throws an Error if the path leaves the folder, even by a link, or the file
    /// cannot be read.
    std::optional<std::string> read(std::string_view path);

    /// The same, but it throws if there is none.
    std::string need(std::string_view path);

    /// The same as `read`, for a file that no tick depends on.
    std::optional<LazyFile> read_lazily(std::string_view path);

    /// The names of the files in a folder, in order, without hidden ones. None if there is no such folder.
    std::vector<std::string> list(std::string_view folder);

    /// Call it before making something that can be far larger than its file, such as a picture. Throws an Error once
    /// all that has been read and made is more than `most_memory`.
    void spend(std::uint64_t bytes);

    std::uint64_t spent() const { return spent_; }

    /// A hash of all the bytes read so far. Line ends in text do not count, since version control changes them unasked.
    Hash fingerprint() const { return fingerprint_; }

    /// All that have been read so far, as they were then. It forgets them.
    FileSet take_read() { return std::exchange(read_, {}); }

    /// The path as messages should show it.
    virtual std::string display_name(std::string_view path) const = 0;

protected:
    /// `path` is normal and inside the folder.
    virtual std::optional<std::string> fetch(const std::string& path) = 0;
    virtual std::optional<LazyFile> fetch_lazily(const std::string& path);
    virtual std::vector<std::string> names_in(const std::string& folder) = 0;

private:
    std::uint64_t spent_ = 0;
    Hash fingerprint_ = 0;
    FileSet read_;
};

/// Enough about a file to tell that it has been saved again, or has come or gone.
struct FileStamp {
    std::filesystem::path path;
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

class DiskFiles final : public Files {
public:
    explicit DiskFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::string display_name(std::string_view path) const override;

    /// Each file that was asked for, as it was just before it was read.
    const std::vector<FileStamp>& stamps() const { return stamps_; }

    /// A hash of when each lazy file was saved. The fingerprint has only their first bytes and their sizes.
    Hash lazy_times() const { return lazy_times_; }

private:
    std::optional<std::string> fetch(const std::string& path) override;
    std::optional<LazyFile> fetch_lazily(const std::string& path) override;
    std::vector<std::string> names_in(const std::string& folder) override;
    const FileStamp& visit(const std::string& path);

    std::filesystem::path folder_;
    std::vector<FileStamp> stamps_;
    Hash lazy_times_ = 0;
};

class MemoryFiles final : public Files {
public:
    explicit MemoryFiles(std::map<std::string, std::string> files) : files_(std::move(files)) {}

    std::string display_name(std::string_view path) const override { return std::string(path); }

private:
    std::optional<std::string> fetch(const std::string& path) override;
    std::vector<std::string> names_in(const std::string& folder) override;

    std::map<std::string, std::string> files_;
};

/// A path as typed on any system: backslashes separate folders too.
std::filesystem::path typed_path(std::string_view text);

} // namespace tickyard
