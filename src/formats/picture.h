// PNG, JPEG and Aseprite files, told apart by their first bytes.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <array>
#include <string_view>

namespace tickyard {

inline constexpr std::array<std::string_view, 5> picture_endings{".png", ".jpg", ".jpeg", ".aseprite", ".ase"};

bool has_picture_ending(std::string_view name);

bool is_jpeg(std::string_view bytes);

/// Up to 8192 pixels a side. An Aseprite file gives its first frame, and a photograph is turned as its camera says.
/// Throws an Error that says what is wrong.
Image decode_picture(std::string_view bytes);

/// The size in pixels, which is in the first 24 bytes of any but a JPEG. It throws as `decode_picture` does.
Vec2 picture_size(std::string_view bytes);

/// Of some thousands of its pixels, from 0 to 1.
Vec3 mean_colour(const Image& image);

/// The bytes that so many pixels take.
inline std::uint64_t picture_memory(Vec2 size) {
    return 4 * static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
}

} // namespace tickyard
