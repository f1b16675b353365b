#pragma once

#include "core/diagnostics.h"
#include "core/files.h"
#include "tickyard/core/value.h"

namespace tickyard {

/// What a game keeps between runs, a script's `saved`, and its file. Several windows may share the file: each writes
/// only what its own ticks have changed, and takes in the rest.
class PersistentData {
public:
    /// A file that cannot be read is put aside under another name, with a warning.
    PersistentData(std::filesystem::path file, Diagnostics& diagnostics);

    const std::filesystem::path& file() const { return file_; }

    /// Null for nothing.
    const Value& value() const { return value_; }

    /// Takes in what a tick has changed.
    void change(const Value& before, const Value& after);

    bool has_unwritten_changes() const { return value_ != on_disk_; }

    /// Reads what other windows have written, and writes what this one has changed. Throws an Error if it cannot.
    void sync(Diagnostics& diagnostics);

private:
    std::filesystem::path file_;
    Value value_;
    /// The file, as it was last read or written.
    Value on_disk_;
    FileStamp stamp_;
};

/// A three-way merge of tables, entry by entry. Where both sides have changed one value, `ours` wins.
Value merged(const Value& base, const Value& ours, const Value& theirs);

} // namespace tickyard
