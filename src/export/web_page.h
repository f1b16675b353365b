// Games and the runtime that plays them, as one HTML file.
#pragma once

#include "export/game_pack.h"

namespace tickyard {

struct WebPage {
    /// With the games' text beside them.
    bool playground = false;
    std::string title;
    /// Offered to whoever plays online. It may be empty.
    std::string relay;
    std::vector<GamePack> games;
};

/// `runtime` is the folder that the web build makes. Throws an Error if a file cannot be read.
std::string html_of(const WebPage& page, const std::filesystem::path& runtime);

} // namespace tickyard
