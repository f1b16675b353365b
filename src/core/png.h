#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <string>
#include <string_view>

namespace tickyard {

/// Any bit depth or palette, up to 8192 pixels a side. Throws an Error that says what is wrong.
Image decode_png(std::string_view bytes);

/// From its first 24 bytes. It throws in the same way.
Vec2 png_size(std::string_view bytes);

/// Of its pixels, once decoded. The same goes for this.
std::uint64_t png_memory(std::string_view bytes);

std::string encode_png(const Image& image);

/// By its signature alone.
bool is_png(std::string_view bytes);

/// Adds a comment straight after the header, and takes away one that is there.
std::string with_png_comment(std::string_view png, std::string_view comment);
std::string without_png_comment(std::string_view png);

} // namespace tickyard
