#include "formats/zip.h"

#include "core/source_text.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/format.h>
#include <unzip.h>

#include <algorithm>
#include <array>
#include <memory>

namespace tickyard {
namespace {

/// What minizip reads in place of a file.
struct ZipSource {
    std::string_view bytes;
    std::uint64_t place = 0;

    static ZipSource& of(voidpf stream) { return *static_cast<ZipSource*>(stream); }

    zlib_filefunc64_def callbacks() {
        return {.zopen64_file = [](voidpf self, const void*, int) { return self; },
                .zread_file = [](voidpf, voidpf stream, void* into, uLong size) { return of(stream).read(into, size); },
                .ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T { return of(stream).place; },
                .zseek64_file = [](voidpf, voidpf stream, ZPOS64_T by, int from) { return of(stream).seek(by, from); },
                .zclose_file = [](voidpf, voidpf) { return 0; },
                .zerror_file = [](voidpf, voidpf) { return 0; },
                .opaque = this};
    }

    uLong read(void* into, uLong size) {
        const std::size_t count = bytes.copy(static_cast<char*>(into), size, static_cast<std::size_t>(place));
        place += count;
        return static_cast<uLong>(count);
    }

    long seek(std::uint64_t by, int from) {
        const std::uint64_t to =
            by + (from == ZLIB_FILEFUNC_SEEK_SET ? 0 : (from == ZLIB_FILEFUNC_SEEK_CUR ? place : bytes.size()));
        place = std::min<std::uint64_t>(to, bytes.size());
        return to == place ? 0 : -1;
    }
};

Error damaged_zip() {
    return Error("this is not a zip, or it is damaged or cut short", "copy it again from where it came from");
}

/// Empty for a folder, and for what Finder adds. Windows PowerShell writes backslashes.
std::string path_in_zip(std::string name) {
    if (!is_utf8(name)) {
        throw Error(fmt::format("the name '{}' in this zip is not UTF-8", printable(name)),
                    "zip it with a program that writes UTF-8 names, or give the file a name in plain letters");
    }
    std::ranges::replace(name, '\\', '/');
    std::vector<std::string_view> parts = split(name, '/');
    std::erase_if(parts, [](std::string_view part) { return part.empty() || part == "."; });
    if (std::ranges::count(parts, "..") > 0) {
        throw Error(fmt::format("the path '{}' leads out of this zip", printable(name)));
    }
    const bool is_wanted =
        !parts.empty() && !name.ends_with('/') && parts.front() != "__MACOSX" && parts.back() != ".DS_Store";
    return is_wanted ? fmt::format("{}", fmt::join(parts, "/")) : "";
}

std::string contents_of(unzFile zip, const unz_file_info64& entry, const std::string& path) {
    if ((entry.flag & 1) != 0) {
        throw Error(fmt::format("{} in this zip has a password", printable(path)), "zip it again without one");
    }
    if (entry.compression_method != 0 && entry.compression_method != Z_DEFLATED) {
        throw Error(fmt::format("{} in this zip is compressed by method {}", printable(path), entry.compression_method),
                    "zip it again with Deflate, which is the usual one");
    }
    if (unzOpenCurrentFile(zip) != UNZ_OK) {
        throw damaged_zip();
    }
    // The size that it claims is not believed until so much has come.
    std::string bytes;
    std::array<char, 1 << 14> piece{};
    for (int count = 0; (count = unzReadCurrentFile(zip, piece.data(), piece.size())) > 0;) {
        bytes.append(piece.data(), static_cast<std::size_t>(count));
    }
    if (unzCloseCurrentFile(zip) != UNZ_OK || bytes.size() != entry.uncompressed_size) {
        throw damaged_zip();
    }
    return bytes;
}

Unzipped without_top_folder(std::map<std::string, std::string> files) {
    const std::string top = files.empty() ? "" : files.begin()->first.substr(0, files.begin()->first.find('/') + 1);
    if (top.empty() || !files.rbegin()->first.starts_with(top)) {
        return {"", std::move(files)};
    }
    Unzipped inner{top.substr(0, top.size() - 1)};
    for (auto& [path, bytes] : files) {
        inner.files[path.substr(top.size())] = std::move(bytes);
    }
    return inner;
}

} // namespace

Unzipped unzipped(std::string_view bytes) {
    ZipSource source{bytes};
    zlib_filefunc64_def callbacks = source.callbacks();
    const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen2_64("", &callbacks), unzClose);
    if (!zip) {
        throw damaged_zip();
    }
    std::map<std::string, std::string> files;
    std::size_t entries = 0;
    std::uint64_t room = most_unzipped_bytes;
    for (int step = unzGoToFirstFile(zip.get()); step != UNZ_END_OF_LIST_OF_FILE; step = unzGoToNextFile(zip.get())) {
        unz_file_info64 entry{};
        std::array<char, 1024> name{};
        if (step != UNZ_OK ||
            unzGetCurrentFileInfo64(zip.get(), &entry, name.data(), name.size(), nullptr, 0, nullptr, 0) != UNZ_OK ||
            entry.size_filename >= name.size()) {
            throw damaged_zip();
        }
        if (++entries > most_zip_entries || entry.uncompressed_size > room) {
            throw Error(fmt::format("a zip may hold {} files and {} MB, and this has more", most_zip_entries,
                                    most_unzipped_bytes >> 20));
        }
        if (const std::string path = path_in_zip(name.data()); !path.empty()) {
            room -= entry.uncompressed_size;
            files[path] = contents_of(zip.get(), entry, path);
        }
    }
    return without_top_folder(std::move(files));
}

} // namespace tickyard
