// Fonts: which glyphs a text needs, where they go, and what they look like. Lengths are in ems, which are multiples of
// the text's size. They come from whole numbers by + - * / alone, so a tick may depend on them.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tickyard {

struct Font;

struct Glyph {
    /// Set by `shape_line`.
    const Font* font = nullptr;
    std::uint32_t id = 0;
    /// The first byte of the characters that it stands for.
    std::size_t cluster = 0;
    /// How far it moves the pen.
    float advance = 0;
    /// From the pen, with y down.
    Vec2 offset;
};

struct GlyphPicture {
    /// White, unless the font has colours of its own. It is empty for a space.
    Image image;
    /// From the pen, on the baseline, to its top left, in pixels.
    Vec2 corner;
};

/// A part of a line that has one font, one script and one direction.
struct TextRun {
    std::string_view line;
    std::size_t start = 0;
    std::size_t end = 0;
    bool right_to_left = false;
};

/// What each format does in its own way. Any thread may call it.
class Typeface {
public:
    virtual ~Typeface() = default;

    virtual bool has(char32_t character) const = 0;

    /// Adds the run's glyphs, from left to right.
    virtual void shape(const TextRun& run, std::vector<Glyph>& glyphs) const = 0;

    /// At so many pixels to the em. One that is over `largest_glyph` pixels wide or tall is empty.
    virtual GlyphPicture picture(std::uint32_t glyph, int pixels) const = 0;
};

inline constexpr int largest_glyph = 1800;

struct Font {
    std::unique_ptr<const Typeface> face;
    /// From one baseline to the next.
    float line_height = 1.25f;
    /// Above the baseline, the middle of a capital.
    float middle = 0.36f;
    /// The size at which one of its own pixels is one unit; 0 if it has no pixels.
    int pixel_size = 0;
    /// It has hard edges, which are never blurred.
    bool crisp = false;
};

/// Gives the bytes of a file whose path starts from the font's own folder, or throws an Error.
using SideFileReader = std::function<std::string(std::string_view path)>;

/// By its name's ending. Each of these throws an Error that says what is wrong.
Font read_font(std::string_view name, std::string bytes, const SideFileReader& read_side_file);

/// TrueType or OpenType. Unless it is `kerned`, it has no kerning and no optional ligatures.
Font read_outline_font(std::string bytes, bool kerned = true);

/// AngelCode's BMFont, as text, XML or binary.
Font read_bitmap_font(std::string_view bytes, const SideFileReader& read_side_file);

/// The glyphs of one line of UTF-8, from left to right. Those that `font` lacks come from `fallback`.
std::vector<Glyph> shape_line(std::string_view line, const Font& font, const Font& fallback);

/// Whether a character needs no glyph: a space, a control, a joiner or a variation selector.
bool is_invisible(char32_t character);

} // namespace tickyard
