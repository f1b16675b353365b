#include "core/png.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

std::string high_first(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

/// Its checksum is not read.
std::string png_chunk(const std::string& name, const std::string& data) {
    return high_first(data.size()) + name + data + high_first(0);
}

/// Two pixels, one above the other, which interlacing leaves in that order: black, and then white.
std::string black_over_white(int kind, int depth, bool interlaced, const std::string& chunks) {
    const int channels = std::array{1, 0, 3, 1, 2, 0, 4}[static_cast<std::size_t>(kind)];
    const auto row_bytes = static_cast<std::size_t>((channels * depth + 7) / 8);
    const std::string rows = std::string(row_bytes + 2, '\0') + std::string(row_bytes, '\xff');
    const auto size = static_cast<char>(rows.size());
    const std::string stored{'\x78', '\1', '\1', size, '\0', static_cast<char>(~size), '\xff'};
    const std::string form{static_cast<char>(depth), static_cast<char>(kind), '\0', '\0',
                           static_cast<char>(interlaced)};
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", high_first(1) + high_first(2) + form) + chunks +
           png_chunk("IDAT", stored + rows + high_first(0)) + png_chunk("IEND", "");
}

TEST(Png, EveryKindAndDepthLoads) {
    constexpr int paletted = 3;
    const std::vector<std::pair<int, std::vector<int>>> depths{
        {0, {1, 2, 4, 8, 16}}, {2, {8, 16}}, {paletted, {1, 2, 4, 8}}, {4, {8, 16}}, {6, {8, 16}}};
    for (const auto& [kind, allowed] : depths) {
        for (const int depth : allowed) {
            const std::string palette =
                kind == paletted ? png_chunk("PLTE", std::string(3, '\0') + std::string((3U << depth) - 3, '\xff'))
                                 : "";
            // Those with no alpha channel can name a colour as clear.
            const std::string black_is_clear =
                kind > paletted ? "" : png_chunk("tRNS", std::string(kind == paletted ? 1 : 2 * (kind + 1), '\0'));
            for (const bool interlaced : {false, true}) {
                EXPECT_THAT(decode_png(black_over_white(kind, depth, interlaced, palette + black_is_clear)).pixels,
                            ::testing::ElementsAre(0, 0, 0, 0, 255, 255, 255, 255))
                    << kind << " " << depth;
                EXPECT_EQ(decode_png(black_over_white(kind, depth, interlaced, palette)).pixels[3],
                          kind > paletted ? 0 : 255);
            }
        }
    }
}

} // namespace
} // namespace tickyard
