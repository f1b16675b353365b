// The one rule for where commands write: a file is replaced or deleted only if Tickyard wrote it for the same purpose,
// nobody has touched it since, and the command does not read it.
#pragma once

#include "core/files.h"
#include "core/seal.h"

#include <array>
#include <span>

namespace tickyard {

/// What a user can name a file for.
enum class OutputKind : std::uint8_t { picture, page, model, report, trace, save, replay, grid, program };

constexpr std::array<std::string_view, 9> names_of(OutputKind /*unused*/) {
    return {"picture", "page", "model", "report", "trace", "save", "replay", "grid", "program"};
}

/// Writes a picture, a page, a model, a report or a program, with the seal that lets a later run replace it.
void write_sealed(const std::filesystem::path& file, OutputKind kind, std::string bytes);

/// The same for a file that is too large to hold. `produce` is called twice, and must give the same bytes.
void write_sealed_in_pieces(const std::filesystem::path& file, OutputKind kind, Producer produce);

/// Throws an Error if a trace that is in the way has a column that somebody may have added: one that is no path, and
/// that `is_probe` does not know.
void check_columns_of(const std::filesystem::path& trace, FunctionRef<bool(std::string_view)> is_probe);

/// The files that one command reads and writes.
class Outputs {
public:
    /// No output may replace it.
    void protect(const std::filesystem::path& file) { used_.push_back(file); }
    void protect(std::span<const FileStamp> files);

    /// For a file that the user named. Throws an Error if writing there would lose anything.
    void check(const std::filesystem::path& file, OutputKind kind) const;

    /// The same, and no later output may replace it. An empty path is no output.
    void claim(const std::filesystem::path& file, OutputKind kind);

    /// For a file that we name: claims the first of `NAME`, `NAME-2`, `NAME-3`... that is free or `is_ours`.
    std::filesystem::path claim_like(const std::filesystem::path& wanted,
                                     FunctionRef<bool(const std::filesystem::path&)> is_ours);

    /// Writes under such a name, and returns it. The name is part of the seal, so a renamed file is its user's.
    std::filesystem::path write_like(const std::filesystem::path& wanted, std::string bytes);

    /// Deletes a file that `write_like` wrote in an earlier run, unless it has been touched or is in use.
    void remove_if_ours(const std::filesystem::path& file) const;

private:
    bool is_used(const std::filesystem::path& file) const;

    std::vector<std::filesystem::path> used_;
};

} // namespace tickyard
