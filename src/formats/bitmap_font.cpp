// A font whose letters are cut from pictures.
#include "core/png.h"
#include "core/text.h"
#include "formats/bmfont.h"
#include "formats/font.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickyard {
namespace {

constexpr std::size_t most_font_pages = 64;
constexpr std::uint64_t most_font_page_bytes = std::uint64_t{128} << 20;

struct FontPage {
    Image image;
    /// It has no transparency, so its letters are light on black.
    bool opaque = true;
};

class BitmapFace final : public Typeface {
public:
    BitmapFace(BmFont font, std::map<int, FontPage> pages) : font_(std::move(font)), pages_(std::move(pages)) {
        for (const auto& [character, letter] : font_.letters) {
            const auto page = pages_.find(letter.page);
            if (!is_blank(letter) && (page == pages_.end() || letter.x < 0 || letter.y < 0 ||
                                      letter.x >= page->second.image.width || letter.y >= page->second.image.height)) {
                throw Error(fmt::format("its letter {} is not on any of its pages", static_cast<int>(character)),
                            "export the font and its pictures together");
            }
        }
        crisp_ = std::ranges::all_of(std::u32string_view(U"OSaes08あの"), [&](char32_t sample) {
            return !has(sample) || has_hard_edges(font_.letters.at(sample));
        });
    }

    bool has(char32_t character) const override { return font_.letters.contains(character); }

    void shape(const TextRun& run, std::vector<Glyph>& glyphs) const override {
        const auto first = std::ssize(glyphs);
        for (std::string_view rest = run.line.substr(run.start, run.end - run.start); !rest.empty();) {
            const std::size_t cluster = run.end - rest.size();
            const auto found = font_.letters.find(take_character(rest).value_or(U'\ufffd'));
            if (found == font_.letters.end()) {
                continue;
            }
            if (std::ssize(glyphs) > first && !run.right_to_left) {
                const auto kerning = font_.kernings.find({glyphs.back().id, found->first});
                glyphs.back().advance += kerning != font_.kernings.end() ? ems(kerning->second) : 0;
            }
            glyphs.push_back({.id = found->first, .cluster = cluster, .advance = ems(found->second.advance)});
        }
        if (run.right_to_left) {
            std::reverse(glyphs.begin() + first, glyphs.end());
        }
    }

    GlyphPicture picture(std::uint32_t glyph, int pixels) const override {
        const BmFont::Letter& letter = font_.letters.at(glyph);
        const float scale = ems(pixels);
        const auto scaled = [scale](int length) { return std::round(static_cast<float>(length) * scale); };
        const Vec2 corner{scaled(letter.left), scaled(letter.top - font_.base)};
        Image image{static_cast<int>(scaled(letter.left + letter.width) - corner.x),
                    static_cast<int>(scaled(letter.top - font_.base + letter.height) - corner.y)};
        if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > largest_glyph) {
            return {};
        }
        const auto source = [](int at, int length, int of) {
            return (static_cast<float>(at) + 0.5f) * static_cast<float>(of) / static_cast<float>(length);
        };
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                const Vec2 at{source(x, image.width, letter.width), source(y, image.height, letter.height)};
                const Texel colour = crisp_ ? texel(letter, static_cast<int>(at.x), static_cast<int>(at.y))
                                            : filtered(letter, at, std::clamp(1 / scale, 1.0f, 8.0f));
                image.pixels.insert(image.pixels.end(), colour.begin(), colour.end());
            }
        }
        return {std::move(image), corner};
    }

    /// All of a font but its face.
    Font metrics() const {
        const BmFont::Letter capital = has(U'H') ? font_.letters.at(U'H') : BmFont::Letter{.height = font_.line_height};
        return {.line_height = ems(font_.line_height),
                .middle = ems(font_.base - capital.top) - ems(capital.height) / 2,
                .pixel_size = font_.size,
                .crisp = crisp_};
    }

private:
    using Texel = std::array<std::uint8_t, 4>;

    static bool is_blank(const BmFont::Letter& letter) { return letter.width <= 0 || letter.height <= 0; }

    float ems(int length) const { return static_cast<float>(length) / static_cast<float>(font_.size); }

    /// Clear beyond the letter's own rectangle.
    Texel texel(const BmFont::Letter& letter, int x, int y) const {
        const FontPage& page = pages_.at(letter.page);
        if (x < 0 || y < 0 || x >= std::min(letter.width, page.image.width - letter.x) ||
            y >= std::min(letter.height, page.image.height - letter.y)) {
            return {};
        }
        const std::uint8_t* at =
            &page.image.pixels[4 * static_cast<std::size_t>((letter.y + y) * page.image.width + letter.x + x)];
        constexpr std::array channels{4, 2, 1, 8};
        if (const auto part = std::ranges::find(channels, letter.channel) - channels.begin();
            font_.packed && part < 4) {
            return {255, 255, 255, at[part]};
        }
        return page.opaque ? Texel{255, 255, 255, std::max({at[0], at[1], at[2]})} : Texel{at[0], at[1], at[2], at[3]};
    }

    /// A tent filter that reaches so many texels each way. Colours count by their alpha.
    Texel filtered(const BmFont::Letter& letter, Vec2 at, float reach) const {
        const auto weight = [reach](int place, float middle) {
            return std::max(1 - std::abs(static_cast<float>(place) + 0.5f - middle) / reach, 0.0f);
        };
        std::array<float, 4> sum{};
        float total = 0;
        for (int y = static_cast<int>(at.y - reach) - 1; y <= static_cast<int>(at.y + reach); ++y) {
            for (int x = static_cast<int>(at.x - reach) - 1; x <= static_cast<int>(at.x + reach); ++x) {
                const float share = weight(x, at.x) * weight(y, at.y);
                const Texel each = share > 0 ? texel(letter, x, y) : Texel{};
                for (std::size_t part = 0; part < 4; ++part) {
                    sum[part] += share * static_cast<float>(each[3] * (part < 3 ? each[part] : 1));
                }
                total += share;
            }
        }
        const auto byte = [](float part, float whole) {
            return static_cast<std::uint8_t>(whole > 0 ? std::round(part / whole) : 255);
        };
        return {byte(sum[0], sum[3]), byte(sum[1], sum[3]), byte(sum[2], sum[3]), byte(sum[3], total)};
    }

    bool has_hard_edges(const BmFont::Letter& letter) const {
        for (int y = 0; y < std::min(letter.height, 256); ++y) {
            for (int x = 0; x < std::min(letter.width, 256); ++x) {
                if (const int alpha = texel(letter, x, y)[3]; alpha != 0 && alpha != 255) {
                    return false;
                }
            }
        }
        return true;
    }

    BmFont font_;
    std::map<int, FontPage> pages_;
    bool crisp_ = false;
};

std::map<int, FontPage> read_font_pages(const BmFont& font, const SideFileReader& read_side_file) {
    if (font.pages.size() > most_font_pages) {
        throw Error(fmt::format("the font has more than {} pages", most_font_pages));
    }
    std::map<int, FontPage> pages;
    std::uint64_t memory = 0;
    for (const auto& [id, file] : font.pages) {
        try {
            const std::string bytes = read_side_file(file);
            if (!is_png(bytes)) {
                throw Error("it is not a PNG", "export the font with PNG textures");
            }
            memory += png_memory(bytes);
            if (memory > most_font_page_bytes) {
                throw Error("the pages together have more than 32 million pixels");
            }
            FontPage& page = pages[id] = {decode_png(bytes)};
            for (std::size_t alpha = 3; alpha < page.image.pixels.size() && page.opaque; alpha += 4) {
                page.opaque = page.image.pixels[alpha] == 255;
            }
        } catch (const Error& error) {
            throw Error(fmt::format("its page '{}': {}", printable(file, 200), error.what()), error.hint());
        }
    }
    return pages;
}

} // namespace

Font read_bitmap_font(std::string_view bytes, const SideFileReader& read_side_file) {
    BmFont description = read_bmfont(bytes);
    std::map<int, FontPage> pages = read_font_pages(description, read_side_file);
    auto face = std::make_unique<BitmapFace>(std::move(description), std::move(pages));
    Font font = face->metrics();
    font.face = std::move(face);
    return font;
}

} // namespace tickyard
