// What the readers of other tools' files share.
#pragma once

#include "core/files.h"

namespace tickyard {

/// As UTF-8. Throws an Error that names the file if it is missing, or is not text.
std::string read_text_file(Files& files, const std::string& path);

/// The hint for a mistake at the offset `fault`. It is `advice`, unless the text shows a likelier cause.
std::string syntax_hint(std::string_view text, std::size_t fault, std::string_view advice);

/// The path from the game's folder of one that is written in `file`. The empty path stays empty.
std::string path_beside(std::string_view file, std::string_view path);

/// Whether such a path stays inside the game's folder.
bool is_within_game(std::string_view path);

enum class Compression : std::uint8_t { zlib, gzip, zstd };

/// Nothing if it is damaged, or does not come to exactly `size` bytes.
std::optional<std::string> decompress(std::string_view bytes, Compression method, std::size_t size);

} // namespace tickyard
