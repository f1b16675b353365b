#include "core/outputs.h"

#include "core/disk.h"
#include "core/os/os.h"
#include "core/stored_file.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>
#include <sstream>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

bool is_sealed_file(const fs::path& file, std::string_view purpose) {
    try {
        return is_sealed(read_file(file), purpose);
    } catch (const Error&) {
        return false; // too large to be ours, or not ours to read
    }
}

bool has_own_name_seal(const fs::path& file) {
    return is_sealed_file(file, file.filename().string());
}

constexpr std::size_t longest_heading = 1 << 20;

/// CSV has no room for a seal, so a trace is known by its form: our heading, which a spreadsheet would have saved with
/// CRLF.
bool is_trace(const fs::path& file) {
    const std::string head = read_head(file, longest_heading);
    const std::size_t heading_end = head.find('\n');
    return (head.starts_with("frame,") || head.starts_with("frame\n")) &&
           (heading_end == std::string::npos || head[heading_end - 1] != '\r');
}

bool is_earlier_output(const fs::path& file, OutputKind kind) {
    switch (kind) {
    case OutputKind::trace:
        return is_trace(file);
    case OutputKind::save:
    case OutputKind::replay:
    case OutputKind::grid:
        return is_stored_as(file, name_of(kind));
    default:
        return is_sealed_file(file, name_of(kind));
    }
}

} // namespace

void check_columns_of(const fs::path& trace, FunctionRef<bool(std::string_view)> is_probe) {
    std::error_code ignored;
    const std::string head = fs::is_regular_file(trace, ignored) ? read_head(trace, longest_heading) : "";
    std::istringstream heading(head.substr(0, head.find('\n')));
    for (std::string column; std::getline(heading, column, ',');) {
        if (column != "frame" && column != "hash" && column.find('.') == std::string::npos && !is_probe(column)) {
            throw Error(fmt::format("{} would be overwritten, and its column '{}' is no probe of this game",
                                    display_path(trace), column),
                        "choose another name, or delete it first");
        }
    }
}

void write_sealed(const fs::path& file, OutputKind kind, std::string bytes) {
    write_file(file, sealed(std::move(bytes), name_of(kind)));
}

void write_sealed_in_pieces(const fs::path& file, OutputKind kind, Producer produce) {
    std::string seal = seal_of(produce, name_of(kind));
    const fs::path unfinished = fmt::format("{}.tickyard.{}.tmp", file.string(), os::process_id());
    {
        OutputFile output(unfinished);
        produce([&](std::string_view bytes) {
            output.write(seal.empty() ? bytes
                                      : std::string(bytes).replace(bytes.find(blank_seal), blank_seal.size(), seal));
            seal.clear();
        });
        output.flush();
    }
    if (const std::error_code error = os::rename_over(unfinished, file)) {
        throw Error(fmt::format("cannot write {}: {}", display_path(file), error.message()));
    }
}

void Outputs::protect(std::span<const FileStamp> files) {
    std::ranges::transform(files, std::back_inserter(used_), &FileStamp::path);
}

bool Outputs::is_used(const fs::path& file) const {
    return std::ranges::any_of(used_, [&](const fs::path& each) { return is_same_file(each, file); });
}

void Outputs::check(const fs::path& file, OutputKind kind) const {
    if (is_used(file)) {
        throw Error(fmt::format("{} is one of this run's own files, and would be overwritten", display_path(file)),
                    "give the output another name");
    }
    // A pipe, a device and an empty file hold nothing to lose.
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored) && !is_earlier_output(file, kind)) {
        throw Error(fmt::format("{} would be overwritten, and it is not a {} just as Tickyard wrote it",
                                display_path(file), name_of(kind)),
                    "give the output another name, or delete that file first");
    }
}

void Outputs::claim(const fs::path& file, OutputKind kind) {
    if (!file.empty()) {
        check(file, kind);
        protect(file);
    }
}

fs::path Outputs::claim_like(const fs::path& wanted, FunctionRef<bool(const fs::path&)> is_ours) {
    for (int number = 1;; ++number) {
        const std::string suffix = number > 1 ? fmt::format("-{}", number) : "";
        fs::path file = wanted.parent_path() / (wanted.stem().string() + suffix + wanted.extension().string());
        std::error_code ignored;
        const fs::file_status status = fs::symlink_status(file, ignored);
        if (!is_used(file) && (!fs::exists(status) || (fs::is_regular_file(status) && is_ours(file)))) {
            protect(file);
            return file;
        }
    }
}

fs::path Outputs::write_like(const fs::path& wanted, std::string bytes) {
    fs::path file = claim_like(wanted, [](const fs::path& each) { return has_own_name_seal(each); });
    write_file(file, sealed(std::move(bytes), file.filename().string()));
    return file;
}

void Outputs::remove_if_ours(const fs::path& file) const {
    std::error_code ignored;
    if (fs::is_regular_file(fs::symlink_status(file, ignored)) && !is_used(file) && has_own_name_seal(file)) {
        fs::remove(file, ignored);
    }
}

} // namespace tickyard
