// Targets for the decoders of pictures, sounds and fonts.
#include "assets/recording.h"
#include "core/disk.h"
#include "core/png.h"
#include "formats/heightmap.h"
#include "fuzz/exercise.h"
#include "fuzz/target.h"
#include "support/made_fonts.h"
#include "ui/font.h"

namespace tickyard::fuzz {
namespace {

std::vector<std::string> picture_seeds(int /*ticks*/) {
    const std::string png = encode_png({2, 2, std::vector<std::uint8_t>(16, 200)});
    return {input_of(0, png), input_of(0, with_png_comment(png, "a comment"))};
}

bool run_picture(std::size_t /*choice*/, std::string_view bytes) {
    try {
        require(decode_png(bytes).pixels.size() == png_memory(bytes), "a picture has the size that was counted");
        const Heightmap map = read_heightmap(bytes);
        require(std::ssize(map.samples) == std::ptrdiff_t{map.width} * map.height, "a heightmap has all its samples");
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string> sound_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    seeds.reserve(sound_endings.size());
    for (const std::string_view ending : sound_endings) {
        seeds.push_back(input_of(0, read_file(TICKYARD_SOURCE "/tests/fixtures/tone" + std::string(ending))));
    }
    return seeds;
}

bool run_sound(std::size_t /*choice*/, std::string_view bytes) {
    std::optional<Recording> recording;
    try {
        recording.emplace(std::string(bytes));
    } catch (const Error&) {
        return false;
    }
    // Decoding waits until the sound is played, when an Error could no longer be reported.
    const Clip& clip = *recording->clip();
    require(clip.rate > 0 && (clip.channels == 1 || clip.channels == 2), "the mixer can play a clip");
    return true;
}

/// The first byte is odd for a BMFont.
std::vector<std::string> font_seeds(int /*ticks*/) {
    return {input_of(0, testing::staircase_font()), input_of(1, testing::text_bmfont), input_of(1, testing::xml_bmfont),
            input_of(1, testing::binary_bmfont()), input_of(0, built_in_font())};
}

bool run_font(std::size_t choice, std::string_view bytes) {
    Font font;
    try {
        font = read_font(choice % 2 == 0 ? "a.ttf" : "a.fnt", std::string(bytes),
                         [](std::string_view) { return testing::bmfont_page(); });
    } catch (const Error&) {
        return false;
    }
    // A font is mostly read as its letters are needed, when an Error could no longer be reported.
    for (const std::string_view line : break_lines("AVA HOSe office e\u0301 سلام 12 שלום あの", 10, 60, &font)) {
        require(std::isfinite(text_width(line, 10, &font)), "a line has a width");
        for (const Glyph& glyph : glyphs_of(line, &font)) {
            const Image image = glyph.font->face->picture(glyph.id, 12).image;
            require(std::ssize(image.pixels) == std::ptrdiff_t{4} * image.width * image.height,
                    "a glyph has all its pixels");
        }
    }
    return true;
}

} // namespace

const Target picture_target{"picture", Form::bytes, picture_seeds, run_picture};
const Target sound_target{"sound", Form::bytes, sound_seeds, run_sound};
const Target font_target{"font", Form::bytes, font_seeds, run_font};

} // namespace tickyard::fuzz
