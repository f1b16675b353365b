// Small parts that the room and the interface are both drawn from.
#pragma once

#include "adventure/story/story.h"
#include "sim/flat.h"

namespace tickyard::adventure {

/// The room, with the bar under it.
inline constexpr Vec2 picture_size{room_size.x, 1080};

inline Panel block(Rect box, Colour colour, float radius = 0) {
    return {{{}, box.corner}, box.size, colour, radius};
}

/// The box of that size whose bottom edge has its middle there.
inline Rect standing(Vec2 foot, Vec2 size) {
    return {foot - Vec2{size.x / 2, size.y}, size};
}

/// The largest of that shape that fits in the middle of a box, enlarged by no more than `most`.
Rect fitted(Vec2 size, Rect into, float most = infinity);

/// The frame that a skin shows so long after it began.
int frame_at(const Skin& skin, std::int64_t ticks, bool loop = true);

/// Nothing if it has no picture that can be read.
std::optional<Panel> picture(const Story& story, const Skin& skin, Rect box, int frame = 0, bool mirrored = false);

/// A soft colour that is always the same for one name.
Vec3 tint_for(std::string_view name);

/// The largest size up to `size` at which the lines of a text fit a box, and those lines about its middle.
void write_within(std::vector<Text>& texts, std::string_view text, Rect box, float size, Colour colour,
                  Align align = Align::centre, bool outlined = false);

} // namespace tickyard::adventure
