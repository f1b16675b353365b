#pragma once

#include "net/feedback/parcel.h"
#include "net/token_bucket.h"
#include "timeline/file_store.h"

namespace tickyard::net {

/// The folder in which a collector keeps what it is sent. Nothing that a sender says becomes a file's name, and nothing
/// about a sender is kept.
class Inbox {
public:
    struct Limits {
        /// Of one replay, without its game's files.
        std::int64_t replay_bytes = 50'000'000;
        std::int64_t disk_bytes = 2'000'000'000;
        int replays_a_minute = 60;
    };

    /// Makes the folder, and deletes the halves of files that an earlier collector left. Throws an Error if it cannot.
    Inbox(std::filesystem::path folder, Limits limits);

    /// The message may be any bytes at all.
    Receipt take(std::string_view message, Seconds now);

    int new_replays() const { return new_replays_; }

private:
    std::int64_t add_to_replay(const std::filesystem::path& replay, const Parcel::Part& part, Seconds now);
    std::int64_t add_to_file(const std::filesystem::path& replay, const Parcel::Part& part);
    /// Writes what of the part lies past the file's end, and returns the file's size.
    std::int64_t append(const std::filesystem::path& file, const Parcel::Part& part, std::int64_t most);

    std::filesystem::path folder_;
    FileStore store_{folder_};
    Limits limits_;
    TokenBucket arrivals_;
    std::int64_t used_bytes_ = 0;
    int new_replays_ = 0;
};

} // namespace tickyard::net
