// Games and the runtime that plays them, as one HTML file.
#pragma once

#include "export/game_pack.h"

namespace tickyard {

struct WebPage {
    /// A playground has an editor and the tools, with the games as its examples. A viewer has no game but a store of
    /// files, and plays the replays that the page round it hands it.
    enum class Kind : std::uint8_t { game, playground, viewer };

    Kind kind = Kind::game;
    std::string title;
    /// Offered to whoever plays online. It may be empty.
    std::string relay;
    std::vector<GamePack> games;
    /// What a playground's editor and manual read, by paths such as `docs/web.md`.
    std::map<std::string, std::string> reference;
};

/// `runtime` is the folder that the web build makes. Throws an Error if a file cannot be read.
std::string html_of(const WebPage& page, const std::filesystem::path& runtime);

} // namespace tickyard
