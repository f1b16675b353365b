// Games' files, kept by their contents, so that many replays can share one copy of each.
#pragma once

#include "core/files.h"

namespace tickyard {

/// A file's name in a store: 32 hexadecimal digits of BLAKE2b. Unlike a `Hash`, a stranger cannot forge it.
std::string digest_of(std::string_view bytes);

/// It reads a file only the first time that it sees its stamp.
std::string digest_of(const LazyFile& file);

bool is_digest(std::string_view text);

class FileStore {
public:
    /// The store of the replays in that folder.
    explicit FileStore(const std::filesystem::path& replays) : folder_(replays / "files") {}

    const std::filesystem::path& folder() const { return folder_; }

    /// Nothing if it is not there, or is damaged.
    std::optional<std::string> get(const std::string& digest) const;

    /// For one that is there already, it only notes the time. Throws an Error if it cannot write.
    void put(const std::string& digest, const LazyFile& file) const;

private:
    std::filesystem::path folder_;
};

} // namespace tickyard
