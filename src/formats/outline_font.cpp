// TrueType and OpenType. HarfBuzz alone reads the file, since it checks every offset and stb_truetype checks none.
// stb only fills the outlines that HarfBuzz hands over.
#include "formats/font.h"

#include "tickyard/core/error.h"

#include <hb.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <set>

namespace tickyard {
namespace {

constexpr std::size_t largest_font_file = std::size_t{64} << 20;
constexpr std::size_t most_outline_points = 10'000;

template <auto Destroy>
struct Destroyer {
    void operator()(auto* handle) const { Destroy(handle); }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<Handle, Destroyer<Destroy>>;

/// In the font's own units, with y up.
using GlyphOutline = std::vector<stbtt_vertex>;

/// It takes the numbers in HarfBuzz's order: the control points, and then the end.
void add_vertex(void* outline, int type, std::initializer_list<float> numbers) {
    std::array<stbtt_vertex_type, 6> whole{};
    std::ranges::transform(numbers, whole.begin(), [](float number) {
        return static_cast<stbtt_vertex_type>(number > -32000 ? std::floor(std::min(number, 32000.0f)) : -32000);
    });
    const std::size_t end = numbers.size() - 2;
    // A cubic's second control point; for the others, a point that is on the outline anyway.
    const std::size_t second = std::min<std::size_t>(end, 2);
    static_cast<GlyphOutline*>(outline)->push_back({whole[end], whole[end + 1], whole[0], whole[1], whole[second],
                                                    whole[second + 1], static_cast<unsigned char>(type), 0});
}

hb_draw_funcs_t* outline_pen() {
    static const auto pen = [] {
        Owned<hb_draw_funcs_t, hb_draw_funcs_destroy> made(hb_draw_funcs_create());
        hb_draw_funcs_set_move_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* to, hb_draw_state_t*, float x, float y, void*) {
                add_vertex(to, STBTT_vmove, {x, y});
            },
            nullptr, nullptr);
        hb_draw_funcs_set_line_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* to, hb_draw_state_t*, float x, float y, void*) {
                add_vertex(to, STBTT_vline, {x, y});
            },
            nullptr, nullptr);
        hb_draw_funcs_set_quadratic_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* to, hb_draw_state_t*, float cx, float cy, float x, float y, void*) {
                add_vertex(to, STBTT_vcurve, {cx, cy, x, y});
            },
            nullptr, nullptr);
        hb_draw_funcs_set_cubic_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* to, hb_draw_state_t*, float ax, float ay, float bx, float by, float x, float y,
               void*) { add_vertex(to, STBTT_vcubic, {ax, ay, bx, by, x, y}); },
            nullptr, nullptr);
        return made;
    }();
    return pen.get();
}

/// Of its points, those that steer curves included.
Bounds extent_of(const GlyphOutline& outline) {
    const auto point = [](int x, int y) { return Vec3{static_cast<float>(x), static_cast<float>(y), 0}; };
    Bounds box{point(outline.front().x, outline.front().y), point(outline.front().x, outline.front().y)};
    for (const stbtt_vertex& each : outline) {
        box.add(point(each.x, each.y));
        box.add(point(each.cx, each.cy));
        box.add(point(each.cx1, each.cy1));
    }
    return box;
}

class OutlineFace final : public Typeface {
public:
    OutlineFace(std::string bytes, bool kerned) : bytes_(std::move(bytes)), kerned_(kerned) {
        const Owned<hb_blob_t, hb_blob_destroy> blob(hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                                                    HB_MEMORY_MODE_READONLY, nullptr, nullptr));
        const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
        const auto has_table = [&](const char* tag) {
            const Owned<hb_blob_t, hb_blob_destroy> table(
                hb_face_reference_table(face.get(), hb_tag_from_string(tag, 4)));
            return hb_blob_get_length(table.get()) > 0;
        };
        if (hb_face_get_glyph_count(face.get()) == 0 ||
            !std::ranges::all_of(std::array{"head", "hhea", "hmtx", "cmap"}, has_table)) {
            throw Error("the font is damaged or cut short");
        }
        if (!(has_table("glyf") && has_table("loca")) && !has_table("CFF ") && !has_table("CFF2")) {
            throw Error("the font has no outlines: it is cut short, or holds only pictures",
                        "for letters that are pictures, use a BMFont (.fnt)");
        }
        units_ = static_cast<float>(hb_face_get_upem(face.get()));
        font_.reset(hb_font_create(face.get()));
        hb_font_make_immutable(font_.get());
        pixel_size_ = find_pixel_size();
    }

    bool has(char32_t character) const override {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
    }

    void shape(const TextRun& run, std::vector<Glyph>& glyphs) const override {
        constexpr std::array<hb_feature_t, 2> unkerned{{{HB_TAG('k', 'e', 'r', 'n'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                        {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END}}};
        const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
        hb_buffer_add_utf8(buffer.get(), run.line.data(), static_cast<int>(run.line.size()),
                           static_cast<unsigned>(run.start), static_cast<int>(run.end - run.start));
        hb_buffer_set_direction(buffer.get(), run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        // Otherwise the language would be the machine's.
        hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
        hb_buffer_guess_segment_properties(buffer.get());
        hb_shape(font_.get(), buffer.get(), unkerned.data(), kerned_ ? 0 : static_cast<unsigned>(unkerned.size()));

        unsigned count = 0;
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), &count);
        const hb_glyph_info_t* found = hb_buffer_get_glyph_infos(buffer.get(), nullptr);
        for (unsigned at = 0; places != nullptr && at < count; ++at) {
            glyphs.push_back({.id = found[at].codepoint,
                              .cluster = found[at].cluster,
                              .advance = ems(places[at].x_advance),
                              .offset = {ems(places[at].x_offset), -ems(places[at].y_offset)}});
        }
    }

    GlyphPicture picture(std::uint32_t glyph, int pixels) const override {
        GlyphOutline outline = outline_of(glyph);
        if (outline.empty()) {
            return {};
        }
        const float scale = static_cast<float>(pixels) / units_;
        const Bounds box = extent_of(outline);
        const Vec2 corner{std::floor(box.low.x * scale), std::floor(-box.high.y * scale)};
        const int width = static_cast<int>(std::ceil(box.high.x * scale) - corner.x);
        const int height = static_cast<int>(std::ceil(-box.low.y * scale) - corner.y);
        if (std::min(width, height) < 1 || std::max(width, height) > largest_glyph) {
            return {};
        }
        std::vector<std::uint8_t> coverage(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        stbtt__bitmap target{width, height, width, coverage.data()};
        stbtt_Rasterize(&target, 0.35f, outline.data(), static_cast<int>(outline.size()), scale, scale, 0.0f, 0.0f,
                        static_cast<int>(corner.x), static_cast<int>(corner.y), 1, nullptr);

        Image image{width, height, std::vector<std::uint8_t>(4 * coverage.size(), 255)};
        for (std::size_t at = 0; at < coverage.size(); ++at) {
            const std::uint8_t hard = coverage[at] < 128 ? 0 : 255;
            image.pixels[4 * at + 3] = pixel_size_ > 0 ? hard : coverage[at];
        }
        return {std::move(image), corner};
    }

    /// All of a font but its face.
    Font metrics() const {
        Font font{.pixel_size = pixel_size_, .crisp = pixel_size_ > 0};
        hb_font_extents_t line{};
        if (hb_font_get_h_extents(font_.get(), &line) != 0 && line.ascender > line.descender) {
            font.line_height = std::clamp(ems(line.ascender - line.descender + line.line_gap), 0.25f, 4.0f);
        }
        if (const GlyphOutline capital = outline_for(U'H'); !capital.empty()) {
            font.middle = extent_of(capital).centre().y / units_;
        }
        return font;
    }

private:
    float ems(hb_position_t length) const { return static_cast<float>(length) / units_; }

    GlyphOutline outline_of(hb_codepoint_t glyph) const {
        GlyphOutline outline;
        hb_font_draw_glyph(font_.get(), glyph, outline_pen(), &outline);
        outline.resize(outline.size() <= most_outline_points ? outline.size() : 0);
        return outline;
    }

    GlyphOutline outline_for(char32_t character) const {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0 ? outline_of(glyph) : GlyphOutline();
    }

    /// No table says that a font is a pixel font. In one that is, even the round letters have only level and upright
    /// edges, and those lie on a grid. This is the coarsest grid that fits, in steps to the em; or 0.
    int find_pixel_size() const {
        std::set<int> heights;
        for (const char32_t sample : std::u32string_view(U"OSaes08あの")) {
            stbtt_vertex last{};
            for (const stbtt_vertex& each : outline_for(sample)) {
                if (each.type != STBTT_vmove && (each.type != STBTT_vline || (each.x != last.x && each.y != last.y))) {
                    return 0;
                }
                heights.insert((last = each).y);
            }
        }
        for (int steps = 4; steps <= 64 && heights.size() > 3; ++steps) {
            const auto is_on_grid = [&](int height) {
                const float place = ems(height - *heights.begin()) * static_cast<float>(steps);
                return std::abs(place - std::round(place)) < 0.1f;
            };
            if (std::ranges::all_of(heights, is_on_grid)) {
                return steps;
            }
        }
        return 0;
    }

    std::string bytes_;
    bool kerned_;
    Owned<hb_font_t, hb_font_destroy> font_;
    /// To the em.
    float units_ = 1;
    int pixel_size_ = 0;
};

} // namespace

Font read_outline_font(std::string bytes, bool kerned) {
    using namespace std::string_view_literals;
    const std::string_view signature = std::string_view(bytes).substr(0, 4);
    if (signature == "wOFF" || signature == "wOF2") {
        throw Error("it is a compressed web font (WOFF)", "use the .ttf or .otf that it was made from");
    }
    if (std::ranges::count(std::array{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv}, signature) == 0) {
        throw Error("it is not a TrueType or OpenType font");
    }
    if (bytes.size() > largest_font_file) {
        throw Error("the font is larger than 64 MB", "make a subset with only the letters that the game needs");
    }
    auto face = std::make_unique<OutlineFace>(std::move(bytes), kerned);
    Font font = face->metrics();
    font.face = std::move(face);
    return font;
}

} // namespace tickyard
