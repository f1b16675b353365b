// Aseprite's own files, with their visible layers flattened as it would export them.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tickyard {

struct SpriteSheet {
    struct Tag {
        std::string name;
        /// One round of it, from 0. A ping-pong shows the frames at its ends only once.
        std::vector<int> frames;
        /// How many frames it shows before it ends, going round as often as that takes. 0 if the file sets no end.
        std::int64_t length = 0;
    };

    /// The first frame alone, and all of them in rows.
    std::shared_ptr<const Image> first;
    std::shared_ptr<const Image> all;
    /// Of each frame.
    std::vector<int> milliseconds;
    std::vector<Tag> tags;
    /// What it has that is not shown.
    std::vector<std::string> warnings;

    /// By its name in any case. Null if there is none.
    const Tag* tag_like(std::string_view name) const;
};

/// By its signature alone.
bool is_aseprite(std::string_view bytes);

/// Each throws an Error that says what is wrong. `spend` is told of the memory that it needs, and may throw too.
SpriteSheet read_aseprite(std::string_view bytes, const std::function<void(std::uint64_t)>& spend);
Image aseprite_first_frame(std::string_view bytes);
Vec2 aseprite_size(std::string_view bytes);

} // namespace tickyard
