#include "ui/column.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

TEST(Column, ItsPlateHoldsItsTextWhereverItIsDocked) {
    for (const int words : {1, 5, 40}) {
        std::string text;
        for (int count = 0; count < words; ++count) {
            text += "wörd ";
        }
        for (const Align align : {Align::left, Align::centre, Align::right}) {
            ui::Column column({.most_width = 200});
            column.add_text(text, {16, {}, align});
            Overlay overlay;
            column.dock(overlay, {1, 1}, {-20, -20});
            const Rect plate{overlay.panels.at(0).at.offset, overlay.panels.at(0).size};
            EXPECT_NEAR(length(plate.end() - Vec2{-20, -20}), 0, 1e-3);
            EXPECT_LE(plate.size.x, 200);
            EXPECT_EQ(overlay.texts.size() > 1, words > 1);
            for (const Text& line : overlay.texts) {
                const float width = text_width(line.text, line.size);
                const Vec2 left = line.at.offset - Vec2{width * static_cast<float>(align) / 2, 0};
                EXPECT_TRUE(plate.holds(left) && plate.holds(left + Vec2{width, 0})) << words;
                EXPECT_EQ(line.at.anchor, (Vec2{1, 1}));
            }
        }
    }
}

TEST(Painter, TextThatIsTooWideShrinksAndOtherTextKeepsItsSize) {
    Overlay overlay;
    ui::Painter(overlay).text({}, "a long line of words", {20}, 80);
    ui::Painter(overlay).text({}, "ok", {20}, 80);
    EXPECT_NEAR(text_width(overlay.texts[0].text, overlay.texts[0].size), 80, 0.01);
    EXPECT_EQ(overlay.texts[1].size, 20);
}

} // namespace
} // namespace tickyard::testing
