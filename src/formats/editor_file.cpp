#include "formats/editor_file.h"

#include "core/source_text.h"
#include "core/typing.h"

#include <stb_image.h>
#include <zstd.h>

namespace tickyard {
namespace {

/// What follows the header (RFC 1952). Empty if there is none.
std::string_view gzip_body(std::string_view bytes) {
    const auto skip = [&](std::size_t count) { bytes.remove_prefix(std::min(count, bytes.size())); };
    if (bytes.size() < 18 || !bytes.starts_with("\x1f\x8b\x08")) {
        return {};
    }
    const int flags = static_cast<std::uint8_t>(bytes[3]);
    skip(10);
    if ((flags & 4) != 0) {
        skip(2 + static_cast<std::uint8_t>(bytes[0]) + std::size_t{256} * static_cast<std::uint8_t>(bytes[1]));
    }
    for (const int has_text : {8, 16}) {
        skip((flags & has_text) != 0 ? bytes.find('\0') + 1 : 0);
    }
    skip((flags & 2) != 0 ? 2 : 0);
    return bytes;
}

} // namespace

std::string read_text_file(Files& files, const std::string& path) {
    std::optional<std::string> text = to_utf8(files.need(path));
    if (!text) {
        throw Error({files.display_name(path)}, "this is not a text file in a known encoding",
                    "save it as plain text, in UTF-8");
    }
    // What is kept of it is some times its size, and several levels can name one file.
    files.spend(std::uint64_t{3} * text->size());
    return std::move(*text);
}

std::string syntax_hint(std::string_view text, std::size_t fault, std::string_view advice) {
    constexpr std::size_t reach = 12;
    const std::string_view around = text.substr(std::min(fault - std::min(fault, reach), text.size()), 2 * reach);
    if (text.find("<<<<<<<") != std::string::npos) {
        return "it has a merge conflict in it";
    }
    if (!is_utf8(text)) {
        return encoding_error({}).hint();
    }
    const std::string cause = typing_hint(around);
    return cause.empty() ? std::string(advice) : cause;
}

std::string path_beside(std::string_view file, std::string_view path) {
    if (path.empty() || path.substr(1).starts_with(':')) {
        return std::string(path);
    }
    return (typed_path(file).parent_path() / typed_path(path)).lexically_normal().generic_string();
}

bool is_within_game(std::string_view path) {
    return !path.empty() && !path.starts_with("../") && !path.starts_with('/') && path.find(':') == std::string::npos;
}

std::optional<std::string> decompress(std::string_view bytes, Compression method, std::size_t size) {
    std::string plain(size, '\0');
    if (method == Compression::zstd) {
        const bool whole = ZSTD_decompress(plain.data(), size, bytes.data(), bytes.size()) == size;
        return whole ? std::optional(std::move(plain)) : std::nullopt;
    }
    const auto inflate = method == Compression::gzip ? stbi_zlib_decode_noheader_buffer : stbi_zlib_decode_buffer;
    bytes = method == Compression::gzip ? gzip_body(bytes) : bytes;
    const bool whole = !bytes.empty() && inflate(plain.data(), static_cast<int>(size), bytes.data(),
                                                 static_cast<int>(bytes.size())) == static_cast<int>(size);
    return whole ? std::optional(std::move(plain)) : std::nullopt;
}

} // namespace tickyard
