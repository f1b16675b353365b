#include "core/disk.h"

#include "core/os/os.h"
#include "core/platform.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <optional>
#include <vector>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

Error failure(std::string_view verb, const fs::path& path, int code = errno) {
    const bool maybe_open = on_windows && (code == EBUSY || code == EACCES);
    return Error(fmt::format("cannot {} {}: {}", verb, display_path(path), std::generic_category().message(code)),
                 maybe_open ? "another program may have it open, or it may be running" : "");
}

/// A file that is being written is called `NAME.tickyard.PROCESS.tmp`.
constexpr std::string_view temporary_mark = ".tickyard";

void remove_abandoned_temporaries(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(folder / ".", ignored)) {
        if (file.extension() != ".tmp" || file.stem().stem().extension() != temporary_mark) {
            continue;
        }
        const std::optional<std::int64_t> writer = parse_whole(file.stem().extension().string().substr(1));
        if (writer > 0 && !os::is_running(*writer)) {
            fs::remove(file, ignored);
        }
    }
}

/// MinGW's C++ library takes `\\server\share` for `\server\share`, which is on the current drive.
bool is_on_network(const fs::path& path) {
    return on_windows && path.string().find_first_not_of("/\\") == 2 && path.has_root_directory();
}

/// Windows gives misleading causes for these, and for a colon it writes a hidden part of another file.
void check_name(const fs::path& path) {
    // That prefix asks for a name to be taken as it is.
    if (!on_windows || path.string().starts_with(R"(\\?\)")) {
        return;
    }
    const auto refuse = [&](const std::string& why) {
        throw Error(fmt::format("cannot write {}: {}", display_path(path), why));
    };
    if (std::error_code ignored; path.has_root_name() && !fs::exists(path.root_name() / "\\", ignored)) {
        refuse("there is no drive " + path.root_name().string());
    }
    for (const fs::path& part : path.relative_path()) {
        const std::string name = part.string();
        if (const std::size_t at = name.find_first_of(R"(<>:"|?*)"); at != std::string::npos) {
            refuse(fmt::format("Windows allows no {} in a name", name[at]));
        }
        const std::string stem = lower_case(name.substr(0, name.find('.')));
        const bool is_port =
            stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] > '0' && stem[3] <= '9';
        // By itself, NUL is meant as the device.
        if ((is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") &&
            lower_case(path.string()) != "nul") {
            refuse(fmt::format("Windows keeps the name '{}' for a device", stem));
        }
    }
}

bool holds(const fs::path& file, std::string_view bytes) {
    std::error_code ignored;
    return fs::exists(file, ignored) ? read_head(file, bytes.size() + 1) == bytes : bytes.empty();
}

bool write_beside(const fs::path& path, std::string_view bytes, std::optional<std::string_view> expected) {
    std::error_code error;
    // A link stays a link.
    const fs::path real = os::real_path(path);
    const fs::path target = real.empty() ? path : real;
    const fs::path temporary = fmt::format("{}{}.{}.tmp", target.string(), temporary_mark, os::process_id());
    remove_abandoned_temporaries(target.parent_path());
    try {
        OutputFile file(temporary);
        if (const fs::file_status old = fs::status(target, error); fs::exists(old)) {
            fs::permissions(temporary, old.permissions(), error);
        }
        file.write(bytes);
        file.sync();
    } catch (const Error&) {
        const int code = errno;
        fs::remove(temporary, error);
        throw failure("write", path, code);
    }
    // As late as it can be, since the wait for the disk was long enough for another program to save.
    if (expected && !holds(target, *expected)) {
        fs::remove(temporary, error);
        return false;
    }
    if (const int code = os::rename_over(temporary, target).value(); code != 0) {
        fs::remove(temporary, error);
        throw failure("write", path, code);
    }
    return true;
}

} // namespace

std::string read_file(const fs::path& path) {
    const std::unique_ptr<std::FILE, FileCloser> file(os::open_file(path, os::Access::read));
    if (!file) {
        throw failure("read", path);
    }
    const auto check_size = [&](std::uintmax_t size) {
        if (size > largest_file) {
            throw Error(fmt::format("{} is larger than 256 MB", display_path(path)));
        }
    };
    std::string bytes;
    // A pipe has no size.
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        check_size(size);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::vector<char> block(std::size_t{1} << 16);
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) {
            throw failure("read", path);
        }
        check_size(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string read_part(const fs::path& path, std::uint64_t offset, std::size_t size) {
    const std::unique_ptr<std::FILE, FileCloser> file(os::open_file(path, os::Access::read));
    std::string bytes(size, '\0');
    const bool is_there = file && (offset == 0 || std::fseek(file.get(), static_cast<long>(offset), SEEK_SET) == 0);
    bytes.resize(is_there ? std::fread(bytes.data(), 1, size, file.get()) : 0);
    if (!is_there || std::ferror(file.get()) != 0) {
        throw failure("read", path);
    }
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    check_name(path);
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
        // A pipe or a device must be written to, not replaced.
        OutputFile file(path);
        file.write(bytes);
        file.flush();
        return;
    }
    write_beside(path, bytes, std::nullopt);
}

bool replace_file(const fs::path& path, std::string_view expected, std::string_view bytes) {
    return write_beside(path, bytes, expected);
}

bool is_writable(const fs::path& path) {
    std::error_code ignored;
    const fs::path full = resolved_path(path);
    const fs::perms writers = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    return (fs::status(full, ignored).permissions() & writers) != fs::perms::none && os::may_write(full) &&
           (fs::is_directory(full, ignored) || os::may_write(full.parent_path()));
}

fs::path normal_path(const fs::path& path) {
    return fs::path(is_on_network(path) ? "\\" : "").concat(path.lexically_normal().native());
}

fs::path full_path(const fs::path& path) {
    std::error_code ignored;
    return normal_path(is_on_network(path) ? path : fs::absolute(path.empty() ? "." : path, ignored));
}

fs::path resolved_path(const fs::path& path) {
    if (fs::path real = os::real_path(path); !real.empty()) {
        return real;
    }
    const fs::path full = full_path(path);
    return full.has_relative_path() ? resolved_path(full.parent_path()) / full.filename() : full;
}

std::string display_path(const fs::path& path) {
    std::string given = (is_on_network(path) ? "/" : "") + path.lexically_normal().generic_string();
    if (!path.has_root_directory()) {
        return given;
    }
    std::error_code ignored;
    std::string relative = path.lexically_normal().lexically_relative(fs::current_path(ignored)).generic_string();
    return relative.empty() || relative.starts_with("..") ? given : relative;
}

OutputFile::OutputFile(fs::path path, Mode mode) : path_(std::move(path)) {
    check_name(path_);
    std::error_code ignored; // opening reports it
    fs::create_directories(path_.parent_path(), ignored);
    file_.reset(os::open_file(path_, mode == Mode::append ? os::Access::append : os::Access::write));
    if (!file_) {
        throw failure("write", path_);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        throw failure("write", path_);
    }
}

void OutputFile::flush() {
    if (std::fflush(file_.get()) != 0) {
        throw failure("write", path_);
    }
}

void OutputFile::sync() {
    flush();
    if (!os::sync_file(file_.get())) {
        throw failure("write", path_);
    }
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    if (a.empty() || b.empty() || !fs::exists(a, ignored)) {
        return !a.empty() && !b.empty() && resolved_path(a) == resolved_path(b);
    }
    return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
}

} // namespace tickyard
