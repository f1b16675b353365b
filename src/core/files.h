#pragma once

#include "tickyard/core/hash.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard {

/// The only door to a game's files. Paths are relative to the game's folder, with either kind of slash.
class Files {
public:
    virtual ~Files() = default;

    /// Nothing if there is no such file. Throws an Error if the path leaves the folder or the file cannot be read.
    std::optional<std::string> read(std::string_view path);

    /// The path as messages should show it.
    virtual std::string display_name(std::string_view path) const = 0;

protected:
    /// `path` is normal and inside the folder.
    virtual std::optional<std::string> fetch(const std::string& path) = 0;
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

    /// Of all the bytes read so far.
    Hash fingerprint() const { return fingerprint_; }

private:
    std::optional<std::string> fetch(const std::string& path) override;

    std::filesystem::path folder_;
    std::vector<FileStamp> stamps_;
    Hash fingerprint_ = 0;
};

class MemoryFiles final : public Files {
public:
    explicit MemoryFiles(std::map<std::string, std::string> files) : files_(std::move(files)) {}

    std::string display_name(std::string_view path) const override { return std::string(path); }

private:
    std::optional<std::string> fetch(const std::string& path) override;

    std::map<std::string, std::string> files_;
};

/// A path as typed on any system: backslashes separate folders too.
std::filesystem::path typed_path(std::string_view text);

} // namespace tickyard
