// Small parts that the room and the interface are both drawn from.
#pragma once

#include "adventure/story/story.h"
#include "sim/flat.h"
#include "ui/painter.h"

namespace tickyard::adventure {

/// The room, with the bar under it.
inline constexpr Vec2 picture_size{room_size.x, 1080};

/// The frame that a skin shows so long after it began.
int frame_at(const Skin& skin, std::int64_t ticks, bool loop = true);

/// Nothing if it has no picture that can be read.
std::optional<Panel> picture(const Story& story, const Skin& skin, Rect box, int frame = 0, bool mirrored = false);

/// A soft colour that is always the same for one name.
Vec3 tint_for(std::string_view name);

} // namespace tickyard::adventure
