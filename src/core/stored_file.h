// The form that saves and replays share:
//
//     "TICKYARD", eight letters for the kind, and a 32-bit format version
//     any number of blocks: a 32-bit length, its complement, a 64-bit checksum, and that many bytes of one Value
//
// Each checksum is seeded by the one before, so a block that is lost or out of order shows too. The complement tells a
// damaged length from a file that was cut short.
#pragma once

#include "tickyard/core/hash.h"
#include "tickyard/core/value.h"

#include <filesystem>
#include <optional>
#include <utility>

namespace tickyard {

struct StoredFormat {
    /// Up to eight letters, as messages should say it.
    std::string_view kind;
    std::uint32_t version;
};

struct StoredFile {
    std::uint32_t version = 0;
    std::vector<Value> blocks;
    /// The offset at which each block ends, and the last one's checksum.
    std::vector<std::size_t> ends;
    Hash checksum = 0;
    /// It ends in the middle of a block, which is left out.
    bool cut_short = false;
};

/// Makes a file's bytes piece by piece: the header, then each block.
class StoredWriter {
public:
    explicit StoredWriter(StoredFormat format);
    /// For more blocks, to follow that file's last whole one.
    explicit StoredWriter(const StoredFile& file) : checksum_(file.checksum) {}

    void add(const Value& block);

    /// What has been made since the last call.
    std::string take() { return std::exchange(bytes_, {}); }

private:
    std::string bytes_;
    Hash checksum_;
};

/// Throws an Error, with `name` in it, for a file that is foreign, of another kind, newer or damaged.
StoredFile read_stored(std::string_view bytes, StoredFormat format, const std::string& name);

/// Whether a file begins as one of this kind does.
bool is_stored_as(const std::filesystem::path& file, std::string_view kind);

/// Reads no more of a file than that. Throws an Error as `read_stored` does, or if it has none.
Value read_first_block(const std::filesystem::path& file, StoredFormat format);

/// For a file of one block. It throws an Error as `read_stored` does, or if it is cut short.
Value stored_value_in(std::string_view bytes, StoredFormat format, const std::string& name);
std::string stored_bytes_of(const Value& value, StoredFormat format);

/// The same on disk. Nothing if there is no such file.
std::optional<Value> read_stored_value(const std::filesystem::path& file, StoredFormat format);
void write_stored_value(const std::filesystem::path& file, StoredFormat format, const Value& value);

} // namespace tickyard
