#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <string>
#include <string_view>

namespace tickyard {

/// Any bit depth or palette, up to 8192 pixels a side. Throws an Error that says what is wrong.
Image decode_png(std::string_view bytes);

/// The size in pixels, from the first 24 bytes. It throws as `decode_png` does.
Vec2 png_size(std::string_view bytes);

/// The bytes that its pixels take once decoded. It throws as `png_size` does.
std::uint64_t png_memory(std::string_view bytes);

std::string encode_png(const Image& image);

/// By its signature alone.
bool is_png(std::string_view bytes);

/// Adds a comment straight after the header, and takes away one that is there.
std::string with_png_comment(std::string_view png, std::string_view comment);
std::string without_png_comment(std::string_view png);

} // namespace tickyard
